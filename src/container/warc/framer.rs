//! Cuts unpacked bytes into records, and finds the next one where a length lies.
//!
//! The bytes come in runs. A run is the whole archive, or starts with each gzip member or zstd
//! frame that starts with a record. No record reaches from one run into the next.

use std::collections::VecDeque;
use std::sync::Arc;

use super::head::{ArchiveDialect, NextHead, RecordHead};
use super::payload::Payload;
use super::record::RecordSettings;
use super::{RawRecord, RecordError};
use crate::container::fields::head_end;
use crate::container::signature::{self, Format};
use crate::container::{ContainerError, ContainerErrorKind};

/// How many bytes a record's length may be off by.
const SLACK: usize = 64;
/// A longer block is held only if its start says that it may be a page.
const HELD_UNSEEN: u64 = 1 << 20;
/// How much of such a block is looked at.
const BLOCK_SAMPLE: usize = 64 << 10;
/// How much of a refused block may be held, to see whether the records in it are its own bytes.
const HELD_IN_DOUBT: u64 = 16 << 20;
const MOST_MOVES: usize = 1024;

/// What follows the bytes that are held.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Edge {
    Open,
    /// A checksum has vouched for them, and the run may or may not go on.
    Verified,
    Closed,
}

enum FramerState {
    Between,
    /// At the start of a long block, which is yet to be looked at.
    Sampling(Block),
    Holding(Block),
    /// Dropping a block that nobody wants, but for its last bytes.
    Passing {
        block: Block,
        is_trusted: bool,
    },
    /// Looking for the next record. After damage, more damage is not news.
    Lost {
        is_after_damage: bool,
    },
}

/// The block that the held bytes start with.
struct Block {
    /// Of its record.
    offset: u64,
    head: RecordHead,
    /// How much of its stated length has not been dropped.
    left: u64,
    is_wanted: bool,
    is_refused: bool,
}

pub(super) struct Framer {
    pub(super) settings: Arc<RecordSettings>,
    pub(super) found: VecDeque<Result<RawRecord, RecordError>>,
    /// A record in a packed archive is not given out before the checksum that follows it.
    pub(super) is_packed: bool,
    buffer: Vec<u8>,
    start: usize,
    /// The offset of the first byte that is held, and that of the run.
    offset: u64,
    run_offset: u64,
    edge: Edge,
    state: FramerState,
    dialect: ArchiveDialect,
}

impl Framer {
    pub(super) fn new(settings: Arc<RecordSettings>) -> Self {
        Self {
            settings,
            found: VecDeque::new(),
            is_packed: false,
            buffer: Vec::new(),
            start: 0,
            offset: 0,
            run_offset: 0,
            edge: Edge::Open,
            state: FramerState::Between,
            dialect: ArchiveDialect::default(),
        }
    }

    pub(super) fn held(&self) -> &[u8] {
        &self.buffer[self.start..]
    }

    pub(super) fn is_between_records(&self) -> bool {
        matches!(self.state, FramerState::Between) && self.held().is_empty()
    }

    pub(super) fn is_after_damage(&self) -> bool {
        matches!(self.state, FramerState::Lost { is_after_damage: true })
    }

    /// Takes all of `bytes`, and leaves room there for the next.
    pub(super) fn push(&mut self, bytes: &mut Vec<u8>, is_verified: bool) {
        if self.start >= self.buffer.len() / 2 {
            self.buffer.drain(..std::mem::take(&mut self.start));
        }
        // A step unpacks as much as it has room for, so it is never left a large buffer.
        match self.buffer.is_empty() && self.buffer.capacity() as u64 <= HELD_UNSEEN {
            true => std::mem::swap(&mut self.buffer, bytes),
            false => self.buffer.append(bytes),
        }
        self.edge = if is_verified { Edge::Verified } else { Edge::Open };
    }

    /// Ends the run.
    pub(super) fn close(&mut self) {
        self.edge = Edge::Closed;
    }

    /// Starts a run at `offset`, once the one before has been closed and worked off.
    pub(super) fn restart(&mut self, offset: u64) {
        self.consume(self.held().len());
        (self.state, self.edge) = (FramerState::Between, Edge::Open);
        (self.offset, self.run_offset) = (offset, offset);
    }

    /// The bytes break off here for a reason that lies outside them.
    pub(super) fn interrupt(&mut self, error: ContainerError) {
        match std::mem::replace(&mut self.state, FramerState::Lost { is_after_damage: true }) {
            FramerState::Lost { is_after_damage: true }
                if error.kind() != ContainerErrorKind::Io => {}
            FramerState::Between | FramerState::Lost { .. } => self.report(self.offset, error),
            FramerState::Sampling(block)
            | FramerState::Holding(block)
            | FramerState::Passing { block, .. } => {
                let offset = block.offset;
                if error.kind() == ContainerErrorKind::CutShort {
                    self.salvage(block);
                }
                self.report(offset, error);
            }
        }
        self.consume(self.held().len());
    }

    /// Finds what it can in the bytes that are held. False if it stopped early, as it does so that
    /// a long block that turns out to be millions of records is not all found at once.
    pub(super) fn work(&mut self) -> bool {
        for _ in 0..MOST_MOVES {
            let next = match std::mem::replace(&mut self.state, FramerState::Between) {
                FramerState::Between => self.read_head(),
                FramerState::Sampling(block) => self.sample(block),
                FramerState::Holding(block) => self.hold(block),
                FramerState::Passing { block, is_trusted } => self.pass(block, is_trusted),
                FramerState::Lost { is_after_damage } => self.search(is_after_damage),
            };
            match next {
                Next::Go(state) => self.state = state,
                Next::Wait(state) => {
                    self.state = state;
                    return true;
                }
            }
        }
        false
    }

    fn read_head(&mut self) -> Next {
        self.consume(self.held().iter().take_while(|byte| b"\r\n\0".contains(byte)).count());
        let (held, last) = (self.held(), self.edge == Edge::Closed);
        let parsed = match ArchiveDialect::of(held, false) {
            _ if held.is_empty() => return Next::Wait(FramerState::Between),
            Some(Some(dialect)) => RecordHead::parse(dialect, held).map(|head| (dialect, head)),
            None if !last || b"WARC/".starts_with(&held[..held.len().min(5)]) => None,
            Some(None) | None => return self.lose(self.no_record()),
        };
        match parsed {
            None if !last => Next::Wait(FramerState::Between),
            None => self.lose(ContainerError::cut_short("the record's head is cut short")),
            Some((_, Err(cause))) => {
                let error =
                    ContainerError::damaged(format!("the record's head is damaged: {cause}"));
                self.lose(error)
            }
            Some((dialect, Ok((head, size)))) => {
                let block = Block {
                    offset: self.offset,
                    left: head.length,
                    is_wanted: head.may_hold_page() && head.length <= self.settings.max_record,
                    is_refused: head.length > self.settings.max_record,
                    head,
                };
                self.dialect = dialect;
                self.consume(size);
                let is_long = block.is_refused || block.left > HELD_UNSEEN;
                Next::Go(if is_long {
                    FramerState::Sampling(block)
                } else {
                    FramerState::Holding(block)
                })
            }
        }
    }

    fn no_record(&self) -> ContainerError {
        match (self.offset, signature::identify(self.held())) {
            (0, Some(Format::Binary(name))) => {
                ContainerError::wrong_format(format!("this is {name}, not a WARC or ARC archive"))
            }
            (0, _) => ContainerError::wrong_format("this does not start as a WARC or ARC archive"),
            _ => ContainerError::damaged("other bytes stand where a record should"),
        }
    }

    fn sample(&mut self, mut block: Block) -> Next {
        let size = block.left.min(BLOCK_SAMPLE as u64) as usize;
        if self.held().len() < size && self.edge != Edge::Closed {
            return Next::Wait(FramerState::Sampling(block));
        }
        let sample = &self.held()[..size.min(self.held().len())];
        let payload = Payload::new(&block.head, sample).ok();
        block.is_wanted &= payload.as_ref().is_none_or(Payload::may_be_page);
        if block.is_wanted {
            return Next::Go(FramerState::Holding(block));
        }
        let has_own_member = self.is_packed && block.offset == self.run_offset && block.offset > 0;
        let is_borne_out = payload.is_some_and(|payload| {
            let heads = (sample.len() - payload.body.len()) as u64;
            let is_archive =
                heads > 0 && ArchiveDialect::of(payload.body, true).flatten().is_some();
            let stated = payload.reply.and_then(|reply| reply.content_length);
            is_archive || stated == Some(block.left - heads)
        });
        if block.is_refused {
            let (length, limit) = (block.left, self.settings.max_record);
            let message = format!("the record has {length} bytes, over the limit of {limit}");
            self.report(block.offset, ContainerError::too_large(message));
        }
        Next::Go(FramerState::Passing { block, is_trusted: has_own_member || is_borne_out })
    }

    /// Going by a false length would pass over sound records, and going by what looks like a record
    /// would let a page forge one. So from such a place on, the block is held until its end tells.
    fn pass(&mut self, mut block: Block, is_trusted: bool) -> Next {
        let (held, last) = (self.held(), self.edge == Edge::Closed);
        let droppable = held.len().saturating_sub(SLACK) as u64;
        let mut dropped = block.left.saturating_sub(SLACK as u64).min(droppable) as usize;
        let mut is_in_doubt = false;
        if !is_trusted {
            // The line end before a record stays, since it is part of how one is known.
            let search = self.dialect.search(held, 0, dropped + 1, last);
            let (NextHead::Found(at) | NextHead::NotBefore(at)) = search;
            is_in_doubt = matches!(search, NextHead::Found(_));
            dropped = at.saturating_sub(1);
        }
        self.consume(dropped);
        block.left -= dropped as u64;
        if is_in_doubt && block.left > self.settings.max_record.max(HELD_IN_DOUBT) {
            Next::Go(FramerState::Lost { is_after_damage: false })
        } else if is_in_doubt || block.left <= SLACK as u64 || last {
            Next::Go(FramerState::Holding(block))
        } else {
            Next::Wait(FramerState::Passing { block, is_trusted })
        }
    }

    fn hold(&mut self, block: Block) -> Next {
        let stated = usize::try_from(block.left).unwrap_or(usize::MAX);
        let Some(end) = self.block_end(stated) else {
            return Next::Wait(FramerState::Holding(block));
        };
        if let Some(end) = end {
            self.give(block, end);
            return Next::Go(FramerState::Between);
        }
        let (offset, length) = (block.offset, block.head.length);
        let held = self.held().len();
        let hides_records =
            matches!(self.dialect.search(self.held(), 0, held, true), NextHead::Found(_));
        if block.is_refused {
            Next::Go(FramerState::Lost { is_after_damage: true })
        } else if held >= stated || hides_records {
            let message =
                format!("the record does not end after the {length} bytes that it states");
            self.report(offset, ContainerError::damaged(message));
            Next::Go(FramerState::Lost { is_after_damage: true })
        } else {
            let present = length - block.left + held as u64;
            self.salvage(block);
            let message = format!("the record is cut short: {present} of {length} bytes");
            self.report(offset, ContainerError::cut_short(message));
            Next::Go(FramerState::Lost { is_after_damage: true })
        }
    }

    /// Where a block of about the `stated` length ends, if it ends anywhere near. The outer `None`
    /// asks for more bytes.
    fn block_end(&self, stated: usize) -> Option<Option<usize>> {
        let (held, last) = (self.held(), self.edge == Edge::Closed);
        let separator = self.dialect.separator();
        let before_separator = |next: usize| held[..next].strip_suffix(separator).map(<[u8]>::len);
        if let Some(after) = held.get(stated..) {
            let gap = after.iter().take(SLACK).take_while(|byte| b"\r\n".contains(byte)).count();
            let is_separated = after.starts_with(separator);
            // One line feed, as ARC has it, proves nothing.
            let is_closed_off = is_separated && self.dialect == ArchiveDialect::Warc;
            let awaits_checksum = self.is_packed && self.edge == Edge::Open && after.len() < SLACK;
            let is_sound = match &after[gap..] {
                _ if is_closed_off && !awaits_checksum => true,
                _ if gap == SLACK => true,
                [] => (last || self.edge == Edge::Verified && gap > 0).then_some(true)?,
                next if ArchiveDialect::of(next, last)?.is_some() => true,
                _ if is_closed_off => return None,
                _ => false,
            };
            if is_sound {
                // A length that is a little too large takes in some of the separator.
                let end = before_separator(stated + gap).filter(|_| !is_separated);
                return Some(Some(end.map_or(stated, |end| end.min(stated))));
            }
        } else if !last {
            return None;
        }
        let (from, until) = (stated.saturating_sub(SLACK), stated.saturating_add(SLACK));
        match self.dialect.search(held, from, until, last) {
            // One that follows no line end has broken into this record.
            NextHead::Found(next) => Some(before_separator(next).or_else(|| {
                held[..next].ends_with(b"\n").then(|| held[..next].trim_ascii_end().len())
            })),
            NextHead::NotBefore(searched) if searched < until && !last => None,
            NextHead::NotBefore(_) if last && (from..until).contains(&held.len()) => {
                // The empty line that ends the head of a reply is no separator.
                let ends_head = held.starts_with(b"HTTP/") && head_end(held, 0) == Some(held.len());
                Some(before_separator(held.len()).filter(|_| !ends_head))
            }
            NextHead::NotBefore(_) => Some(None),
        }
    }

    fn search(&mut self, is_after_damage: bool) -> Next {
        let held = self.held();
        match self.dialect.search(held, 0, held.len(), self.edge == Edge::Closed) {
            NextHead::Found(next) => {
                self.consume(next);
                Next::Go(FramerState::Between)
            }
            NextHead::NotBefore(searched) => {
                // An ARC record is known by the line end before it.
                self.consume(searched.saturating_sub(1));
                Next::Wait(FramerState::Lost { is_after_damage })
            }
        }
    }

    /// Gives out as much of a block as there is, if that reaches the body.
    fn salvage(&mut self, mut block: Block) {
        let size = block.left.min(self.held().len() as u64);
        block.head.is_truncated |= size < block.left;
        let payload = Payload::new(&block.head, &self.held()[..size as usize]);
        block.is_wanted &= payload.is_ok_and(|payload| !b"HTTP/".starts_with(payload.body));
        self.give(block, size as usize);
    }

    fn give(&mut self, block: Block, size: usize) {
        let Block { offset, head, is_wanted, .. } = block;
        if !is_wanted {
            return self.consume(size);
        }
        let block = if size as u64 > HELD_UNSEEN {
            // The record takes the buffer, which would otherwise be copied and then stay as large.
            let rest = self.buffer.split_off(self.start + size);
            let mut block = std::mem::replace(&mut self.buffer, rest);
            block.drain(..std::mem::take(&mut self.start));
            self.offset += size as u64;
            block
        } else {
            let block = self.held()[..size].to_vec();
            self.consume(size);
            block
        };
        let settings = Arc::clone(&self.settings);
        self.found.push_back(Ok(RawRecord { settings, offset, head, block }));
    }

    /// Gives up on the record that the held bytes start with.
    fn lose(&mut self, error: ContainerError) -> Next {
        self.report(self.offset, error);
        self.consume(1);
        Next::Go(FramerState::Lost { is_after_damage: true })
    }

    fn report(&mut self, offset: u64, error: ContainerError) {
        self.found.push_back(Err(self.settings.error(offset, error)));
    }

    fn consume(&mut self, count: usize) {
        self.start += count;
        self.offset += count as u64;
    }
}

enum Next {
    Go(FramerState),
    /// Nothing more can be done with the bytes that are held.
    Wait(FramerState),
}
