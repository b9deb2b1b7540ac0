//! Who decides: a forced encoding, a BOM, a label that the policy believes, or the contest.

use std::sync::Arc;

use super::ascii_view::AsciiView;
use super::contest::Contest;
use super::evidence::{Claim, Evidence};
use super::labels::{Label, Scan};
use super::priors::{Hints, PRIORS};
use super::standing::Standing;
use super::wide;
use crate::markup::sniff_type;
use crate::model::{Cost, LanguagePrior, language_of};
use crate::options::HEAD;
use crate::report::LazyLanguage;
use crate::{Declaration, Detection, Encoding, InputType, Options, Policy, Source};

/// The decision about one input, from the time that its head is known.
pub(super) struct Decision {
    input_type: InputType,
    scan: Scan,
    labels: Vec<Label>,
    /// How many of the labels have been acted on.
    heeded: usize,
    /// The outcome, if something other than the contest has decided.
    settled: Option<(Encoding, Source)>,
    evidence: Evidence,
    /// For a wide encoding, the head stands in for the words that show the language.
    wide_head: Option<Vec<u8>>,
    ended: bool,
}

impl Decision {
    /// `head` is the input's first 1024 bytes, or all of a shorter one. It is still to be fed.
    pub(super) fn new(head: &[u8], options: &Options) -> Self {
        let header = Label::of_header(options);
        let settled =
            settle_by_head(head, header.as_ref().and_then(|header| header.claims()), options);
        let wide =
            settled.map(|(encoding, _)| encoding).filter(|encoding| encoding.unit_width() > 1);
        let input_type =
            options.stated_type().unwrap_or_else(|| sniff_type(&AsciiView::new(wide).show(head)));
        let contest = if settled.is_some() { Contest::default() } else { Contest::new(options) };
        Self {
            labels: header.into_iter().collect(),
            settled,
            wide_head: wide.map(|_| head.to_vec()),
            ..Self::start(input_type, wide, contest, options)
        }
    }

    /// A decision about plain text that stays with `presumed` unless the bytes outweigh `weight`.
    pub(super) fn presuming(presumed: Encoding, weight: Cost, options: &Options) -> Self {
        Self::start(InputType::Text, None, Contest::presuming(presumed, weight, options), options)
    }

    fn start(
        input_type: InputType,
        wide: Option<Encoding>,
        contest: Contest,
        options: &Options,
    ) -> Self {
        Self {
            input_type,
            scan: Scan::new(input_type, wide, options.policy),
            labels: Vec::new(),
            heeded: 0,
            settled: None,
            evidence: Evidence::new(contest, options.window),
            wide_head: None,
            ended: false,
        }
    }

    pub(super) fn feed(&mut self, input: &[u8], last: bool, options: &Options) {
        self.scan.feed(input, last, options, &mut self.labels);
        if options.policy == Policy::Verify {
            for label in &self.labels[self.heeded..] {
                if let Some(encoding) = label.claims() {
                    self.evidence.claim(Claim {
                        offset: label.end(),
                        encoding,
                        rank: label.rank(),
                    });
                }
            }
        } else if self.settled.is_none() {
            self.settled = self.believed(input, options.policy);
            if self.settled.is_some() {
                self.evidence.end_contest();
            }
        }
        self.heeded = self.labels.len();
        if self.wide_head.is_none() {
            self.evidence.feed(input, last);
        }
        self.ended = last;
    }

    /// The label that decides under a policy that does not test labels.
    fn believed(&self, input: &[u8], policy: Policy) -> Option<(Encoding, Source)> {
        // The replacement encoding voids the whole input, so it cannot follow released bytes.
        let nothing_released = self.evidence.opens_in_dispute(input) || self.awaits_replacement();
        let usable = |label: &Label| {
            let in_time = |&encoding: &Encoding| {
                encoding != Encoding::REPLACEMENT || label.end() <= HEAD as u64 || nothing_released
            };
            Some((label.claims().filter(in_time)?, label.declaration.source))
        };
        let waits =
            |&(_, source): &(Encoding, Source)| policy == Policy::Browser && source == Source::Xml;
        let newly_found =
            self.labels[self.heeded..].iter().filter_map(usable).find(|label| !waits(label));
        newly_found.or_else(|| {
            self.labels.iter().take(2).filter_map(usable).find(|_| !self.scan.is_awaited(policy))
        })
    }

    /// Whether an early XML declaration names the replacement encoding, pending a meta.
    fn awaits_replacement(&self) -> bool {
        self.labels.iter().take(2).any(|label| {
            label.claims() == Some(Encoding::REPLACEMENT) && label.end() <= HEAD as u64
        })
    }

    /// The offset up to which the input may be decoded now, if that is not all of it.
    pub(super) fn held_from(&self, policy: Policy) -> Option<u64> {
        if self.settled.is_some() || self.ended {
            None
        } else if self.scan.is_awaited(policy) {
            Some(if self.awaits_replacement() { 0 } else { self.evidence.plain_ascii() })
        } else {
            Some(self.evidence.releasable())
        }
    }

    /// An encoding that reads the released bytes as the final one will.
    pub(super) fn decoder(&self, options: &Options) -> Encoding {
        match self.settled {
            Some((encoding, _)) => encoding,
            None if self.ended => self.standing().encoding,
            None if self.scan.is_awaited(options.policy) => Encoding::UTF_8,
            None => self.evidence.contest().running().next().unwrap_or(Encoding::UTF_8),
        }
    }

    pub(super) fn input_type(&self) -> InputType {
        self.input_type
    }

    pub(super) fn is_settled(&self) -> bool {
        self.settled.is_some()
    }

    pub(super) fn is_final(&self, policy: Policy) -> bool {
        let alone = self.evidence.contest().running().nth(1).is_none() && !self.evidence.is_empty();
        self.settled.is_some() || self.ended || (alone && !self.scan.is_awaited(policy))
    }

    fn standing(&self) -> Standing {
        match self.settled {
            Some((encoding, _)) => Standing::certain(encoding),
            None => (self.evidence.contest().standing())
                .filter(|standing| standing.claimed || !self.evidence.is_empty())
                .unwrap_or_else(|| Standing::certain(Encoding::UTF_8)),
        }
    }

    pub(super) fn detection(&self, options: &Options) -> Detection {
        let Standing { encoding, confidence, alternatives, claimed } = self.standing();
        let claimant = || {
            let backers = self
                .labels
                .iter()
                .filter(|label| label.claims().is_some_and(|named| named.decodes_like(encoding)));
            backers.min_by_key(|label| label.rank()).map(|label| label.declaration.source)
        };
        let source = match self.settled {
            Some((_, Source::Guess)) => claimant().unwrap_or(Source::Guess),
            Some((_, source)) => source,
            None if claimed => claimant().unwrap_or(Source::Guess),
            None if self.evidence.is_empty() => Source::Fallback,
            None => Source::Guess,
        };
        let declarations = self.labels.iter().map(|Label { declaration, .. }| Declaration {
            overruled: declaration.encoding.is_some_and(|named| !named.decodes_like(encoding)),
            ..declaration.clone()
        });
        Detection {
            encoding,
            source,
            confidence,
            language: self.language(encoding, options),
            declarations: declarations.collect(),
            alternatives,
            input_type: self.input_type,
            is_final: self.is_final(options.policy),
            window_filled: self.evidence.window_filled(),
            is_mixed: false,
        }
    }

    fn language(&self, encoding: Encoding, options: &Options) -> LazyLanguage {
        let prior = PRIORS.iter().find(|prior| prior.encoding.decodes_like(encoding));
        let languages =
            prior.map_or(LanguagePrior::ANY, |prior| Hints::new(options).adjust(prior).languages);
        let sample = self.wide_head.as_deref().unwrap_or(self.evidence.sample()).to_vec();
        LazyLanguage(Arc::new(move || language_of(&wide::chars_of(&sample, encoding), &languages)))
    }
}

/// What is decided before any declaration is read.
fn settle_by_head(
    head: &[u8],
    header: Option<Encoding>,
    options: &Options,
) -> Option<(Encoding, Source)> {
    let from = |source| move |encoding| (encoding, source);
    let forced = options.forced.map(from(Source::Forced));
    let stated = if options.policy == Policy::Browser {
        let wide_xml = match head {
            [b'<', 0, b'?', 0, b'x', 0, ..] => Some(Encoding::UTF_16LE),
            [0, b'<', 0, b'?', 0, b'x', ..] => Some(Encoding::UTF_16BE),
            _ => None,
        };
        (Encoding::for_standard_bom(head).map(from(Source::Bom)).or(forced))
            .or(header.map(from(Source::Header)))
            .or(wide_xml.filter(|&encoding| options.allows(encoding)).map(from(Source::Xml)))
    } else {
        forced.or(Encoding::for_bom(head).map(from(Source::Bom)))
    };
    let declares_in_ascii = || {
        let mut labels = Vec::new();
        Scan::new(options.stated_type().unwrap_or(InputType::Html), None, options.policy).feed(
            head,
            true,
            options,
            &mut labels,
        );
        labels.iter().any(|label| label.claims().is_some())
    };
    let may_guess = |_: &Encoding| options.policy == Policy::Verify || !declares_in_ascii();
    stated.or_else(|| wide::guess(head, options, header).filter(may_guess).map(from(Source::Guess)))
}
