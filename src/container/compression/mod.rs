//! Unpacks gzip (RFC 1952), deflate (RFC 1950 and 1951), Brotli (RFC 7932) and zstd (RFC 8878), each
//! by the same kind of [step](super::step).

mod zstd;

use std::fmt::Display;

use brotli_decompressor::{BrotliDecompressStream, BrotliResult, BrotliState, StandardAlloc};
use flate2::{Decompress, FlushDecompress, Status};

use super::ContainerError;
use super::step::LayerStep;
use zstd::Zstd;

/// The room that one step is given to write in.
const STEP_SIZE: usize = 128 << 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Compression {
    Gzip,
    /// What HTTP calls `deflate`.
    Zlib,
    /// What some servers send under that name.
    RawDeflate,
    Brotli,
    Zstd,
}

impl Compression {
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Gzip => "gzip",
            Self::Zlib | Self::RawDeflate => "deflate",
            Self::Brotli => "Brotli",
            Self::Zstd => "zstd",
        }
    }

    /// How each stream starts, in the formats that let one follow another.
    pub(super) fn magic(self) -> Option<&'static [u8]> {
        match self {
            Self::Gzip => Some(b"\x1F\x8B\x08"),
            Self::Zstd => Some(zstd::MAGIC),
            Self::Zlib | Self::RawDeflate | Self::Brotli => None,
        }
    }

    /// Whether `bytes` start another stream, or `None` while they are too few to tell.
    pub(super) fn starts(self, bytes: &[u8], last: bool) -> Option<bool> {
        let Some(magic) = self.magic() else { return Some(false) };
        match bytes.get(..magic.len()) {
            Some(start) => Some(start == magic || self == Self::Zstd && zstd::is_skippable(start)),
            None => last.then(|| !bytes.is_empty() && magic.starts_with(bytes)),
        }
    }

    fn cut_short(self) -> ContainerError {
        ContainerError::cut_short(format!("the {} stream is cut short", self.name()))
    }

    pub(super) fn damaged(self, cause: impl Display) -> ContainerError {
        ContainerError::damaged(format!("the {} stream is damaged: {cause}", self.name()))
    }
}

/// Unpacks one stream: a gzip member, a zstd frame, or all of the others.
pub(super) struct Decompressor {
    compression: Compression,
    engine: Engine,
}

type Brotli = BrotliState<StandardAlloc, StandardAlloc, StandardAlloc>;

enum Engine {
    Deflate(Decompress),
    Brotli(Box<Brotli>),
    Zstd(Box<Zstd>),
}

impl Decompressor {
    pub(super) fn new(compression: Compression) -> Self {
        const WINDOW_BITS: u8 = 15;
        let heap = StandardAlloc::default();
        let engine = match compression {
            Compression::Gzip => Engine::Deflate(Decompress::new_gzip(WINDOW_BITS)),
            Compression::Zlib => Engine::Deflate(Decompress::new(true)),
            Compression::RawDeflate => Engine::Deflate(Decompress::new(false)),
            // The lax kind would take a window of 1 GiB.
            Compression::Brotli => Engine::Brotli(Box::new(Brotli::new_strict(heap, heap, heap))),
            Compression::Zstd => Engine::Zstd(Box::new(Zstd::new(zstd::HTTP_WINDOW))),
        };
        Self { compression, engine }
    }

    /// With the larger windows that files use, and the dictionary that an archive has shown.
    #[cfg(feature = "warc")]
    pub(super) fn for_archive(
        compression: Compression,
        dictionary: Option<&std::sync::Arc<[u8]>>,
    ) -> Self {
        match compression {
            Compression::Zstd => {
                let zstd = Zstd::for_archive(dictionary);
                Self { compression, engine: Engine::Zstd(Box::new(zstd)) }
            }
            _ => Self::new(compression),
        }
    }

    #[cfg(feature = "warc")]
    pub(super) fn dictionary(&self) -> Option<&std::sync::Arc<[u8]>> {
        match &self.engine {
            Engine::Zstd(zstd) => zstd.dictionary.as_ref(),
            _ => None,
        }
    }

    pub(super) fn compression(&self) -> Compression {
        self.compression
    }

    /// Makes ready for the next stream.
    pub(super) fn restart(&mut self) {
        match &mut self.engine {
            Engine::Zstd(zstd) => zstd.restart(),
            _ => *self = Self::new(self.compression),
        }
    }

    pub(super) fn step(&mut self, input: &[u8], last: bool, output: &mut Vec<u8>) -> LayerStep {
        let held = output.len();
        let step = match &mut self.engine {
            Engine::Deflate(state) => inflate(state, self.compression, input, output),
            Engine::Brotli(state) => unbrotli(state, input, output),
            Engine::Zstd(state) => state.step(input, last, output),
        };
        let is_stuck = step.end.is_none() && step.used == 0 && output.len() == held;
        if is_stuck && last { LayerStep::failed(0, self.compression.cut_short()) } else { step }
    }
}

fn inflate(
    state: &mut Decompress,
    kind: Compression,
    input: &[u8],
    output: &mut Vec<u8>,
) -> LayerStep {
    output.reserve(STEP_SIZE);
    let before = state.total_in();
    let status = state.decompress_vec(input, output, FlushDecompress::None);
    let used = (state.total_in() - before) as usize;
    match status {
        Ok(Status::StreamEnd) => LayerStep::ended(used),
        Ok(Status::Ok | Status::BufError) => LayerStep::going(used),
        Err(error) => {
            LayerStep::failed(used, kind.damaged(error.message().unwrap_or("invalid data")))
        }
    }
}

fn unbrotli(state: &mut Brotli, input: &[u8], output: &mut Vec<u8>) -> LayerStep {
    let (mut used, mut end) = (0, output.len());
    output.resize(end + STEP_SIZE, 0);
    let (mut unread, mut room) = (input.len(), STEP_SIZE);
    let result = BrotliDecompressStream(
        &mut unread,
        &mut used,
        input,
        &mut room,
        &mut end,
        output,
        &mut 0,
        state,
    );
    output.truncate(end);
    match result {
        BrotliResult::ResultSuccess => LayerStep::ended(used),
        BrotliResult::NeedsMoreInput | BrotliResult::NeedsMoreOutput => LayerStep::going(used),
        BrotliResult::ResultFailure => {
            LayerStep::failed(used, Compression::Brotli.damaged("invalid data"))
        }
    }
}
