//! Who decides: a forced encoding, a BOM, a label that the policy believes, or the contest.

use std::borrow::Cow;
use std::sync::Arc;

use super::ascii_view::{AsciiView, is_unlike_ascii};
use super::audit::Audit;
use super::byte_set::ByteSet;
use super::contest::Contest;
use super::evidence::{Claim, Evidence};
use super::head;
use super::label::Label;
use super::language::Witness;
use super::round::Round;
use super::samples::Samples;
use super::scan::Scan;
use super::standing::Standing;
use crate::lazy::Lazy;
use crate::markup::sniff_type;
use crate::options::HEAD;
use crate::report::Certainty;
use crate::{Declaration, Detection, Encoding, InputType, Options, Policy, Source};

/// The most confidence in a guess at data that does not look like text.
const IN_BINARY: f64 = 0.1;

/// The decision about one input, from the time that its head is known.
pub(super) struct Decision {
    input_type: InputType,
    scan: Scan,
    labels: Vec<Label>,
    /// The outcome, if something other than the contest has decided.
    settled: Option<(Standing, Source)>,
    evidence: Evidence,
    /// There are none where the answer is not to be tested.
    samples: Option<Arc<Samples>>,
    /// The head, if it is wide or EBCDIC, and so has no words to gather.
    head_unlike_ascii: Option<Arc<[u8]>>,
    is_binary: bool,
    ended: bool,
}

impl Decision {
    /// `head` is the input's first 1024 bytes, or all of a shorter one. It is still to be fed, and
    /// all of it at once.
    pub(super) fn new(head: &[u8], options: &Options) -> Self {
        let header = Label::of_header(options);
        let settled = settle_by_head(head, header.as_ref().and_then(Label::claims), options);
        let encoding = settled.as_ref().map(|(standing, _)| standing.encoding);
        let unlike_ascii = encoding.filter(|&encoding| is_unlike_ascii(encoding));
        let input_type = (options.stated_type())
            .unwrap_or_else(|| sniff_type(&AsciiView::new(unlike_ascii).show(head)));

        let mut contest =
            if settled.is_some() { Contest::default() } else { Contest::new(options) };
        if contest.awaits_rare() {
            for encoding in head::seven_bit_signs(head) {
                contest.admit(encoding, ByteSet::NONE);
            }
        }
        let is_tested = match settled {
            None | Some((_, Source::Guess)) => true,
            Some((_, source)) => source == Source::Bom && options.policy == Policy::Verify,
        };
        let is_ebcdic = unlike_ascii.is_some_and(head::is_ebcdic);
        Self {
            input_type,
            scan: Scan::new(input_type, unlike_ascii, options),
            labels: header.into_iter().collect(),
            evidence: Evidence::new(contest, options.window),
            samples: (is_tested && !is_ebcdic).then(|| Samples::new(unlike_ascii.is_some()).into()),
            head_unlike_ascii: unlike_ascii.map(|_| head.into()),
            is_binary: settled.is_none() && head::is_binary(head),
            settled,
            ended: false,
        }
    }

    pub(super) fn feed(&mut self, input: &[u8], last: bool, options: &Options) {
        // The header's label is new at the start.
        let known = if self.evidence.fed() == 0 { 0 } else { self.labels.len() };
        self.scan.feed(input, last, options, &mut self.labels);
        match (&self.settled, options.policy) {
            (Some(_), _) => {}
            (None, Policy::Verify) => {
                for label in &self.labels[known..] {
                    // The head is held, so its labels count from the start.
                    let offset = if label.end() <= HEAD as u64 { 0 } else { label.end() };
                    if let Some(encoding) = label.claims() {
                        self.evidence.claim(Claim { offset, encoding, rank: label.rank() });
                    }
                }
            }
            (None, policy) => {
                if let Some((encoding, source)) = self.believed(known, input, policy) {
                    self.settled = Some((Standing::certain(encoding), source));
                    self.evidence.end_contest();
                    self.samples = None;
                }
            }
        }
        if self.head_unlike_ascii.is_none() {
            self.evidence.feed(input, last);
        }
        if let Some(samples) = &mut self.samples {
            let opening = self.evidence.opening().map(|opening| opening.end);
            Arc::make_mut(samples).feed(input, last, opening);
        }
        self.ended = last;
    }

    /// The label that decides under a policy that does not test labels. The first `known` labels
    /// were found before `input`.
    fn believed(&self, known: usize, input: &[u8], policy: Policy) -> Option<(Encoding, Source)> {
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
            self.labels[known..].iter().filter_map(usable).find(|label| !waits(label));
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
        match &self.settled {
            Some((standing, _)) => standing.encoding,
            None if self.ended => self.standing(&self.evidence).encoding,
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

    fn standing(&self, evidence: &Evidence) -> Standing {
        match &self.settled {
            Some((standing, _)) => standing.clone(),
            None => (evidence.contest().standing())
                .filter(|standing| standing.claimed || !evidence.is_empty())
                .unwrap_or_else(|| Standing::certain(Encoding::UTF_8)),
        }
    }

    /// The certainty of `standing`, less what the input as a whole says against it.
    fn certainty(
        &self,
        standing: Standing,
        evidence: &Evidence,
        opening: &Arc<Round>,
        options: &Options,
    ) -> Lazy<Certainty> {
        let Some(samples) = self.samples.clone() else { return Lazy::new(|| standing.into()) };
        let winner = standing.encoding;
        let familiar = evidence.contest().find(winner).map_or(ByteSet::NONE, |it| it.familiar);
        let (opening, options) = (Arc::clone(opening), options.clone());
        let audit = Audit { winner, familiar, opening, samples, options };
        let ceiling = if self.is_binary && !evidence.is_empty() { IN_BINARY } else { 1.0 };
        let is_binary = self.is_binary;
        Lazy::new(move || match audit.flaw() {
            Some(flaw) => Certainty { is_binary, ..flaw.weaken(standing, &audit.options) },
            None => Certainty { is_binary, ..standing.at_most(ceiling).into() },
        })
    }

    pub(super) fn detection(&self, options: &Options) -> Detection {
        let evidence = if self.ended {
            Cow::Borrowed(&self.evidence)
        } else {
            Cow::Owned(self.evidence.so_far())
        };
        let opening = evidence.opening().map(|opening| opening.round.clone()).unwrap_or_default();
        let standing = self.standing(&evidence);
        let Standing { encoding, claimed, .. } = standing;
        let certainty = self.certainty(standing, &evidence, &opening, options);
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
        let witness = self.head_unlike_ascii.clone().map_or(Witness::Words(opening), Witness::Head);
        Detection {
            encoding,
            source,
            certainty,
            language: witness.language(encoding, options),
            declarations: declarations.collect(),
            input_type: self.input_type,
            is_final: self.is_final(options.policy),
            window_filled: self.evidence.window_filled(),
        }
    }
}

/// What is decided before any declaration is read.
fn settle_by_head(
    head: &[u8],
    header: Option<Encoding>,
    options: &Options,
) -> Option<(Standing, Source)> {
    let from = |source| move |encoding| (Standing::certain(encoding), source);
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
    let declares_in_ascii =
        || head::labels_in(head, None, options).iter().any(|label| label.claims().is_some());
    let may_guess = |_: &Standing| options.policy == Policy::Verify || !declares_in_ascii();
    stated.or_else(|| Some((head::guess(head, options, header).filter(may_guess)?, Source::Guess)))
}
