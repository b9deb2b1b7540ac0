//! Who decides: a forced encoding, a BOM, a label that the policy believes, or the guesser.

use std::borrow::Cow;
use std::sync::Arc;

use super::ascii_view::{AsciiView, is_unlike_ascii};
use super::byte_set::{ByteSet, ESC};
use super::ebcdic::CodePages;
use super::evidence::{Claim, Evidence};
use super::guesser::Guesser;
use super::head;
use super::label::Label;
use super::language::LanguageSample;
use super::mixture::{Main, Mixture, Mode, Rules, extends_ascii};
use super::ranking::Ranking;
use super::scan::{Scan, Searched};
use crate::codec::Tier;
use crate::markup::sniff_type;
use crate::options::HEAD;
use crate::{Declaration, Detection, Encoding, ErrorMode, InputType, Options, Policy, Source};

/// The most confidence in a guess at data that does not look like text.
const IN_BINARY: f64 = 0.1;

/// The decision about one input, from the time that its head is known.
pub(super) struct Decision {
    input_type: InputType,
    scan: Scan,
    labels: Vec<Label>,
    /// The outcome, if something other than the guesser has decided.
    settled: Option<(Ranking, Source)>,
    evidence: Evidence,
    /// What tells the code pages of EBCDIC apart, if the head could only say that it is one of them.
    code_pages: Option<Box<CodePages>>,
    head_len: u64,
    /// A line end has forced a choice, so no later label is believed.
    is_past_labels: bool,
    /// The head, if it is wide or EBCDIC, and so has no words to gather.
    head_unlike_ascii: Option<Arc<[u8]>>,
    is_misread_wide: bool,
    ended: bool,
}

impl Decision {
    /// `head` is the input's first 1024 bytes, its first line under `line_buffered`, or all of it. It is still to be fed, and
    /// all of it at once.
    pub(super) fn new(head: &[u8], options: &Options) -> Self {
        let header = Label::of_header(options);
        let settled = settle_by_head(head, header.as_ref().and_then(Label::claims), options);
        let encoding = settled.as_ref().map(|(ranking, _)| ranking.encoding);
        let unlike_ascii = encoding.filter(|&encoding| is_unlike_ascii(encoding));
        let input_type = (options.stated_type())
            .unwrap_or_else(|| sniff_type(&AsciiView::new(unlike_ascii).show(head)));

        let mut guesser =
            if settled.is_some() { Guesser::default() } else { Guesser::new(options) };
        if guesser.awaits_rare() {
            for encoding in head::seven_bit_signs(head) {
                guesser.admit(encoding, ByteSet::NONE);
            }
        }
        let may_flow = reads_by_default(options) && head::may_be_utf8(head);
        let mut evidence = Evidence::new(guesser, options.window, head.len(), may_flow);
        encoding.into_iter().for_each(|encoding| evidence.settle(encoding));
        Self {
            input_type,
            scan: Scan::new(input_type, unlike_ascii, options),
            labels: header.into_iter().collect(),
            evidence,
            code_pages: (settled.as_ref().filter(|(_, source)| *source == Source::Guess))
                .and_then(|(ranking, _)| CodePages::after(ranking, options)),
            head_len: head.len() as u64,
            is_past_labels: false,
            head_unlike_ascii: unlike_ascii.map(|_| head.into()),
            is_misread_wide: head::is_misread_wide(head),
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
                    let offset = if label.end() <= self.head_len { 0 } else { label.end() };
                    if let Some(encoding) = label.claims() {
                        self.evidence.claim(Claim { offset, encoding, rank: label.rank() });
                    }
                }
            }
            (None, _) if self.is_past_labels => {}
            (None, policy) => self.believe(known, input, policy),
        }
        if self.head_unlike_ascii.is_none() {
            self.evidence.feed(input, last);
        }
        if let Some(chosen) = self.code_pages.as_mut().and_then(|it| it.feed(input, last, options))
        {
            self.evidence.settle(chosen);
        }
        self.ended = last;
    }

    /// Chooses on the evidence so far, if bytes are held.
    pub(super) fn end_line(&mut self, options: &Options) {
        if self.settled.is_none() && self.is_awaiting(options.policy) && !self.evidence.is_empty() {
            self.is_past_labels = true;
            self.believe(self.labels.len(), &[], options.policy);
        }
        self.evidence.release();
    }

    fn is_awaiting(&self, policy: Policy) -> bool {
        !self.is_past_labels && self.scan.is_awaited(policy)
    }

    fn awaits_code_page(&self) -> bool {
        self.code_pages.as_ref().is_some_and(|code_pages| code_pages.is_open())
    }

    fn believe(&mut self, known: usize, input: &[u8], policy: Policy) {
        if let Some((encoding, source)) = self.believed(known, input, policy) {
            self.settled = Some((Ranking::certain(encoding), source));
            self.evidence.settle(encoding);
        }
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
            self.labels.iter().take(2).filter_map(usable).find(|_| !self.is_awaiting(policy))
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
        if self.awaits_code_page() && !self.ended {
            Some(0)
        } else if self.settled.is_some() || self.ended {
            None
        } else if self.is_awaiting(policy) {
            Some(if self.awaits_replacement() { 0 } else { self.evidence.plain_ascii() })
        } else {
            Some(self.evidence.releasable())
        }
    }

    /// Takes the changes of the main encoding that come before `offset`.
    pub(super) fn take_mains(&mut self, offset: u64) -> Vec<(u64, Main)> {
        self.evidence.take_mains(offset)
    }

    /// What becomes of a part in another encoding. None is sought where the caller's word has decided.
    fn mode(&self, options: &Options) -> Mode {
        let is_weighed = match self.settled {
            _ if options.forces_either_order => false,
            None | Some((_, Source::Guess)) => true,
            Some((_, source)) => source == Source::Bom && options.policy == Policy::Verify,
        };
        if options.edits.repair || (is_weighed && reads_by_default(options)) {
            Mode::Read
        } else if is_weighed {
            Mode::Report
        } else {
            Mode::Ignore
        }
    }

    pub(super) fn rules<'a>(&self, options: &'a Options, is_valid_utf8: bool) -> Rules<'a> {
        let keeps_width = self.input_type.is_markup() || self.is_misread_wide;
        Rules { options, mode: self.mode(options), keeps_width, is_valid_utf8 }
    }

    pub(super) fn input_type(&self) -> InputType {
        self.input_type
    }

    pub(super) fn searched(&self, options: &Options) -> Searched {
        // Otherwise the text could have markup that the bytes lack.
        let main = self.evidence.main();
        let keeps_markup = (self.ended || self.settled.is_some())
            && (main.tier() == Tier::Common && extends_ascii(main))
            && (options.edits.errors != ErrorMode::Skip && options.edits.replacement.is_none());
        if keeps_markup { self.scan.searched() } else { Searched::NOTHING }
    }

    pub(super) fn is_settled(&self) -> bool {
        self.settled.is_some() && !self.awaits_code_page()
    }

    pub(super) fn is_final(&self, policy: Policy) -> bool {
        let alone =
            self.evidence.guesser().encodings().nth(1).is_none() && !self.evidence.is_empty();
        self.is_settled() || self.ended || (alone && !self.is_awaiting(policy))
    }

    fn ranking(&self, evidence: &Evidence, options: &Options) -> Ranking {
        match &self.settled {
            Some((ranking, _)) => (self.code_pages.as_ref().and_then(|it| it.ranking(options)))
                .unwrap_or_else(|| ranking.clone()),
            None => (evidence.guesser().ranking())
                .filter(|ranking| ranking.claimed || !evidence.is_empty())
                .unwrap_or_else(|| Ranking::certain(Encoding::UTF_8)),
        }
    }

    pub(super) fn detection(&self, mixture: &Mixture, options: &Options) -> Detection {
        let evidence = if self.ended {
            Cow::Borrowed(&self.evidence)
        } else {
            Cow::Owned(self.evidence.so_far())
        };
        let opening = evidence.opening().cloned().unwrap_or_default();
        let ranking = self.ranking(&evidence, options);
        let Ranking { encoding, claimed, .. } = ranking;
        let is_ignored = self.mode(options) == Mode::Ignore;
        let spans = if is_ignored { Default::default() } else { mixture.tally().clone() };
        let reads_escapes = ByteSet::altered_by(encoding).contains(ESC);
        let unread = self.scan.shifted_text().filter(|_| !is_ignored && !reads_escapes);
        let spans = spans.with(evidence.flowed(), unread);
        let is_guess_at_binary =
            mixture.is_binary() && self.settled.is_none() && !evidence.is_empty();
        let ceiling = if is_guess_at_binary { IN_BINARY } else { 1.0 };
        let Ranking { confidence, alternatives, .. } =
            spans.weigh(ranking, &opening, evidence.plain_ascii(), options).at_most(ceiling);
        let source_of_claim = || {
            let agreeing = self
                .labels
                .iter()
                .filter(|label| label.claims().is_some_and(|named| named.decodes_like(encoding)));
            agreeing.min_by_key(|label| label.rank()).map(|label| label.declaration.source)
        };
        let source = match self.settled {
            Some((_, Source::Guess)) => source_of_claim().unwrap_or(Source::Guess),
            Some((_, source)) => source,
            None if claimed => source_of_claim().unwrap_or(Source::Guess),
            None if self.evidence.is_empty() => Source::Fallback,
            None => Source::Guess,
        };
        let declarations = self.labels.iter().map(|Label { declaration, .. }| Declaration {
            overruled: declaration.encoding.is_some_and(|named| !named.decodes_like(encoding)),
            ..declaration.clone()
        });
        let sample = self
            .head_unlike_ascii
            .clone()
            .map_or(LanguageSample::Words(opening), LanguageSample::Head);
        Detection {
            encoding,
            source,
            confidence,
            alternatives,
            is_mixed: spans.is_mixed(encoding),
            mixed: spans.mixed(encoding),
            language: sample.language(encoding, options),
            declarations: declarations.collect(),
            input_type: self.input_type,
            is_final: self.is_final(options.policy),
            window_filled: self.evidence.window_filled(),
            is_binary: mixture.is_binary(),
        }
    }
}

/// Whether the options leave an input to be read part by part.
fn reads_by_default(options: &Options) -> bool {
    options.policy == Policy::Verify && options.edits.errors != ErrorMode::Strict
}

/// What is decided before any declaration is read.
fn settle_by_head(
    head: &[u8],
    header: Option<Encoding>,
    options: &Options,
) -> Option<(Ranking, Source)> {
    let from = |source| move |encoding| (Ranking::certain(encoding), source);
    let forced = options.forced.map(from(Source::Forced));
    let stated = if options.policy == Policy::Browser {
        // The HTML Standard's "encoding sniffing algorithm", and the first step of its prescan.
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
    let may_guess = |_: &Ranking| options.policy == Policy::Verify || !declares_in_ascii();
    stated.or_else(|| Some((head::guess(head, options, header).filter(may_guess)?, Source::Guess)))
}
