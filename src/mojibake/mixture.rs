//! Decodes an input in which spans may be in other encodings than its own.

use std::ops::Range;

use memchr::memchr2_iter;

use super::passages::{Cut, Passages, is_gap};
use super::patches::{Patch, Patcher};
use super::recode::{extends_ascii, utf8_sequence};
use super::widths::{Widths, is_control};
use crate::chunk::{Buffer, Carry, Chunk};
use crate::codec::{Decoder, OnMalformed, Refused};
use crate::{Detection, Encoding, MixedEncoding, Options, Policy};

pub(crate) struct Mixture {
    carry: Carry,
    reader: PassageReader,
}

struct PassageReader {
    passages: Passages,
    /// Known from the first bytes on.
    widths: Option<Widths>,
    patcher: Patcher,
    /// The decoder of the latest span, which the next may go on from.
    open: Option<(Encoding, Decoder)>,
    /// The last passage ended within a word.
    was_torn: bool,
    as_browser: bool,
    mixed: Vec<MixedEncoding>,
    repairs: u64,
}

/// Where text goes.
struct TextSink<'a, 'b> {
    out: &'a mut Buffer,
    on_malformed: &'a mut OnMalformed<'b>,
}

impl Mixture {
    pub(crate) fn new(options: &Options) -> Self {
        let reader = PassageReader {
            // Declarations are edited up to the end of the first window, so they must be out by then.
            passages: Passages::within(options.window).with_deadline(options.window as u64),
            widths: None,
            patcher: Patcher::new(options),
            open: None,
            was_torn: false,
            as_browser: options.policy == Policy::Browser,
            mixed: Vec::new(),
            repairs: 0,
        };
        Self { carry: Carry::default(), reader }
    }

    /// How many characters were read in another encoding.
    pub(crate) fn repairs(&self) -> u64 {
        self.reader.repairs
    }

    pub(crate) fn mixed(&self) -> &[MixedEncoding] {
        &self.reader.mixed
    }

    /// The chance that the text is right, if parts were read otherwise than `detection` says.
    pub(crate) fn confidence(&self, detection: &Detection) -> Option<f64> {
        if self.mixed().is_empty() {
            return None;
        }
        let own = detection.encoding();
        let chance = |encoding| self.reader.patcher.chance_of(encoding, own);
        let others = self.mixed().iter().map(|mixed| chance(mixed.encoding));
        Some(detection.confidence().max(chance(own)) * others.product::<f64>())
    }

    /// Adds the text of `input`, which is mostly in its `own` encoding, to `out`.
    pub(crate) fn decode(
        &mut self,
        own: Encoding,
        input: &[u8],
        last: bool,
        out: &mut Buffer,
        on_malformed: &mut OnMalformed<'_>,
    ) -> Result<(), Refused> {
        let (reader, sink) = (&mut self.reader, &mut TextSink { out, on_malformed });
        self.carry.try_feed(input, last, |chunk| {
            let mut done = 0;
            while let Some(cut) = reader.cut(own, chunk.skip(done)) {
                reader.read(own, cut, chunk.skip(done).take(cut.len()), sink)?;
                done += cut.len();
            }
            Ok(done)
        })?;
        if last { reader.close(sink) } else { Ok(()) }
    }
}

impl PassageReader {
    fn cut(&mut self, own: Encoding, chunk: Chunk<'_>) -> Option<Cut> {
        let is_wide = self.widths.get_or_insert(Widths::starting_in(own)).present.is_some();
        let is_narrow = !is_wide && own.unit_width() == 1;
        self.passages.next(chunk, |bytes| if is_narrow { plain_len(bytes) } else { 0 })
    }

    fn read(
        &mut self,
        own: Encoding,
        cut: Cut,
        chunk: Chunk<'_>,
        sink: &mut TextSink<'_, '_>,
    ) -> Result<(), Refused> {
        let is_utf16 = Widths::starting_in(own).present.is_some();
        if matches!(cut, Cut::Plain(_)) || !(extends_ascii(own) || is_utf16) {
            self.was_torn &= !chunk.bytes.iter().any(|&byte| is_gap(byte));
            return self.write(own, chunk, sink);
        }
        let narrow = if is_utf16 { Encoding::UTF_8 } else { own };
        let widths = self.widths.get_or_insert(Widths::starting_in(own));
        for (range, width) in widths.split(chunk.bytes, chunk.last) {
            let stretch = part(chunk, range);
            match width {
                _ if stretch.bytes.is_empty() => {}
                Some(wide) => self.read_wide(own, wide, stretch, sink)?,
                None => {
                    self.read_narrow(own, narrow, stretch, matches!(cut, Cut::Torn(_)), sink)?
                }
            }
        }
        Ok(())
    }

    fn read_wide(
        &mut self,
        own: Encoding,
        wide: Encoding,
        chunk: Chunk<'_>,
        sink: &mut TextSink<'_, '_>,
    ) -> Result<(), Refused> {
        let is_new = self.open.as_ref().is_none_or(|&(encoding, _)| encoding != wide);
        let has_bom = is_new && chunk.bytes.get(..2).is_some_and(|unit| wide.unit(unit) == 0xFEFF);
        self.was_torn = false;
        if wide != own {
            self.meet(wide, chunk.offset, chunk.bytes.len(), chunk.bytes.len() / 2);
        }
        self.write(wide, chunk.skip(if has_bom { 2 } else { 0 }), sink)
    }

    /// Reads a stretch that is mostly in `usual`.
    fn read_narrow(
        &mut self,
        own: Encoding,
        usual: Encoding,
        chunk: Chunk<'_>,
        is_torn: bool,
        sink: &mut TextSink<'_, '_>,
    ) -> Result<(), Refused> {
        // A word that a passage cannot hold may be cut within a character, so it is not judged.
        let unjudged = match (is_torn, self.was_torn) {
            (false, false) => 0,
            _ => chunk.bytes.iter().position(|&byte| is_gap(byte)).unwrap_or(chunk.bytes.len()),
        };
        self.was_torn = is_torn;
        if usual != own {
            self.meet(usual, chunk.offset, chunk.bytes.len(), 0);
        }
        self.write(usual, chunk.take(unjudged), sink)?;
        let chunk = chunk.skip(unjudged);
        if chunk.bytes.is_empty() {
            return Ok(());
        }
        self.close(sink)?;
        let Some(patches) = self.patcher.decode_or_patch(usual, chunk.bytes, sink.out) else {
            return Ok(());
        };
        let mut done = 0;
        for Patch { range, encoding, bytes, chars } in patches {
            self.write_all(usual, part(chunk, done..range.start), sink)?;
            self.meet(encoding, chunk.offset_of(range.start), bytes, chars);
            done = range.end;
            self.write_all(encoding, part(chunk, range), sink)?;
        }
        self.write_all(usual, chunk.skip(done), sink)
    }

    /// Writes a whole span. In UTF-8 that includes the variants which Java and databases write.
    fn write_all(
        &mut self,
        encoding: Encoding,
        chunk: Chunk<'_>,
        sink: &mut TextSink<'_, '_>,
    ) -> Result<(), Refused> {
        let mut done = 0;
        for at in memchr2_iter(0xC0, 0xED, chunk.bytes).take_while(|_| encoding == Encoding::UTF_8)
        {
            let variant = utf8_sequence(&chunk.bytes[at..])
                .filter(|(char, length)| char.len_utf8() != *length);
            if let Some((char, length)) = variant {
                self.write(encoding, part(chunk, done..at), sink)?;
                self.close(sink)?;
                sink.out.push_char(char);
                self.repairs += 1;
                done = at + length;
            }
        }
        self.write(encoding, chunk.skip(done), sink)?;
        self.close(sink)
    }

    fn write(
        &mut self,
        encoding: Encoding,
        chunk: Chunk<'_>,
        sink: &mut TextSink<'_, '_>,
    ) -> Result<(), Refused> {
        if chunk.bytes.is_empty() {
            return Ok(());
        }
        if self.open.as_ref().is_some_and(|(open, _)| !open.decodes_like(encoding)) {
            self.close(sink)?;
        }
        let new = if self.as_browser { Decoder::as_browser } else { Decoder::new };
        let (_, decoder) = self.open.get_or_insert_with(|| (encoding, new(encoding, chunk.offset)));
        decoder.decode_into(chunk.bytes, false, sink.out, sink.on_malformed)
    }

    fn close(&mut self, sink: &mut TextSink<'_, '_>) -> Result<(), Refused> {
        let Some((_, mut decoder)) = self.open.take() else { return Ok(()) };
        decoder.decode_into(&[], true, sink.out, sink.on_malformed)
    }

    /// Notes that `bytes` bytes at `offset` were `chars` characters of another encoding.
    fn meet(&mut self, encoding: Encoding, offset: u64, bytes: usize, chars: usize) {
        self.repairs += chars as u64;
        match self.mixed.iter_mut().find(|mixed| mixed.encoding == encoding) {
            Some(mixed) => mixed.bytes += bytes as u64,
            None => self.mixed.push(MixedEncoding { encoding, bytes: bytes as u64, offset }),
        }
    }
}

fn part(chunk: Chunk<'_>, range: Range<usize>) -> Chunk<'_> {
    chunk.take(range.end).skip(range.start)
}

/// How many bytes at the start are ASCII text, with none of the controls that UTF-16 is full of.
fn plain_len(bytes: &[u8]) -> usize {
    let is_plain = |byte: u8| byte.is_ascii() & !is_control(byte);
    let is_all_plain =
        |block: &&[u8; 64]| block.iter().fold(true, |all, &byte| all & is_plain(byte));
    let length = bytes.as_chunks().0.iter().take_while(is_all_plain).count() * 64;
    length + bytes[length..].iter().take_while(|&&byte| is_plain(byte)).count()
}
