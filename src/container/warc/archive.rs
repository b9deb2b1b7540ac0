//! The entries: records, pages, and pages on many threads.

use std::fmt;
use std::io::Read;
use std::iter::FusedIterator;
use std::sync::Arc;

use super::record::RecordSettings;
use super::splitter::{SplitProgress, Splitter};
use super::{Page, RawRecord, RecordError, parallel};
use crate::Options;
use crate::container::step::read_some;

const READ_SIZE: usize = 64 << 10;

/// A web archive that is being read. As an iterator it gives the records that may hold a page.
///
/// It holds one record at a time, and buffers its source. It is `Send` if the source is.
pub struct Archive<R> {
    source: R,
    splitter: Splitter,
    buffer: Vec<u8>,
    received: u64,
}

impl<R: Read> Archive<R> {
    /// Reads nothing yet. The `options` apply to each page, with its record's URL for a hint, and
    /// its `Content-Type` unless they have one.
    pub fn new(source: R, options: &Options) -> Self {
        let settings = RecordSettings {
            options: options.clone(),
            path: "-".into(),
            max_record: 64 << 20,
            visible_text: false,
            check: false,
        };
        let splitter = Splitter::new(Arc::new(settings));
        Self { source, splitter, buffer: vec![0; READ_SIZE], received: 0 }
    }

    /// Sets the name that pages and errors bear. The default is `-`.
    #[must_use]
    pub fn path(mut self, name: impl AsRef<str>) -> Self {
        self.splitter.settings().path = name.as_ref().into();
        self
    }

    /// Sets the most bytes in a record, and in its body once that is unpacked. A larger one is an
    /// error, and is never held. The default is 64 MiB.
    #[must_use]
    pub fn max_record(mut self, bytes: u64) -> Self {
        self.splitter.settings().max_record = bytes;
        self
    }

    /// Gives each page's visible text, as [`Options::text`] does. Off by default.
    #[must_use]
    pub fn visible_text(mut self, visible_text: bool) -> Self {
        self.splitter.settings().visible_text = visible_text;
        self
    }

    /// Puts the gate on each page's text, for [`Page::assessment`]. Off by default.
    #[must_use]
    pub fn check(mut self, check: bool) -> Self {
        self.splitter.settings().check = check;
        self
    }

    /// Each page or error in turn. All the work is done on the calling thread.
    pub fn pages(self) -> Pages<R> {
        Pages(self)
    }

    /// What `map` makes of each item of [`pages`](Self::pages), in the same order, with the work
    /// spread over `threads`. With fewer than two, it is all done on the calling thread.
    ///
    /// `map` runs on those threads and ahead of the iterator, and may also be shown a page that is
    /// then dropped, so it should have no side effects. The source is read there too. Once the
    /// iterator is dropped, the threads end after a few more reads.
    ///
    /// ```no_run
    /// let file = std::fs::File::open("crawl.warc.gz")?;
    /// let archive = unbake::warc::Archive::new(file, &unbake::Options::new()).visible_text(true);
    /// let threads = std::thread::available_parallelism()?.get();
    /// let count_words = |page: unbake::warc::Page| page.text().split_whitespace().count();
    /// let words: usize = archive.map_pages(threads, move |page| page.map_or(0, count_words)).sum();
    /// # Ok::<(), std::io::Error>(())
    /// ```
    pub fn map_pages<T, F>(self, threads: usize, map: F) -> MapPages<T>
    where
        R: Send + 'static,
        T: Send + 'static,
        F: Fn(Result<Page, RecordError>) -> T + Send + Sync + 'static,
    {
        MapPages(match threads {
            ..=1 => Box::new(self.pages().map(map)),
            _ => {
                let progress = (self.splitter, self.received);
                Box::new(parallel::map_pages(self.source, progress, threads, map))
            }
        })
    }
}

impl<R: Read> Iterator for Archive<R> {
    type Item = Result<RawRecord, RecordError>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.splitter.found().is_empty() {
            match self.splitter.step() {
                SplitProgress::Going => {}
                SplitProgress::Finished => break,
                SplitProgress::NeedsInput => match read_some(&mut self.source, &mut self.buffer) {
                    Ok(count @ 1..) => {
                        self.splitter.push(&self.buffer[..count]);
                        self.received += count as u64;
                    }
                    ended => self.splitter.end(ended.err()),
                },
            }
        }
        self.splitter.found().pop_front()
    }
}

impl<R: Read> FusedIterator for Archive<R> {}

impl<R> fmt::Debug for Archive<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Archive").finish_non_exhaustive()
    }
}

/// The iterator of [`Archive::pages`].
#[derive(Debug)]
#[must_use]
pub struct Pages<R>(Archive<R>);

impl<R: Read> Iterator for Pages<R> {
    type Item = Result<Page, RecordError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.0.find_map(|record| record.and_then(|record| record.page()).transpose())
    }
}

impl<R: Read> FusedIterator for Pages<R> {}

/// The iterator of [`Archive::map_pages`].
#[must_use]
pub struct MapPages<T>(Box<dyn Iterator<Item = T> + Send>);

impl<T> Iterator for MapPages<T> {
    type Item = T;

    fn next(&mut self) -> Option<T> {
        self.0.next()
    }
}

impl<T> fmt::Debug for MapPages<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("MapPages").finish_non_exhaustive()
    }
}
