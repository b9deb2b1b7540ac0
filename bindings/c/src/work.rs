//! One task on one input: which entry of the library does it, and which calls it takes when.

#![forbid(unsafe_code)]

use std::borrow::Cow;
use std::ffi::{CStr, c_int};
use std::mem;

use unbake::{Assessment, Detection, Detector, Gate, Options, Report, Transcoder, Warning};

use crate::failure::{Failure, Status};

#[derive(Clone, Copy)]
enum Task {
    Decode,
    Detect,
    Text,
    Repair,
    Check,
}

/// In the order of their numbers in `unbake_task`.
const TASKS: [Task; 5] = [Task::Decode, Task::Detect, Task::Text, Task::Repair, Task::Check];

enum State {
    Unfed(Box<Options>),
    Transcoding(Box<Transcoder>),
    Detecting(Box<Detector>),
    Checking(Box<Gate>),
    Checked(Assessment),
}

pub struct Work {
    task: Task,
    state: State,
    has_ended: bool,
}

impl Work {
    pub fn new(task: c_int) -> Option<Self> {
        let task = *TASKS.get(usize::try_from(task).ok()?)?;
        Some(Self { task, state: State::Unfed(Box::default()), has_ended: false })
    }

    pub fn gives_text(&self) -> bool {
        !matches!(self.task, Task::Detect | Task::Check)
    }

    pub fn set(&mut self, name: &str, value: &CStr) -> Result<(), Failure> {
        let State::Unfed(options) = &mut self.state else {
            return Err(Failure::misuse(format!("the option {name:?} was set after a feed")));
        };
        let earlier = mem::take(&mut **options);
        // A header, a URL or a file's name may hold any bytes, and only its ASCII matters.
        **options = match (name, value.to_string_lossy()) {
            ("replacement", Cow::Owned(_)) => {
                return Err(Failure::new(Status::BadOption, "the replacement is not UTF-8"));
            }
            ("path", path) => earlier.path(&*path),
            (_, value) => {
                earlier.set(name, &value).map_err(|error| Failure::new(Status::BadOption, error))?
            }
        };
        Ok(())
    }

    pub fn feed(&mut self, input: &[u8], last: bool, text: &mut String) -> Result<(), Failure> {
        if mem::replace(&mut self.has_ended, last) {
            return Err(Failure::misuse("the job was fed after its last feed"));
        }
        if let State::Unfed(options) = &self.state {
            self.state = match self.task {
                Task::Decode => State::Transcoding(options.transcoder().into()),
                Task::Detect => State::Detecting(options.detector().into()),
                Task::Text => State::Transcoding(options.text_transcoder().into()),
                Task::Repair => State::Transcoding(options.repair_transcoder().into()),
                Task::Check => State::Checking(Gate::new(options).into()),
            };
        }
        match &mut self.state {
            State::Transcoding(transcoder) => transcoder.feed(input, last, text)?,
            State::Detecting(detector) => detector.feed(input, last),
            State::Checking(gate) if last => {
                // `finish` consumes the gate, so a blank one takes its place for a moment.
                let mut gate = mem::replace(&mut **gate, Gate::new(&Options::new()));
                gate.push(input);
                self.state = State::Checked(gate.finish());
            }
            State::Checking(gate) => gate.push(input),
            State::Unfed(_) | State::Checked(_) => {}
        }
        Ok(())
    }

    pub fn report(&self) -> Option<Report> {
        let State::Transcoding(transcoder) = &self.state else { return None };
        Some(transcoder.report())
    }

    pub fn detection(&self) -> Option<Detection> {
        match &self.state {
            State::Detecting(detector) => Some(detector.detection()),
            _ => Some(self.report()?.detection().clone()),
        }
    }

    pub fn assessment(&self) -> Option<&Assessment> {
        let State::Checked(assessment) = &self.state else { return None };
        Some(assessment)
    }

    pub fn warnings(&self) -> Option<Vec<Warning>> {
        match self.report() {
            Some(report) => Some(report.warnings()),
            None => Some(self.detection()?.warnings()),
        }
    }

    pub fn json(&self) -> Option<String> {
        match &self.state {
            State::Transcoding(transcoder) => serde_json::to_string(&transcoder.report()).ok(),
            State::Detecting(detector) => serde_json::to_string(&detector.detection()).ok(),
            State::Checked(assessment) => serde_json::to_string(assessment).ok(),
            State::Unfed(_) | State::Checking(_) => None,
        }
    }
}
