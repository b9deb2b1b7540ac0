//! Stops the output where recoding would break the file and no label can mend that.
//!
//! Text that is still byte for byte the input can break nothing, so the checks object only from the
//! first change on.

mod charsets;
mod dump;
mod serialized;

use dump::Dump;
use serialized::Serialized;

use crate::chunk::{BOM, Buffer, Chunk, ascii_len, char_start, distance};
use crate::error::Breakage;
use crate::markup::{Finder, Kind};
use crate::{DeclarationMode, Error, InputType, Options};

pub(super) struct Guard {
    /// Input that has not come out as text yet. `None` from the first change on.
    unmatched: Option<Vec<u8>>,
    /// Gone once the format is known to be another.
    dump: Option<Dump>,
    serialized: Serialized,
    kind: Option<Kind>,
    is_markup: bool,
    /// Text that is in doubt, and where it starts.
    held: Buffer,
    offset: u64,
    goes_on: bool,
    line_buffered: bool,
    breakage: Option<Error>,
}

impl Guard {
    pub(super) fn new(options: &Options, input_type: InputType) -> Option<Self> {
        let is_wanted =
            options.edits.declaration != DeclarationMode::Keep && !options.is_plain_text();
        is_wanted.then(|| Self {
            unmatched: Some(Vec::new()),
            dump: Some(Dump::default()),
            serialized: Serialized::new(options.window as u64),
            kind: None,
            is_markup: input_type.is_markup(),
            held: Buffer::default(),
            offset: 0,
            goes_on: options.edits.recode_anyway,
            line_buffered: options.line_buffered,
            breakage: None,
        })
    }

    /// The first thing that recoding breaks, if any has come.
    pub(super) fn breakage(&self) -> Option<&Error> {
        self.breakage.as_ref()
    }

    pub(super) fn refusal(&self) -> Option<&Error> {
        self.breakage().filter(|_| !self.goes_on)
    }

    /// Takes the format from a finder that has seen all the text that is fed next, and says whether
    /// that format needs a guard.
    pub(super) fn is_needed_by(&mut self, finder: &Finder) -> bool {
        self.kind = finder.kind();
        self.dump.take_if(|_| finder.knows_kind() && self.kind != Some(Kind::Dump));
        self.objects() || !finder.knows_kind()
    }

    /// A page that shows such data is still a page.
    fn objects(&self) -> bool {
        !self.is_markup || self.kind == Some(Kind::ServerProgram)
    }

    /// Keeps input for the text that will come of it.
    pub(super) fn note_input(&mut self, input: &[u8]) {
        self.unmatched.iter_mut().for_each(|unmatched| unmatched.extend_from_slice(input));
    }

    /// Writes what can be passed on, unless that is just `text`, and says whether it did. `input` is
    /// what follows the input noted so far, and loses the bytes that `text` stands for.
    pub(super) fn feed(
        &mut self,
        text: &[u8],
        input: &mut &[u8],
        last: bool,
        out: &mut Buffer,
    ) -> bool {
        if self.breakage.is_some() {
            return !self.goes_on;
        }
        let chunk = Chunk { bytes: text, offset: self.offset + self.held.len() as u64, last };
        let unchanged = self.unchanged_len(chunk, input);
        self.breakage = self.check(chunk, unchanged).err();
        let flushes = self.goes_on || (self.line_buffered && text.ends_with(b"\n"));
        let until = match &self.breakage {
            Some(error) if !self.goes_on => Some(error.offset()),
            _ => self.doubt().filter(|_| !flushes && !last),
        };
        if until.is_none() && self.held.is_empty() {
            self.offset += text.len() as u64;
            return false;
        }
        self.held.push(text);
        let count = distance(self.offset, until.unwrap_or(u64::MAX), self.held.len());
        if count > 0 {
            out.push(&self.held[..count]);
            self.held.remove(0, count);
            self.offset += count as u64;
        }
        true
    }

    /// Where the text starts that may yet turn out to be wrong.
    fn doubt(&self) -> Option<u64> {
        self.dump.as_ref().and_then(Dump::doubt).into_iter().chain(self.serialized.doubt()).min()
    }

    /// An error's offset is that of the first byte that must not be passed on.
    fn check(&mut self, text: Chunk<'_>, unchanged: usize) -> Result<(), Error> {
        let before = Chunk { last: false, ..text.take(unchanged) };
        let after = text.skip(unchanged);
        if self.kind == Some(Kind::RichText) {
            let ascii = ascii_len(after.bytes);
            return match ascii < after.bytes.len() {
                true => Err(Error::refused(after.offset_of(ascii), Breakage::RichText)),
                false => Ok(()),
            };
        }
        let is_dump = self.kind == Some(Kind::Dump);
        for (part, is_changed) in
            [(before, false), (after, self.unmatched.is_none() && self.objects())]
        {
            // Each check sees only what comes before the other's objection, so that chunks do not
            // decide which of them objects.
            let by_dump = self.dump.as_mut().map(|dump| dump.check(part, is_changed && is_dump));
            let objection = by_dump.and_then(Result::err);
            let seen = objection
                .as_ref()
                .map_or(part, |&(index, _)| Chunk { last: false, ..part.take(index) });
            self.serialized.check(seen, is_changed, is_dump)?;
            objection.map_or(Ok(()), |(_, error)| Err(error))?;
        }
        Ok(())
    }

    /// How many bytes at the start of `text` are the input's own, and follow no change.
    fn unchanged_len(&mut self, text: Chunk<'_>, input: &mut &[u8]) -> usize {
        let Some(unmatched) = &mut self.unmatched else { return 0 };
        if text.offset == 0 && !text.bytes.is_empty() {
            drop_bom(unmatched, input);
        }
        let mut same = shared_len(unmatched, text.bytes);
        unmatched.drain(..same);
        if unmatched.is_empty() {
            let more = shared_len(input, &text.bytes[same..]);
            (*input, same) = (&input[more..], same + more);
        }
        self.unmatched.take_if(|_| same < text.bytes.len());
        char_start(text.bytes, same)
    }
}

/// Drops the BOM, if any, that `start` and then `rest` open with.
fn drop_bom(start: &mut Vec<u8>, rest: &mut &[u8]) {
    if start.iter().chain(rest.iter()).take(BOM.len()).eq(BOM) {
        let in_start = start.len().min(BOM.len());
        start.drain(..in_start);
        *rest = &rest[BOM.len() - in_start..];
    }
}

fn shared_len(one: &[u8], other: &[u8]) -> usize {
    let length = one.len().min(other.len());
    // Valid UTF-8 is passed on as a part of the input itself.
    if one.as_ptr() == other.as_ptr() || one[..length] == other[..length] {
        return length;
    }
    one.iter().zip(other).take_while(|(one, other)| one == other).count()
}
