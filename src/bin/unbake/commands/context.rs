//! What every subcommand is given.

use std::path::Path;
use std::sync::atomic::AtomicBool;

use unbake::mime::Goal;

use crate::args::{Settings, Task, Tool};
use crate::evidence::Evidence;
use crate::input::{self, Input};
use crate::messages::Progress;
use crate::outcome::Failure;
use crate::output::{Backups, Manner};

/// What the entries of one run share.
pub struct Context<'a> {
    pub settings: &'a Settings,
    pub progress: &'a Progress,
    pub has_many_inputs: bool,
    pub syncs_together: bool,
    pub backups: Option<Backups>,
    pub evidence: Evidence<'a>,
    /// Inputs that follow one another on standard output get one BOM between them.
    pub stdout_has_bom: AtomicBool,
}

impl Context<'_> {
    pub fn open(&self, path: &Path) -> Result<Input, Failure> {
        let settings = self.settings;
        let goal = match settings.task {
            Task::Convert => Goal::Convert,
            Task::Check => Goal::Check,
            Task::Text | Task::Detect | Task::Guess => Goal::Text,
        };
        // iconv and nkf take no input apart.
        let goal = (settings.habits.tool == Tool::Unbake).then_some(goal);
        let source = input::source(path, self.progress)?;
        Input::open(source, settings.decision.http, goal, |reply| match settings.task {
            Task::Convert | Task::Text => settings.conversion_options(path, reply),
            _ => settings.decision_options(path, reply),
        })
    }

    /// How to write a file, which may be made from an `original` elsewhere.
    pub fn manner<'b>(&'b self, original: Option<&'b Path>) -> Manner<'b> {
        Manner {
            original,
            backups: self.backups.as_ref(),
            keeps_time: self.settings.keeps_time,
            may_wait: self.syncs_together,
            dry_run: self.settings.dry_run,
        }
    }

    pub fn wants_json(&self) -> bool {
        self.settings.json || self.settings.report.is_some()
    }
}
