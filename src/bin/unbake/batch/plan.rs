//! Decides what to work on, and finds outputs that would destroy something, before any is written.

use std::collections::HashSet;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::selection::Selection;
use super::walk::walk;
use crate::args::{Destination, Settings};
use crate::entry::{Entry, Kind};
use crate::messages::path_name;
use crate::os::{self, Standard, access, is_dash};
use crate::outcome::Failure;

pub struct Plan {
    /// Created under `--out-dir` before the files that go in them.
    pub folders: Vec<Entry>,
    pub files: Vec<Entry>,
    pub walked: bool,
}

impl Plan {
    pub fn new(settings: &Settings) -> Result<Self, Failure> {
        let named_files = settings.inputs.iter().filter(|path| !is_dash(path));
        let named: HashSet<_> = named_files.map(|path| os::resolve(path)).collect();
        let left_out = Arc::new(left_out_of_walks(settings, &named)?);
        let mut plan = Self { folders: Vec::new(), files: Vec::new(), walked: false };
        let selection = Selection::new(settings);
        let mut seen = HashSet::new();
        for path in &settings.inputs {
            // Under `--from`, converting a file twice would garble it.
            let is_repeat = match settings.destination {
                Destination::InPlace => !seen.insert(os::resolve(path)),
                Destination::Folder(_) => !seen.insert(path.clone()),
                Destination::Stdout | Destination::File(_) => false,
            };
            if !is_repeat {
                plan.add(path, settings, &selection, &left_out);
            }
        }
        if let Destination::Folder(out_dir) = &settings.destination {
            plan.refuse_shared_outputs(out_dir);
            plan.refuse_outputs_among_inputs(out_dir, &named);
        }
        Ok(plan)
    }

    fn add(
        &mut self,
        path: &Path,
        settings: &Settings,
        selection: &Selection,
        left_out: &Arc<HashSet<PathBuf>>,
    ) {
        let has_one_output =
            settings.streams_to_stdout() || matches!(settings.destination, Destination::File(_));
        if is_dash(path) {
            self.files.push(Entry::named(path, Kind::Page));
        } else if !path.is_dir() {
            self.files.push(Entry::named(path, selection.of_named(path)));
        } else if has_one_output {
            let message = "this is a folder; convert it with --in-place or --out-dir";
            self.files.push(Entry::named(path, Kind::Failed(message.into())));
        } else {
            let mut entries = walk(path, left_out, selection.clone());
            self.folders.extend(entries.extract_if(.., |entry| entry.kind == Kind::Folder));
            match self.files.is_empty() {
                true => self.files = entries,
                false => self.files.append(&mut entries),
            }
            self.walked = true;
        }
    }

    /// Neither input has the better right to the name, so neither is written.
    fn refuse_shared_outputs(&mut self, out_dir: &Path) {
        let written = self.files.iter().enumerate().filter(|(_, entry)| entry.kind.is_file());
        let mut names = Vec::from_iter(
            written.map(|(index, entry)| (os::folded_case(entry.output_name()), index)),
        );
        names.sort_unstable();
        let mut refusals = Vec::new();
        for pair in names.windows(2).filter(|pair| pair[0].0 == pair[1].0) {
            let output = path_name(&out_dir.join(self.files[pair[0].1].output_name()));
            for (own, other) in [(pair[0].1, pair[1].1), (pair[1].1, pair[0].1)] {
                let other = path_name(&self.files[other].path);
                refusals.push((own, format!("{other} maps to the same output, {output}")));
            }
        }
        for (index, message) in refusals {
            self.files[index].kind = Kind::Failed(message.into());
        }
    }

    /// That would be `--in-place` without its safeguards.
    fn refuse_outputs_among_inputs(&mut self, out_dir: &Path, named: &HashSet<PathBuf>) {
        let real_out_dir = os::resolve(out_dir);
        for entry in self.files.iter_mut().filter(|entry| entry.kind.is_file()) {
            let output = out_dir.join(entry.output_name());
            // What does not exist yet is no input.
            let Ok(real) = output.canonicalize() else { continue };
            let mut enclosing = real.ancestors().take_while(|&path| path != real_out_dir);
            if enclosing.any(|path| named.contains(path)) {
                let message =
                    format!("its output, {}, is an input; see --in-place", path_name(&output));
                entry.kind = Kind::Failed(message.into());
            }
        }
    }
}

/// The run's own outputs and, in place, the inputs that get their turn by being named.
fn left_out_of_walks(
    settings: &Settings,
    named: &HashSet<PathBuf>,
) -> Result<HashSet<PathBuf>, Failure> {
    let mut left_out = HashSet::new();
    match &settings.destination {
        Destination::InPlace => left_out.clone_from(named),
        Destination::Folder(out_dir) if named.contains(&os::resolve(out_dir)) => {
            return Err(Failure::error(
                "--out-dir names an input; to convert it there, use --in-place",
            ));
        }
        Destination::Folder(path) | Destination::File(path) => left_out.extend([os::resolve(path)]),
        Destination::Stdout => {}
    }
    if let Some(report) = settings.report.as_deref().filter(|path| !is_dash(path)) {
        let real = os::resolve(report);
        let is_stdin = settings.reads_stdin() && Standard::Input.is_at(report);
        let is_stream = report.exists() && !report.is_file();
        let is_input = is_stdin || named.contains(&real);
        if !is_stream && (is_input || is_precious(report) || !left_out.insert(real)) {
            let name = path_name(report);
            return Err(Failure::error(format!(
                "--report would overwrite {name}; it replaces only an earlier report"
            )));
        }
    }
    Ok(left_out)
}

/// Whether writing a report to `path` would lose something. In `--report *.txt` the first file was
/// meant as an input, and a file with other names may be an input under one of them.
fn is_precious(path: &Path) -> bool {
    const OPENING: &[u8] = b"{\"path\":";
    // A standard stream is appended to.
    let is_stream = Standard::Output.is_at(path) || Standard::Error.is_at(path);
    let Some(file) = path.metadata().ok().filter(|it| it.len() > 0 && !is_stream) else {
        return false;
    };
    let mut start = Vec::new();
    let read =
        File::open(path).and_then(|it| it.take(OPENING.len() as u64).read_to_end(&mut start));
    read.is_err() || !OPENING.starts_with(&start) || access::has_other_names(path, &file)
}
