//! From the bytes of an archive to its records, with no I/O.

use std::borrow::Cow;
use std::collections::VecDeque;
use std::io;
use std::sync::Arc;

use super::framer::Framer;
use super::head::ArchiveDialect;
use super::members::{Event, Members, Packing};
use super::record::RecordSettings;
use super::{RawRecord, RecordError};
use crate::container::ContainerError;

/// How many line ends may stand before the record that a member starts with.
const MOST_LEADING: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum SplitProgress {
    Going,
    NeedsInput,
    Finished,
}

/// What the framer is to be told, once it has worked off what it was told before.
enum Order {
    Push { is_verified: bool },
    Close,
    Restart(u64),
    Interrupt(ContainerError),
}

pub(super) struct Splitter {
    members: Members,
    framer: Framer,
    orders: VecDeque<Order>,
    is_framer_busy: bool,
    /// Unpacked bytes that the framer has not been given.
    unpacked: Vec<u8>,
    /// The offset of the current member, until its first bytes show whether it starts a run.
    undecided: Option<u64>,
    /// Whether the first member with anything in it started with a record.
    opened: Option<bool>,
    /// Why the source gave no more.
    source_error: Option<io::Error>,
    is_finished: bool,
}

impl Splitter {
    pub(super) fn new(settings: Arc<RecordSettings>) -> Self {
        Self::with_members(Members::default(), settings)
    }

    fn with_members(members: Members, settings: Arc<RecordSettings>) -> Self {
        Self {
            members,
            framer: Framer::new(settings),
            orders: VecDeque::new(),
            is_framer_busy: false,
            unpacked: Vec::new(),
            undecided: None,
            opened: None,
            source_error: None,
            is_finished: false,
        }
    }

    pub(super) fn settings(&mut self) -> &mut RecordSettings {
        Arc::make_mut(&mut self.framer.settings)
    }

    /// What has been found and not yet taken.
    pub(super) fn found(&mut self) -> &mut VecDeque<Result<RawRecord, RecordError>> {
        &mut self.framer.found
    }

    /// How much of an unfinished record is held.
    pub(super) fn held(&self) -> usize {
        self.framer.held().len()
    }

    pub(super) fn push<'a>(&mut self, bytes: impl Into<Cow<'a, [u8]>>) {
        self.members.push(bytes.into());
    }

    /// The source has ended, or failed.
    pub(super) fn end(&mut self, error: Option<io::Error>) {
        match error {
            Some(error) => self.source_error = Some(error),
            None => self.members.end(),
        }
    }

    /// Does a bounded amount of work.
    pub(super) fn step(&mut self) -> SplitProgress {
        if self.is_framer_busy || !self.orders.is_empty() {
            self.direct_framer();
            return SplitProgress::Going;
        }
        if self.is_finished {
            return SplitProgress::Finished;
        }
        let event = self.members.step(&mut self.unpacked);
        self.framer.is_packed = self.members.is_packed();
        match event {
            Event::Going => self.hand_on(false, false),
            Event::Started(offset) => self.undecided = Some(offset),
            Event::Verified => self.hand_on(true, true),
            Event::Failed(error) => {
                self.hand_on(true, false);
                // A member that gave nothing is blamed by itself, and not with the record before.
                if let Some(offset) = self.undecided.take() {
                    self.opened.get_or_insert(false);
                    if !self.framer.is_after_damage() {
                        self.orders.extend([Order::Close, Order::Restart(offset)]);
                    }
                }
                self.orders.push_back(Order::Interrupt(error));
            }
            Event::NeedsInput => {
                let Some(error) = self.source_error.take() else {
                    return SplitProgress::NeedsInput;
                };
                self.orders.push_back(Order::Interrupt(error.into()));
                self.is_finished = true;
            }
            Event::Finished => {
                self.orders.push_back(Order::Close);
                self.is_finished = true;
            }
        }
        SplitProgress::Going
    }

    fn hand_on(&mut self, ends_member: bool, is_verified: bool) {
        if let Some(offset) = self.undecided {
            if self.unpacked.is_empty() {
                return;
            }
            let Some(starts_record) = self.starts_record(ends_member) else { return };
            if starts_record || self.framer.is_between_records() {
                self.orders.extend([Order::Close, Order::Restart(offset)]);
            }
            self.opened.get_or_insert(starts_record);
            self.undecided = None;
        }
        self.orders.push_back(Order::Push { is_verified });
    }

    fn direct_framer(&mut self) {
        if !self.is_framer_busy {
            match self.orders.pop_front() {
                Some(Order::Push { is_verified }) => {
                    self.framer.push(&mut self.unpacked, is_verified)
                }
                Some(Order::Close) => self.framer.close(),
                Some(Order::Restart(offset)) => self.framer.restart(offset),
                Some(Order::Interrupt(error)) => self.framer.interrupt(error),
                None => {}
            }
        }
        self.is_framer_busy = !self.framer.work();
    }

    fn starts_record(&self, last: bool) -> Option<bool> {
        let leading = self.unpacked.iter().take(MOST_LEADING).take_while(|b| b"\r\n".contains(b));
        ArchiveDialect::of(&self.unpacked[leading.count()..], last).map(|dialect| dialect.is_some())
    }
}

/// Reading ahead. Since a member that starts with a record starts a run, nothing before it bears on
/// how it is read, and another splitter can start there.
impl Splitter {
    /// How the archive is packed, once a member has shown that.
    pub(super) fn packing(&self) -> Option<Packing> {
        self.members.packing().filter(|_| self.opened.is_some())
    }

    /// A splitter for an archive from the member at `offset` on.
    pub(super) fn at(offset: u64, packing: &Packing, settings: Arc<RecordSettings>) -> Self {
        Self::with_members(Members::at(offset, packing), settings)
    }

    /// Reads until it can tell whether its first member starts with a record.
    pub(super) fn opens_with_record(&mut self) -> Option<bool> {
        while self.opened.is_none() && self.step() == SplitProgress::Going {}
        self.opened
    }

    /// Whether a splitter that needs input has come to the end of a member, and holds nothing.
    pub(super) fn is_at_rest(&self) -> bool {
        self.members.is_at_rest() && self.framer.is_between_records()
    }
}
