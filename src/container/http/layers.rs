//! A source and the wrappings that are being taken off it, each with its output so far.
//!
//! A layer is added once a look at the output of those before it has shown the need.

use std::io::Read;

use super::chunks::Chunks;
use super::coding::Streams;
use super::trailer::Trailers;
use crate::container::ContainerError;
use crate::container::step::{LayerStep, read_some};

/// Room costs its zeroing, and the first read is often only for a head or a signature.
const FIRST_READ_SIZE: usize = 4 << 10;
const READ_SIZE: usize = 64 << 10;

/// One layer of gzip cannot expand by more than 1032, so a sound gzip file of any size passes.
const MOST_EXPANSION: u64 = 1100;
/// Up to this size any expansion is allowed.
const HARMLESS_SIZE: u64 = 64 << 20;

pub(super) enum Layer {
    Chunks(Chunks),
    Trailers(Trailers),
    Compression(Streams),
}

impl Layer {
    fn step(&mut self, input: &[u8], last: bool, output: &mut Vec<u8>) -> LayerStep {
        match self {
            Self::Chunks(chunks) => chunks.step(input, last, output),
            Self::Trailers(trailers) => trailers.step(input, last, output),
            Self::Compression(streams) => streams.step(input, last, output),
        }
    }
}

/// Bytes on their way from one layer to the next.
#[derive(Default)]
struct Queue {
    bytes: Vec<u8>,
    start: usize,
    /// How many have ever entered.
    total: u64,
    /// What follows the bytes, once that is known. A terminal would wait for a second Ctrl-D.
    end: Option<Result<(), ContainerError>>,
}

impl Queue {
    fn held(&self) -> &[u8] {
        &self.bytes[self.start..]
    }
}

pub(super) struct Layers<R> {
    source: R,
    layers: Vec<Layer>,
    /// The source's bytes, and then the output of each layer.
    queues: Vec<Queue>,
    /// In place of the limit on expansion.
    pub(super) max_size: Option<u64>,
}

impl<R: Read> Layers<R> {
    pub(super) fn new(source: R) -> Self {
        Self { source, layers: Vec::new(), queues: vec![Queue::default()], max_size: None }
    }

    pub(super) fn add(&mut self, layer: Layer) {
        self.layers.push(layer);
        self.queues.push(Queue::default());
    }

    /// How many bytes the source has given.
    pub(super) fn received(&self) -> u64 {
        self.queues[0].total
    }

    /// Shows `decide` ever more of the output until it answers, which it must at the last.
    pub(super) fn look<T>(
        &mut self,
        mut decide: impl FnMut(&[u8], bool) -> Option<T>,
    ) -> Option<T> {
        let top = self.layers.len();
        loop {
            let last = self.queues[top].end.is_some();
            match decide(self.queues[top].held(), last) {
                None if !last => self.fill(top),
                answer => return answer,
            }
        }
    }

    pub(super) fn skip(&mut self, count: usize) {
        self.queues[self.layers.len()].start += count;
    }

    /// The error that the output ends with, once it has been met.
    pub(super) fn error(&mut self) -> Option<ContainerError> {
        Some(self.queues[self.layers.len()].end.as_mut()?.as_mut().err()?.hand_out())
    }

    /// Returns 0 at the end, whether or not there is an [`error`](Self::error).
    pub(super) fn read(&mut self, buffer: &mut [u8]) -> usize {
        let top = self.layers.len();
        if self.queues[top].held().is_empty() && self.queues[top].end.is_none() {
            if top == 0 {
                return self.read_source(buffer);
            }
            self.fill(top);
        }
        let queue = &mut self.queues[top];
        let count = buffer.len().min(queue.held().len());
        buffer[..count].copy_from_slice(&queue.held()[..count]);
        queue.start += count;
        count
    }

    /// Adds bytes to a queue, or ends it.
    fn fill(&mut self, level: usize) {
        let queue = &mut self.queues[level];
        queue.bytes.drain(..std::mem::take(&mut queue.start));
        let held = queue.bytes.len();
        let Some(below) = level.checked_sub(1) else {
            let mut bytes = std::mem::take(&mut queue.bytes);
            bytes.resize(held + if queue.total == 0 { FIRST_READ_SIZE } else { READ_SIZE }, 0);
            let count = self.read_source(&mut bytes[held..]);
            bytes.truncate(held + count);
            self.queues[0].bytes = bytes;
            return;
        };
        while let [input, output, ..] = &mut self.queues[below..]
            && output.end.is_none()
            && output.bytes.len() == held
        {
            let step =
                self.layers[below].step(input.held(), input.end.is_some(), &mut output.bytes);
            input.start += step.used;
            let written = output.bytes.len() - held;
            output.total += written as u64;
            output.end = match (step.end, &mut input.end) {
                // The first cause says the most.
                (Some(_), Some(Err(cause))) => Some(Err(cause.hand_out())),
                (end, _) => end,
            };
            if output.end.is_none() && step.used == 0 && written == 0 {
                self.fill(below);
            }
        }
        if let Some(error) = self.excess(self.queues[level].total) {
            self.queues[level].end = Some(Err(error));
        }
    }

    fn read_source(&mut self, buffer: &mut [u8]) -> usize {
        let read = read_some(&mut self.source, buffer);
        let queue = &mut self.queues[0];
        match read {
            Ok(count @ 1..) => {
                queue.total += count as u64;
                count
            }
            ended => {
                queue.end = Some(ended.map(drop).map_err(ContainerError::from));
                0
            }
        }
    }

    fn excess(&self, unpacked: u64) -> Option<ContainerError> {
        match self.max_size {
            Some(limit) => (unpacked > limit).then(|| over_limit(limit)),
            None if unpacked <= HARMLESS_SIZE || unpacked / MOST_EXPANSION <= self.received() => {
                None
            }
            None => Some(ContainerError::too_large(format!(
                "it unpacks to over {MOST_EXPANSION} times its size, as a compression bomb does"
            ))),
        }
    }
}

pub(super) fn over_limit(limit: u64) -> ContainerError {
    ContainerError::too_large(format!("the body is over the limit of {limit} bytes, unpacked"))
}
