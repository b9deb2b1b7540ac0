//! The compression of an archive: one gzip member or zstd frame after another, and the way on
//! after one that is damaged.

use std::borrow::Cow;
use std::mem;
use std::sync::Arc;

use memchr::memmem;

use crate::container::compression::{Compression, Decompressor};
use crate::container::signature::{self, COMPRESSION_SAMPLE, Format};
use crate::container::{ContainerError, ContainerErrorKind};

/// A member that was cut runs on into the next ones before it fails. They are looked for this far
/// back.
const LOOK_BACK: usize = 1 << 20;
/// How often each byte may be read again on average, so that no input takes quadratic time.
const MOST_REREADINGS: u64 = 4;
/// The most that one event hands on of an archive that is not packed.
const PLAIN_STEP: usize = 256 << 10;

/// What happened in one step. Any of them may come with unpacked bytes, which precede it.
pub(super) enum Event {
    Going,
    /// A member, or what stands in the place of one, starts at this offset in the file.
    Started(u64),
    /// The member has ended, and has passed its checksum.
    Verified,
    Failed(ContainerError),
    NeedsInput,
    Finished,
}

#[derive(Clone, Copy, Default)]
enum AmongMembers {
    #[default]
    Start,
    Between,
    /// In the member that starts at this offset.
    Within(u64),
    /// In bytes that start no member.
    Astray,
    Searching,
}

/// All that it takes to start unpacking an archive at one of its members.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Packing {
    compression: Compression,
    dictionary: Option<Arc<[u8]>>,
}

impl Packing {
    /// How each member starts.
    pub(super) fn magic(&self) -> Option<&'static [u8]> {
        self.compression.magic()
    }
}

#[derive(Default)]
pub(super) struct Members {
    raw: Vec<u8>,
    /// The offset of `raw` in the file.
    base: u64,
    /// How much of `raw` has been used.
    position: usize,
    is_last: bool,
    place: AmongMembers,
    /// `None` for an archive that is not packed.
    decompressor: Option<Decompressor>,
    received: u64,
    reread: u64,
}

impl Members {
    /// For an archive from the member at `offset` on.
    pub(super) fn at(offset: u64, Packing { compression, dictionary }: &Packing) -> Self {
        let decompressor = Some(Decompressor::for_archive(*compression, dictionary.as_ref()));
        Self { base: offset, place: AmongMembers::Between, decompressor, ..Self::default() }
    }

    pub(super) fn is_packed(&self) -> bool {
        self.decompressor.is_some()
    }

    pub(super) fn packing(&self) -> Option<Packing> {
        let decompressor = self.decompressor.as_ref()?;
        let dictionary = decompressor.dictionary().cloned();
        Some(Packing { compression: decompressor.compression(), dictionary })
    }

    /// Whether the input so far ends exactly where a member does.
    pub(super) fn is_at_rest(&self) -> bool {
        matches!(self.place, AmongMembers::Between) && self.position == self.raw.len()
    }

    pub(super) fn push(&mut self, bytes: Cow<'_, [u8]>) {
        let spent = match self.place {
            AmongMembers::Within(start) => self.look_back(start),
            _ => self.position,
        };
        if spent >= self.raw.len() / 2 {
            self.raw.drain(..spent);
            self.base += spent as u64;
            self.position -= spent;
        }
        self.received += bytes.len() as u64;
        match bytes {
            Cow::Owned(bytes) if self.raw.is_empty() => self.raw = bytes,
            _ => self.raw.extend_from_slice(&bytes),
        }
    }

    pub(super) fn end(&mut self) {
        self.is_last = true;
    }

    pub(super) fn step(&mut self, output: &mut Vec<u8>) -> Event {
        let (input, last) = (&self.raw[self.position..], self.is_last);
        let starved = if last { Event::Finished } else { Event::NeedsInput };
        let Some(decompressor) = &mut self.decompressor else {
            return match self.place {
                AmongMembers::Start => self.recognise(),
                _ if input.is_empty() => starved,
                // Only one thread at a time can be here, so it should copy nothing.
                _ if self.position == 0 && input.len() <= PLAIN_STEP && output.is_empty() => {
                    mem::swap(&mut self.raw, output);
                    self.base += output.len() as u64;
                    Event::Going
                }
                _ => {
                    let size = input.len().min(PLAIN_STEP);
                    output.extend_from_slice(&input[..size]);
                    self.position += size;
                    Event::Going
                }
            };
        };
        let compression = decompressor.compression();
        match self.place {
            AmongMembers::Start | AmongMembers::Between => {
                let padding = input.iter().take_while(|byte| b"\0\r\n".contains(byte)).count();
                self.position += padding;
                let input = &input[padding..];
                let offset = self.base + self.position as u64;
                self.place = match compression.starts(input, last) {
                    Some(true) => AmongMembers::Within(offset),
                    Some(false) if !input.is_empty() => AmongMembers::Astray,
                    _ => return starved,
                };
                decompressor.restart();
                Event::Started(offset)
            }
            AmongMembers::Within(start) => {
                let held = output.len();
                let step = decompressor.step(input, last, output);
                self.position += step.used;
                match step.end {
                    None if step.used == 0 && output.len() == held => Event::NeedsInput,
                    None => Event::Going,
                    Some(Ok(())) => {
                        self.place = AmongMembers::Between;
                        Event::Verified
                    }
                    Some(Err(error)) => self.fail(start, compression, error),
                }
            }
            AmongMembers::Astray => {
                self.place = AmongMembers::Searching;
                Event::Failed(compression.damaged("other bytes stand where a record should"))
            }
            AmongMembers::Searching => {
                let magic = compression.magic().unwrap_or_default();
                let Some(found) = memmem::find(input, magic) else {
                    self.position += input.len().saturating_sub(magic.len());
                    return starved;
                };
                self.position += found;
                self.place = AmongMembers::Between;
                Event::Going
            }
        }
    }

    fn recognise(&mut self) -> Event {
        let compression = [Compression::Gzip, Compression::Zstd]
            .into_iter()
            .find(|compression| compression.starts(&self.raw, self.is_last) == Some(true));
        let format = signature::identify(&self.raw);
        let compression = match format {
            _ if compression.is_some() => compression,
            Some(Format::Archive(_) | Format::Binary(_)) => None,
            _ if self.raw.len() < COMPRESSION_SAMPLE && !self.is_last => return Event::NeedsInput,
            // The first member may be the damaged one.
            _ => signature::looks_compressed(&self.raw).then_some(Compression::Gzip),
        };
        self.decompressor = compression.map(|kind| Decompressor::for_archive(kind, None));
        self.place = AmongMembers::Between;
        Event::Going
    }

    /// Goes back to search for the next member.
    fn fail(&mut self, start: u64, compression: Compression, error: ContainerError) -> Event {
        let earliest = self.look_back(start + 1).min(self.raw.len());
        let distance = self.position.saturating_sub(earliest) as u64;
        if self.reread + distance <= self.received * MOST_REREADINGS {
            self.reread += distance;
            self.position = earliest;
        }
        self.place = AmongMembers::Searching;
        // Bytes of later members may have been taken for its own, and its text is then not sound.
        let magic = compression.magic().unwrap_or_default();
        let ran_on = error.kind() == ContainerErrorKind::CutShort
            && memmem::find(&self.raw[self.position..], magic).is_some();
        Event::Failed(if ran_on { compression.damaged("a member does not end") } else { error })
    }

    /// The place in `raw` of `offset`, or of the earliest byte that is worth going back to.
    fn look_back(&self, offset: u64) -> usize {
        let place = offset.saturating_sub(self.base) as usize;
        place.max(self.position.saturating_sub(LOOK_BACK))
    }
}
