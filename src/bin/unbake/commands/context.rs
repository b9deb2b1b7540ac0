//! What every subcommand is given.

use std::path::Path;
use std::sync::atomic::AtomicBool;

use crate::args::Settings;
use crate::input::Input;
use crate::messages::Progress;
use crate::outcome::Failure;
use crate::output::Manner;

/// What the entries of one run share.
pub struct Context<'a> {
    pub settings: &'a Settings,
    pub progress: &'a Progress,
    pub has_many_inputs: bool,
    syncs_together: bool,
    /// Inputs that follow one another on standard output get one BOM between them.
    pub stdout_has_bom: AtomicBool,
}

impl<'a> Context<'a> {
    pub fn new(
        settings: &'a Settings,
        progress: &'a Progress,
        has_many_inputs: bool,
        syncs_together: bool,
    ) -> Self {
        Self {
            settings,
            progress,
            has_many_inputs,
            syncs_together,
            stdout_has_bom: AtomicBool::new(false),
        }
    }

    pub fn open(&self, path: &Path) -> Result<Input, Failure> {
        Input::open(path, self.settings.decision.http, self.progress)
    }

    /// How to write a file, which may be made from an `original` elsewhere.
    pub fn manner<'b>(&'b self, original: Option<&'b Path>) -> Manner<'b> {
        Manner {
            original,
            backup_suffix: self.settings.backup.as_deref(),
            keeps_time: self.settings.keeps_time,
            may_wait: self.syncs_together,
            dry_run: self.settings.dry_run,
        }
    }

    pub fn wants_json(&self) -> bool {
        self.settings.json || self.settings.report.is_some()
    }
}
