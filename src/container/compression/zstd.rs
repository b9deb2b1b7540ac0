//! One zstd frame (RFC 8878), given to ruzstd a whole block at a time so that it never waits.

use std::io::Read;
use std::sync::Arc;

use ruzstd::decoding::errors::FrameDecoderError;
use ruzstd::decoding::{BlockDecodingStrategy, Dictionary, FrameDecoder};

use super::{Compression, STEP_SIZE};
use crate::container::ContainerError;
use crate::container::step::LayerStep;

pub(super) const MAGIC: &[u8] = b"\x28\xB5\x2F\xFD";
/// The skippable frame in which a `.warc.zst` keeps the dictionary of the frames after it.
const DICTIONARY_MAGIC: &[u8] = b"\x5D\x2A\x4D\x18";

/// The largest window of a reply, by RFC 9659.
pub(super) const HTTP_WINDOW: u64 = 8 << 20;
/// The largest window that the `zstd` command takes unasked.
#[cfg(feature = "warc")]
const FILE_WINDOW: u64 = 128 << 20;
const LARGEST_DICTIONARY: usize = 16 << 20;
const LARGEST_BLOCK: usize = 128 << 10;
/// An empty last block, and room for a checksum.
const CLOSING_BLOCK: &[u8] = &[1, 0, 0, 0, 0, 0, 0];

/// RFC 8878, section 3.1.2.
pub(super) fn is_skippable(magic: &[u8]) -> bool {
    matches!(magic, [0x50..=0x5F, 0x2A, 0x4D, 0x18, ..])
}

pub(super) struct Zstd {
    decoder: FrameDecoder,
    state: FrameState,
    pub(super) dictionary: Option<Arc<[u8]>>,
    dictionary_id: Option<u32>,
}

enum FrameState {
    Header,
    Skipping(usize),
    Blocks {
        has_checksum: bool,
    },
    /// The decoder is giving up its window. The frame then ends, with this error if any.
    Draining(Option<ContainerError>),
}

impl Zstd {
    pub(super) fn new(largest_window: u64) -> Self {
        let mut decoder = FrameDecoder::new();
        decoder.set_max_window_size(largest_window);
        Self { decoder, state: FrameState::Header, dictionary: None, dictionary_id: None }
    }

    #[cfg(feature = "warc")]
    pub(super) fn for_archive(dictionary: Option<&Arc<[u8]>>) -> Self {
        let mut zstd = Self::new(FILE_WINDOW);
        if let Some(dictionary) = dictionary {
            // It has been loaded once before.
            let _ = zstd.load(Arc::clone(dictionary));
        }
        zstd
    }

    pub(super) fn restart(&mut self) {
        self.state = FrameState::Header;
    }

    pub(super) fn step(&mut self, input: &[u8], last: bool, output: &mut Vec<u8>) -> LayerStep {
        let mut used = 0;
        match &mut self.state {
            FrameState::Header => {
                return self.header(input).unwrap_or_else(|error| LayerStep::failed(0, error));
            }
            FrameState::Skipping(left) if *left <= input.len() => return LayerStep::ended(*left),
            FrameState::Skipping(left) => {
                *left -= input.len();
                return LayerStep::going(input.len());
            }
            &mut FrameState::Blocks { has_checksum } if self.decoder.can_collect() == 0 => {
                used = self.block(input, last, has_checksum);
            }
            FrameState::Blocks { .. } | FrameState::Draining(_) => {}
        }
        let ready = self.decoder.can_collect().min(STEP_SIZE) as u64;
        // Reading what is ready cannot fail.
        let _ = self.decoder.by_ref().take(ready).read_to_end(output);
        let FrameState::Draining(error) = &mut self.state else { return LayerStep::going(used) };
        if self.decoder.can_collect() > 0 {
            return LayerStep::going(used);
        }
        let stated = self.decoder.get_checksum_from_data();
        let is_wrong = stated.is_some() && stated != self.decoder.get_calculated_checksum();
        match error.take().or_else(|| is_wrong.then(|| damaged("incorrect data check"))) {
            Some(error) => LayerStep::failed(used, error),
            None => LayerStep::ended(used),
        }
    }

    fn header(&mut self, input: &[u8]) -> Result<LayerStep, ContainerError> {
        const SKIPPABLE_HEADER: usize = 8;
        // No frame is shorter.
        let Some(&[_, _, _, _, a, b, c, d]) = input.first_chunk::<SKIPPABLE_HEADER>() else {
            return Ok(LayerStep::going(0));
        };
        if is_skippable(input) {
            let size = u32::from_le_bytes([a, b, c, d]) as usize;
            if !input.starts_with(DICTIONARY_MAGIC) || size > LARGEST_DICTIONARY {
                self.state = FrameState::Skipping(size);
                return Ok(LayerStep::going(SKIPPABLE_HEADER));
            }
            let Some(stored) = input[SKIPPABLE_HEADER..].get(..size) else {
                return Ok(LayerStep::going(0));
            };
            self.load(unpacked_dictionary(stored)?)?;
            return Ok(LayerStep::ended(SKIPPABLE_HEADER + size));
        }
        let descriptor = a;
        let Some(header) = input.get(..header_size(descriptor)) else {
            return Ok(LayerStep::going(0));
        };
        self.decoder.reset(header).map_err(|error| match error {
            FrameDecoderError::WindowSizeTooBig { requested, max } => ContainerError::too_large(
                format!("the zstd window of {requested} bytes is over the limit of {max}"),
            ),
            _ => damaged(error),
        })?;
        let names_dictionary = descriptor & 3 != 0;
        if let Some(id) = self.dictionary_id.filter(|_| !names_dictionary) {
            self.decoder.force_dict(id).map_err(damaged)?;
        }
        self.state = FrameState::Blocks { has_checksum: descriptor & 4 != 0 };
        Ok(LayerStep::going(header.len()))
    }

    /// Decodes the next block if all of it is there, and returns its size.
    fn block(&mut self, input: &[u8], last: bool, has_checksum: bool) -> usize {
        let one = || BlockDecodingStrategy::UptoBlocks(1);
        let error = match block_size(input, has_checksum).and_then(|size| input.get(..size)) {
            Some(block) => match self.decoder.decode_blocks(block, one()) {
                Ok(is_last) => {
                    if is_last {
                        self.state = FrameState::Draining(None);
                    }
                    return block.len();
                }
                Err(error) => damaged(error),
            },
            None if last => Compression::Zstd.cut_short(),
            None => return 0,
        };
        // The decoder keeps a window of sound text until its frame ends.
        let _ = self.decoder.decode_blocks(CLOSING_BLOCK, one());
        self.state = FrameState::Draining(Some(error));
        0
    }

    fn load(&mut self, bytes: Arc<[u8]>) -> Result<(), ContainerError> {
        let dictionary = Dictionary::decode_dict(&bytes).map_err(damaged)?;
        let id = dictionary.id;
        // A new decoder, since the old one would keep every dictionary that it was ever given.
        *self = Self::new(self.decoder.max_window_size());
        self.decoder.add_dict(dictionary).map_err(damaged)?;
        (self.dictionary, self.dictionary_id) = (Some(bytes), Some(id));
        Ok(())
    }
}

fn header_size(descriptor: u8) -> usize {
    let is_single_segment = descriptor & 0x20 != 0;
    let window = usize::from(!is_single_segment);
    let dictionary_id = [0, 1, 2, 4][usize::from(descriptor & 3)];
    let content_size = [usize::from(is_single_segment), 2, 4, 8][usize::from(descriptor >> 6)];
    MAGIC.len() + 1 + window + dictionary_id + content_size
}

/// With its header, and the checksum that follows the last one.
fn block_size(input: &[u8], has_checksum: bool) -> Option<usize> {
    let &[a, b, c] = input.first_chunk()?;
    let header = u32::from_le_bytes([a, b, c, 0]) as usize;
    let (is_last, is_run) = (header & 1 != 0, header >> 1 & 3 == 1);
    let content = match header >> 3 {
        _ if is_run => 1,
        // The decoder refuses it by its header.
        size if size > LARGEST_BLOCK => 0,
        size => size,
    };
    Some(3 + content + if is_last && has_checksum { 4 } else { 0 })
}

fn unpacked_dictionary(mut stored: &[u8]) -> Result<Arc<[u8]>, ContainerError> {
    if !stored.starts_with(MAGIC) {
        return Ok(stored.into());
    }
    let (mut zstd, mut bytes) = (Zstd::new(LARGEST_DICTIONARY as u64), Vec::new());
    loop {
        let held = bytes.len();
        let step = zstd.step(stored, true, &mut bytes);
        stored = &stored[step.used..];
        match step.end {
            Some(end) => return end.map(|()| bytes.into()),
            None if bytes.len() > LARGEST_DICTIONARY || (step.used, bytes.len()) == (0, held) => {
                return Err(damaged("its dictionary is cut short or too large"));
            }
            None => {}
        }
    }
}

fn damaged(cause: impl std::fmt::Display) -> ContainerError {
    Compression::Zstd.damaged(cause)
}
