//! An archive on many threads, with the result that one thread would give.
//!
//! There are two stages, and each keeps the order of its items:
//!
//! 1. A thread reads a [`Segment`] of the source. If a gzip member or zstd frame in it starts with a
//!    record, a fork of the splitter unpacks and converts from there on.
//! 2. A thread takes a [`Batch`] from the one true splitter, and converts it. If the splitter comes to
//!    the end of a member just where a fork began, that fork was right and takes its place.
//!
//! So the first stage does nearly all the work on an archive that is packed by record, and the
//! second on any other.

use std::collections::VecDeque;
use std::io::{self, Read};
use std::sync::{Arc, Mutex, mpsc};
use std::{iter, mem, thread};

use memchr::memmem;

use super::members::Packing;
use super::record::RecordSettings;
use super::splitter::{SplitProgress, Splitter};
use super::{Page, RawRecord, RecordError};
use crate::container::step::read_some;
use crate::in_order::{Worker, map_in_order};

/// The size of a read and of a batch: about a millisecond of work, which dwarfs waking a thread and
/// still fits in the second cache of most processors.
const PORTION: usize = 256 << 10;
/// A thread stops at this much text and leaves the rest for later, so a bomb takes no memory.
const MOST_TEXT: usize = 12 * PORTION;
/// After a batch this large, no other is made until it has been handed out.
const HEAVY_BATCH: usize = 8 << 20;
/// What a record or a result is taken to weigh besides its bytes.
const OVERHEAD: usize = 512;
/// How much of a member is unpacked to see whether a record starts it, and how many are tried.
const PROBE_SIZE: usize = 1024;
const MOST_PROBES: usize = 16;

type Record = Result<RawRecord, RecordError>;

/// What the threads of both stages share.
struct Shared<F> {
    map: F,
    settings: Arc<RecordSettings>,
    /// The true splitter's, once it knows.
    packing: Mutex<Option<Packing>>,
}

/// The bytes of one read. None at all are the end of the source.
struct Segment<T> {
    bytes: Vec<u8>,
    fork: Option<Fork<T>>,
}

/// A splitter that began within a segment, and what it has read.
struct Fork<T> {
    start: usize,
    /// What it took to be in force at its start.
    packing: Packing,
    splitter: Splitter,
    results: Vec<T>,
}

/// Records to convert, and the results of a fork that follow them.
struct Batch<T> {
    records: VecDeque<Record>,
    forked: Vec<T>,
    /// Dropping it lets the next batch be made.
    hold: Option<mpsc::Sender<()>>,
}

/// What `map` makes of each page or error. `splitter` has had the source's bytes up to `offset`.
pub(super) fn map_pages<T: Send + 'static>(
    source: impl Read + Send + 'static,
    (mut splitter, offset): (Splitter, u64),
    threads: usize,
    map: impl Fn(Result<Page, RecordError>) -> T + Send + Sync + 'static,
) -> impl Iterator<Item = T> + Send + 'static {
    let (settings, packing) = (splitter.settings().clone().into(), splitter.packing().into());
    let shared = Arc::new(Shared { map, settings, packing });
    let pool = (threads, threads.saturating_add(2));
    let spawn = |worker: Worker<'static>| thread::Builder::new().spawn(worker).is_ok();

    let own = Arc::clone(&shared);
    let fork = move |read: io::Result<(u64, Vec<u8>)>| {
        read.map(|(offset, bytes)| Segment { fork: own.fork(offset, &bytes), bytes })
    };
    let segments = map_in_order(reads(source, offset), fork, pool, spawn);

    let batches =
        Batches { splitter, segments, segment: None, held: None, shared: Arc::clone(&shared) };
    let own = Arc::clone(&shared);
    let convert = move |mut batch: Batch<T>| {
        let mut results = Vec::new();
        own.convert(&mut batch.records, &mut results, &mut 0);
        (results, batch)
    };
    map_in_order(batches, convert, pool, spawn).flat_map(move |(results, batch)| {
        let (Batch { records, forked, hold }, own) = (batch, Arc::clone(&shared));
        let rest = records.into_iter().filter_map(page_of).map(move |page| (own.map)(page));
        let release = iter::once(hold).filter_map(|_| None);
        results.into_iter().chain(rest).chain(forked).chain(release)
    })
}

/// Each read with its offset, up to the first that is empty or fails.
fn reads(
    mut source: impl Read,
    mut offset: u64,
) -> impl Iterator<Item = io::Result<(u64, Vec<u8>)>> {
    let mut room = Some(PORTION);
    iter::from_fn(move || {
        let mut bytes = vec![0; room.take()?];
        Some(read_some(&mut source, &mut bytes).map(|count| {
            // Room costs its zeroing, and a pipe gives little at a time.
            room = (count > 0).then(|| (2 * count).min(PORTION));
            bytes.truncate(count);
            offset += count as u64;
            (offset - count as u64, bytes)
        }))
    })
}

fn page_of(record: Record) -> Option<Result<Page, RecordError>> {
    record.and_then(|record| record.page()).transpose()
}

impl<T, F: Fn(Result<Page, RecordError>) -> T> Shared<F> {
    /// Converts records until there are none, which is true, or `size` reaches [`MOST_TEXT`].
    fn convert(
        &self,
        records: &mut VecDeque<Record>,
        results: &mut Vec<T>,
        size: &mut usize,
    ) -> bool {
        while *size < MOST_TEXT {
            let Some(record) = records.pop_front() else { return true };
            if let Some(page) = page_of(record) {
                *size += OVERHEAD + page.as_ref().map_or(0, |page| page.text().len());
                results.push((self.map)(page));
            }
        }
        false
    }

    /// Reads on from the first member in `bytes` that starts with a record. What it does not get to
    /// stays in the fork's splitter.
    fn fork(&self, offset: u64, bytes: &[u8]) -> Option<Fork<T>> {
        let packing = self.packing.lock().ok()?.clone()?;
        // A gzip body that its record stores as it is has the magic too.
        let opening = |start: usize| {
            let settings = Arc::clone(&self.settings);
            let mut splitter = Splitter::at(offset + start as u64, &packing, settings);
            let (probe, rest) = bytes[start..].split_at(PROBE_SIZE.min(bytes.len() - start));
            splitter.push(probe);
            (splitter.opens_with_record() != Some(false)).then(|| splitter.push(rest))?;
            splitter.opens_with_record()?.then_some((start, splitter))
        };
        let starts = memmem::find_iter(bytes, packing.magic()?);
        let (start, mut splitter) = starts.take(MOST_PROBES).find_map(opening)?;
        let (mut results, mut size) = (Vec::new(), 0);
        while self.convert(splitter.found(), &mut results, &mut size)
            && splitter.held() < MOST_TEXT
            && splitter.step() == SplitProgress::Going
        {}
        Some(Fork { start, packing, splitter, results })
    }
}

/// The true splitter, as a source of batches.
struct Batches<T, F> {
    splitter: Splitter,
    segments: Box<dyn Iterator<Item = io::Result<Segment<T>>> + Send>,
    /// One whose bytes the splitter has had as far as the start of its fork.
    segment: Option<(Vec<u8>, Fork<T>)>,
    /// Disconnects when a heavy batch has been handed out.
    held: Option<mpsc::Receiver<()>>,
    shared: Arc<Shared<F>>,
}

impl<T, F> Batches<T, F> {
    /// Waits for the next segment, and gives the splitter its bytes up to any fork.
    fn take_segment(&mut self) {
        if let Ok(mut packing) = self.shared.packing.lock() {
            *packing = self.splitter.packing();
        }
        match self.segments.next() {
            Some(Ok(Segment { bytes, fork: Some(fork) })) => {
                self.splitter.push(&bytes[..fork.start]);
                self.segment = Some((bytes, fork));
            }
            Some(Ok(Segment { bytes, .. })) if !bytes.is_empty() => self.splitter.push(bytes),
            ended => self.splitter.end(ended.and_then(Result::err)),
        }
    }

    fn accepts(&self, fork: &Fork<T>) -> bool {
        self.splitter.is_at_rest() && self.splitter.packing().as_ref() == Some(&fork.packing)
    }
}

impl<T, F> Iterator for Batches<T, F> {
    type Item = Batch<T>;

    fn next(&mut self) -> Option<Batch<T>> {
        if let Some(held) = self.held.take() {
            let _ = held.recv();
        }
        let mut batch = Batch { records: VecDeque::new(), forked: Vec::new(), hold: None };
        let (mut size, mut has_read) = (0, false);
        while size < PORTION {
            let progress = self.splitter.step();
            for record in mem::take(self.splitter.found()) {
                size += OVERHEAD + record.as_ref().map_or(0, |record| record.block.len());
                batch.records.push_back(record);
            }
            match progress {
                SplitProgress::Going => {}
                SplitProgress::Finished => return (size > 0).then_some(batch),
                SplitProgress::NeedsInput => match self.segment.take() {
                    Some((_, fork)) if self.accepts(&fork) => {
                        (self.splitter, batch.forked) = (fork.splitter, fork.results);
                        break;
                    }
                    Some((bytes, fork)) => self.splitter.push(&bytes[fork.start..]),
                    // What has arrived must not wait for a source that pauses. Even an empty batch
                    // shows whether anyone still wants the rest.
                    None if size > 0 || has_read => break,
                    None => {
                        self.take_segment();
                        has_read = true;
                    }
                },
            }
        }
        if size > HEAVY_BATCH {
            let (hold, held) = mpsc::channel();
            (batch.hold, self.held) = (Some(hold), Some(held));
        }
        Some(batch)
    }
}
