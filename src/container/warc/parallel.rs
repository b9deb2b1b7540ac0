//! An archive on many threads, with the result that one thread would give.
//!
//! Unpacking is half of the work, so it too must be spread. The input is cut into segments where a
//! member seems to start, and a fork of the splitter reads each. A fork's results count only if
//! the input before it turns out to end with a member. Otherwise, and for archives that are not
//! packed by record, the calling thread finds the records and the pool converts them in batches.

use std::collections::VecDeque;
use std::io::{self, Read};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::thread;

use memchr::memmem;

use super::pool::{Pending, Pool};
use super::splitter::{SplitProgress, Splitter};
use super::{Page, RawRecord, RecordError};
use crate::container::step::read_some;

pub(super) const READ_SIZE: usize = 64 << 10;
/// How many reads the source may be ahead by.
const READS_AHEAD: usize = 16;
/// The packed bytes in all segments together, which more threads share in smaller segments.
const PACKED_AHEAD: usize = 1536 << 10;
const SMALLEST_SEGMENT: usize = 16 << 10;
/// How far past its size a segment grows in search of a member.
const LONGEST_MEMBER: usize = 1 << 20;
/// A job stops once its text is this many times the size of a segment, and another does the rest.
const TEXT_PER_PACKED_BYTE: usize = 12;
/// No more work is started while this many bytes wait in segments, or in batches.
const MOST_WAITING: usize = 8 << 20;
/// What a result is taken to weigh besides its text.
const RESULT_OVERHEAD: usize = 512;
/// How much of a member is unpacked to see whether a record starts it, and how many are tried.
const PROBE_SIZE: usize = 1024;
const MOST_PROBES: usize = 16;

pub(super) type Map<T> = Arc<dyn Fn(Result<Page, RecordError>) -> T + Send + Sync>;
/// A fork and what it has read, or `None` if no record starts its segment.
type Forked<T> = Option<(Splitter, Results<T>)>;
type Records = VecDeque<Result<RawRecord, RecordError>>;

/// A part of the input that the splitter has not been given.
struct Segment<T> {
    bytes: Arc<[u8]>,
    /// The zstd dictionary that the fork took to be in force.
    dictionary: Option<Arc<[u8]>>,
    fork: Option<Pending<Forked<T>>>,
}

/// Records that are being converted. The job gives back those that it did not get to.
struct Batch<T> {
    size: usize,
    job: Pending<(Results<T>, Records)>,
}

struct Results<T> {
    items: VecDeque<T>,
    size: usize,
}

impl<T> Results<T> {
    fn new() -> Self {
        Self { items: VecDeque::new(), size: 0 }
    }

    /// Converts records until there are none, which is true, or the results reach `budget`.
    fn convert(&mut self, records: &mut Records, map: &Map<T>, budget: usize) -> bool {
        while self.size < budget {
            let Some(record) = records.pop_front() else { return true };
            if let Some(page) = record.and_then(|record| record.page()).transpose() {
                self.size += RESULT_OVERHEAD + page.as_ref().map_or(0, |page| page.text().len());
                self.items.push_back(map(page));
            }
        }
        false
    }
}

/// In the order of the archive: `ready`, `batches`, `splitter`, `segments`, `uncut`, `reads`.
pub(super) struct Parallel<T> {
    ready: VecDeque<T>,
    batches: VecDeque<Batch<T>>,
    splitter: Splitter,
    segments: VecDeque<Segment<T>>,
    uncut: Vec<u8>,
    uncut_offset: u64,
    /// An empty read is the end.
    reads: Receiver<io::Result<Vec<u8>>>,
    source: SourceState,
    pool: Pool,
    map: Map<T>,
    most_jobs: usize,
    segment_size: usize,
}

enum SourceState {
    Open,
    Ended(Option<io::Error>),
}

impl<T: Send + 'static> Parallel<T> {
    /// `splitter` has been given the source's bytes up to `offset`.
    pub(super) fn new(
        source: impl Read + Send + 'static,
        (splitter, offset): (Splitter, u64),
        (pool, threads): (Pool, usize),
        map: Map<T>,
    ) -> Self {
        let (reads, source) = read_ahead(source, &pool);
        let most_jobs = threads.saturating_mul(2).saturating_add(2);
        Self {
            ready: VecDeque::new(),
            batches: VecDeque::new(),
            splitter,
            segments: VecDeque::new(),
            uncut: Vec::new(),
            uncut_offset: offset,
            reads,
            source,
            pool,
            map,
            most_jobs,
            segment_size: (PACKED_AHEAD / most_jobs).max(SMALLEST_SEGMENT),
        }
    }

    /// Cuts segments while there is input and room.
    fn cut_segments(&mut self) {
        let waiting = |segments: &VecDeque<Segment<T>>| -> usize {
            segments.iter().map(|segment| segment.bytes.len()).sum()
        };
        while self.segments.len() < self.most_jobs && waiting(&self.segments) < MOST_WAITING {
            if let Some(end) = self.segment_end() {
                self.cut(end);
                continue;
            }
            match self.reads.try_recv() {
                Ok(Ok(bytes)) if !bytes.is_empty() => self.uncut.extend_from_slice(&bytes),
                Ok(ended) => self.source = SourceState::Ended(ended.err()),
                Err(_) => return,
            }
        }
    }

    fn segment_end(&self) -> Option<usize> {
        let size = self.uncut.len();
        let is_complete = matches!(self.source, SourceState::Ended(_));
        let Some(magic) = self.splitter.member_magic() else { return (size > 0).then_some(size) };
        // A gzip body that its record stores as it is has the magic too.
        let may_start_record = |&start: &usize| {
            let probe = &self.uncut[start..size.min(start + PROBE_SIZE)];
            let fork = self.splitter.fork(0, probe);
            fork.is_some_and(|mut fork| fork.opens_with_record() != Some(false))
        };
        let from = self.segment_size.min(size);
        let mut starts = memmem::find_iter(&self.uncut[from..], magic).map(|at| from + at);
        let end =
            starts.by_ref().take(MOST_PROBES).find(may_start_record).or_else(|| starts.next());
        end.or((size > from + LONGEST_MEMBER || is_complete && size > 0).then_some(size))
    }

    fn cut(&mut self, end: usize) {
        let bytes = Arc::from(&self.uncut[..end]);
        self.uncut.drain(..end);
        let magic = self.splitter.member_magic().filter(|magic| <[u8]>::starts_with(&bytes, magic));
        let fork = magic.and_then(|_| self.splitter.fork(self.uncut_offset, &bytes)).map(|fork| {
            let (map, budget) = (Arc::clone(&self.map), self.budget());
            self.pool.run(move || read_segment(fork, &map, budget))
        });
        self.segments.push_back(Segment { bytes, dictionary: self.splitter.dictionary(), fork });
        self.uncut_offset += end as u64;
    }

    /// Moves the splitter on, if there is room for what it finds. `NeedsInput` is any wait.
    fn split(&mut self) -> SplitProgress {
        let waiting: usize = self.batches.iter().map(|batch| batch.size).sum();
        if self.batches.len() >= self.most_jobs || waiting >= MOST_WAITING {
            return SplitProgress::NeedsInput;
        }
        let mut progress = SplitProgress::Going;
        let mut steps = 0..self.segment_size / RESULT_OVERHEAD;
        while progress == SplitProgress::Going
            && weight(self.splitter.found()) < self.segment_size
            && steps.next().is_some()
        {
            progress = self.splitter.step();
        }
        let records = std::mem::take(self.splitter.found());
        if !records.is_empty() {
            self.batches.push_back(self.batch(records));
            return SplitProgress::Going;
        }
        if progress == SplitProgress::NeedsInput && self.feed() {
            SplitProgress::Going
        } else {
            progress
        }
    }

    /// Gives the splitter its next input, or the results of a fork in its place.
    fn feed(&mut self) -> bool {
        let Some(segment) = self.segments.front() else {
            if let SourceState::Ended(error) = &mut self.source
                && self.uncut.is_empty()
            {
                self.splitter.end(error.take());
                return true;
            }
            // What has arrived must not wait for a source that pauses.
            let is_idle = self.batches.is_empty() && !self.uncut.is_empty();
            if is_idle {
                self.splitter.push(&self.uncut);
                self.uncut_offset += self.uncut.len() as u64;
                self.uncut.clear();
            }
            return is_idle;
        };
        let fits = self.splitter.is_at_rest() && self.splitter.dictionary() == segment.dictionary;
        match segment.fork.as_ref().filter(|_| fits).map(Pending::take) {
            Some(None) => return false,
            Some(Some(Some((fork, results)))) => {
                self.splitter = fork;
                let (size, job) = (results.size, Pending::ready((results, Records::new())));
                self.batches.push_back(Batch { size, job });
            }
            Some(Some(None)) | None => self.splitter.push(&segment.bytes),
        }
        self.segments.pop_front();
        true
    }

    fn batch(&self, mut records: Records) -> Batch<T> {
        let (map, budget, size) = (Arc::clone(&self.map), self.budget(), weight(&records));
        let job = self.pool.run(move || {
            let mut results = Results::new();
            results.convert(&mut records, &map, budget);
            (results, records)
        });
        Batch { size, job }
    }

    /// Takes the results of the first batch, if it has run.
    fn collect(&mut self) -> bool {
        let Some((results, rest)) = self.batches.front().and_then(|batch| batch.job.take()) else {
            return false;
        };
        self.ready = results.items;
        self.batches.pop_front();
        if !rest.is_empty() {
            self.batches.push_front(self.batch(rest));
        }
        true
    }

    fn budget(&self) -> usize {
        self.segment_size * TEXT_PER_PACKED_BYTE
    }
}

impl<T: Send + 'static> Iterator for Parallel<T> {
    type Item = T;

    fn next(&mut self) -> Option<T> {
        while self.ready.is_empty() {
            self.cut_segments();
            let progress = self.split();
            match (self.collect(), progress) {
                (true, _) | (_, SplitProgress::Going) => {}
                (_, SplitProgress::Finished) if self.batches.is_empty() => return None,
                _ => self.pool.wait(),
            }
        }
        self.ready.pop_front()
    }
}

fn weight(records: &Records) -> usize {
    let size =
        |record: &Result<RawRecord, _>| record.as_ref().map_or(0, |record| record.block.len());
    records.iter().map(|record| RESULT_OVERHEAD + size(record)).sum()
}

/// Reads as far as the budget allows, and leaves the rest in the fork.
fn read_segment<T>(mut fork: Splitter, map: &Map<T>, budget: usize) -> Forked<T> {
    fork.opens_with_record().filter(|&opens| opens)?;
    let mut results = Results::new();
    while results.convert(fork.found(), map, budget)
        && fork.held() < budget
        && fork.step() == SplitProgress::Going
    {}
    Some((fork, results))
}

/// The source has a thread of its own, so that results flow while it pauses.
fn read_ahead(
    mut source: impl Read + Send + 'static,
    pool: &Pool,
) -> (Receiver<io::Result<Vec<u8>>>, SourceState) {
    let (sender, reads) = mpsc::sync_channel(READS_AHEAD);
    let bell = pool.bell();
    let started = thread::Builder::new().spawn(move || {
        let mut buffer = vec![0; READ_SIZE];
        loop {
            let read = std::panic::AssertUnwindSafe(|| read_some(&mut source, &mut buffer));
            let read = std::panic::catch_unwind(read)
                .unwrap_or_else(|_| Err(io::Error::other("the source panicked")));
            let is_last = !matches!(read, Ok(1..));
            let is_unwanted = sender.send(read.map(|count| buffer[..count].to_vec())).is_err();
            bell.ring();
            if is_last || is_unwanted {
                return;
            }
        }
    });
    (reads, started.map_or_else(|error| SourceState::Ended(Some(error)), |_| SourceState::Open))
}
