//! Holds the bytes that are in dispute, and gives them back in spans once they are not.

use std::ops::Range;

use super::decider::Decider;
use super::mixture::{Form, Mixture, Span};
use crate::chunk::{Chunk, distance};
use crate::{Detection, Encoding, Options};

/// The decision about the main encoding, the bytes that it has not released, and the spans of those
/// that it has.
pub(crate) struct Rewind {
    decider: Decider,
    held: Vec<u8>,
    /// Where `held` starts in the input.
    released: u64,
    mixture: Mixture,
    /// The whole input comes at once, and is known to be valid UTF-8.
    pub(crate) is_valid_utf8: bool,
}

/// Where released bytes come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    /// Anywhere. They are gone after the call.
    Held,
    /// This place in the input that was just fed.
    Input(usize),
}

impl Rewind {
    pub(crate) fn new(options: &Options) -> Self {
        let (decider, mixture) = (Decider::new(options), Mixture::default());
        Self { decider, held: Vec::new(), released: 0, mixture, is_valid_utf8: false }
    }

    pub(crate) fn decider(&self) -> &Decider {
        &self.decider
    }

    /// How many bytes have been fed.
    pub(crate) fn fed(&self) -> u64 {
        self.released + self.held.len() as u64
    }

    /// Whether later bytes can no longer change the main encoding.
    pub(super) fn is_final(&self) -> bool {
        let Decider { decision, options, .. } = &self.decider;
        decision.as_ref().is_some_and(|decision| decision.is_final(options.policy))
    }

    /// The answer from what has been seen.
    pub(crate) fn detection(&self) -> Detection {
        let Decider { decision, options, head } = &self.decider;
        match decision {
            Some(decision) => decision.detection(&self.mixture, options),
            None => Detection { is_final: false, ..options.detect(head) },
        }
    }

    /// Passes on what `input` releases. The last span is from `input` itself, and may be empty. Returns
    /// the result for that one.
    pub(crate) fn feed<T, E>(
        &mut self,
        input: &[u8],
        last: bool,
        mut release: impl FnMut(&Decider, Span<'_>, Origin) -> Result<T, E>,
    ) -> Result<T, E> {
        let input = Chunk { bytes: input, offset: self.fed(), last };
        let (mut latest, mut failure) = (None::<Latest>, None);
        self.cut(input, &mut |decider, span| {
            let next = Latest::of(span, input);
            if latest.as_mut().zip(next.as_ref()).is_some_and(|(latest, next)| latest.join(next)) {
                return;
            }
            let earlier = std::mem::replace(&mut latest, next).map(|it| it.span(input));
            for span in earlier.into_iter().chain(Some(span).filter(|_| latest.is_none())) {
                if failure.is_none() {
                    failure = release(decider, span, Origin::Held).err();
                }
            }
        });
        failure.map_or(Ok(()), Err)?;
        let (encoding, chunk) =
            (self.mixture.main(), Chunk { bytes: &[], offset: self.mixture.passed(), last });
        let nothing = Span { chunk, encoding, form: Form::Unchecked, is_main: true };
        let start = latest.as_ref().map_or(0, |it| it.range.start);
        let span = latest.map_or(nothing, |it| it.span(input));
        release(
            &self.decider,
            Span { chunk: Chunk { last, ..span.chunk }, ..span },
            Origin::Input(start),
        )
    }

    /// Gives `sink` the spans that `input` releases.
    pub(super) fn cut(&mut self, input: Chunk<'_>, sink: &mut dyn FnMut(&Decider, Span<'_>)) {
        let mut rest = input;
        loop {
            let line_end =
                self.decider.options.line_buffered.then(|| memchr::memchr(b'\n', rest.bytes));
            let part = rest.take(line_end.flatten().map_or(usize::MAX, |at| at + 1));
            // Whether the input ends after a line end must not depend on when that is told.
            let is_line = line_end.flatten().is_some();
            self.cut_part(Chunk { last: part.last && !is_line, ..part }, sink);
            rest = rest.skip(part.bytes.len());
            if !is_line {
                return;
            }
        }
    }

    fn cut_part(&mut self, input: Chunk<'_>, sink: &mut dyn FnMut(&Decider, Span<'_>)) {
        let Self { decider, held, released, mixture, is_valid_utf8 } = self;
        decider.feed(input.bytes, input.last);
        let Some(decision) = &mut decider.decision else { return held.extend(input.bytes) };
        let until = decision.held_from(decider.options.policy).unwrap_or(u64::MAX);
        let mut mains = decision.take_mains(until).into_iter().peekable();
        let (decider, Some(decision)) = (&*decider, &decider.decision) else { return };
        let rules = decision.rules(&decider.options, *is_valid_utf8);
        let sink = &mut |span: Span<'_>| sink(decider, span);

        let rewound = Chunk { bytes: held, offset: *released, last: false };
        let [rewound, now] =
            [rewound, input].map(|it| it.take(distance(it.offset, until, usize::MAX)));
        for mut chunk in [rewound, now] {
            let end = chunk.offset_of(chunk.bytes.len());
            while let Some((from, main)) = mains.next_if(|&(from, _)| from <= end) {
                let before = distance(chunk.offset, from, chunk.bytes.len());
                mixture.feed(&chunk.bytes[..before], false, rules, sink);
                mixture.follow(main, rules, sink);
                chunk = chunk.skip(before);
            }
            mixture.feed(chunk.bytes, chunk.last, rules, sink);
        }
        let (rewound, now) = (rewound.bytes.len(), now.bytes.len());
        *released += (rewound + now) as u64;
        held.drain(..rewound);
        held.extend(&input.bytes[now..]);
    }
}

/// The latest span, while it is a range of the input and so needs no copy.
struct Latest {
    range: Range<usize>,
    encoding: Encoding,
    form: Form,
    is_main: bool,
}

impl Latest {
    fn of(Span { chunk, encoding, form, is_main }: Span<'_>, input: Chunk<'_>) -> Option<Self> {
        let start = usize::try_from(chunk.offset.checked_sub(input.offset)?).ok()?;
        let range = start..start + chunk.bytes.len();
        (!matches!(form, Form::Variant(_))).then_some(Self { range, encoding, form, is_main })
    }

    /// Takes in `next` if that goes on from it, and says whether it did.
    fn join(&mut self, next: &Self) -> bool {
        let joins = (self.range.end, self.encoding, self.is_main)
            == (next.range.start, next.encoding, next.is_main);
        if joins {
            self.range.end = next.range.end;
            self.form = if self.form == next.form { self.form } else { Form::Unchecked };
        }
        joins
    }

    fn span(self, input: Chunk<'_>) -> Span<'_> {
        let Self { range, encoding, form, is_main } = self;
        let chunk = Chunk { last: false, ..input.take(range.end).skip(range.start) };
        Span { chunk, encoding, form, is_main }
    }
}
