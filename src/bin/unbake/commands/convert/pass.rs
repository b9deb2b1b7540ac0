//! One pass over an input, from its bytes to an output that is not yet committed.

use std::io::{self, BufRead, Read, Write};
use std::sync::atomic::Ordering;

use flate2::Crc;
use unbake::{
    Assessment, DeclarationMode, Encoding, EncodingReader, ErrorKind, ErrorMode, Gate, InputType,
    Options, Report, Source,
};

use super::imitation::{self, Imitation};
use super::original::Original;
use super::tap::Tap;
use super::target;
use crate::args::{Destination, Settings, Task, Tool};
use crate::commands::Context;
use crate::commands::pump::pump;
use crate::content::as_plain_text;
use crate::entry::Entry;
use crate::hazards::{Hazard, Search};
use crate::input::Input;
use crate::messages::{path_name, warnings};
use crate::outcome::{Failure, Outcome, Status};
use crate::output::{AtomicFile, Output};

const BOM: &[u8] = "\u{FEFF}".as_bytes();

/// All that is known of an input once it has been written out.
pub struct Conversion<'a> {
    pub original: Original<'a>,
    /// What it was converted with.
    pub options: Options,
    pub report: Report,
    /// The verdict of `--check`.
    pub assessment: Option<Assessment>,
    pub hazards: Vec<Hazard>,
    has_non_ascii: bool,
    pub has_bom: bool,
    /// Whether the output differs from the input; true if nobody needed to know.
    pub changed: bool,
}

impl Conversion<'_> {
    /// Whether the bytes of the text change, and not only its labels or its BOM.
    pub fn changes_characters(&self) -> bool {
        self.changes_encoding() || self.report.replaced() > 0 || self.report.repairs() > 0
    }

    /// Plain ASCII is UTF-8 already under most labels.
    pub fn changes_encoding(&self) -> bool {
        let encoding = self.report.detection().encoding();
        let reads_alike = || {
            let options = as_plain_text().force(encoding);
            let start = &self.original.start;
            options.decode(start).is_ok_and(|decoded| decoded.text().as_bytes() == start)
        };
        !self.report.mixed().is_empty()
            || (encoding != Encoding::UTF_8 && (self.has_non_ascii || !reads_alike()))
    }
}

pub fn convert<'a>(
    context: &Context<'a>,
    entry: &'a Entry,
    mut input: Input,
    output: Output,
    outcome: &mut Outcome,
) -> Result<(Conversion<'a>, Output), Failure> {
    let (settings, path) = (context.settings, &*entry.path);
    let in_place = settings.destination == Destination::InPlace;
    let mut tap = Tap::new(output);
    // In place the output is compared with the file itself. A stream cannot be read twice.
    if !in_place && (context.wants_json() || settings.verbose || !settings.streams_to_stdout()) {
        input.start_checksum();
        tap.checksum = Some(Crc::new());
    }
    tap.has_non_ascii = (!settings.streams_to_stdout() || settings.verbose).then_some(false);

    let original = Original::read(settings, path, &mut input)?;
    let keeps_bom = (settings.moves_files() || settings.habits.keeps_bom)
        && original.has_bom()
        && !settings.conversion.no_bom;
    let has_bom = keeps_bom || adds_bom(context) || needs_bom(settings, &original);
    let options = context.evidence.apply(entry, options_for(settings, &original, &input));
    let options = options.bom(has_bom && settings.task == Task::Convert);
    let mut reader = options.reader(original.start.chain(input));

    let mut written = write(context, &original, &mut reader, &mut tap, has_bom);
    if keeps_bom && tap.written == 0 {
        written = written.and_then(|()| tap.write_all(BOM));
    }
    let report = reader.report();
    let input = reader.get_mut().get_mut().1;
    let report = input.mail_report().unwrap_or(report);
    // An input that was cut short also explains any error about its last character.
    input.finish().and(written.map_err(|error| failure(settings, error))).inspect_err(
        |failure| {
            if tap.output.file().is_none() && !failure.is_closed_pipe() {
                outcome
                    .warnings
                    .extend(warnings::about_conversion(&report, settings.conversion.errors));
            }
        },
    )?;
    let changed = match (input.checksum(), &tap.checksum) {
        (Some(read), Some(written)) => {
            (read.sum(), read.amount()) != (written.sum(), written.amount())
        }
        _ => !(in_place && tap.output.file().is_some_and(AtomicFile::is_unchanged)),
    };
    drop(reader);

    let detection = report.detection();
    // A browser takes no page for UTF-8 unasked, so to it unlabelled ASCII changes too.
    let was_utf8 =
        detection.encoding() == Encoding::UTF_8 && detection.source() != Source::Fallback;
    let recoded_from = (changed && !was_utf8).then(|| detection.encoding());
    let mut hazards = tap.hazards.map(|search| search.finish(recoded_from)).unwrap_or_default();
    hazards.extend(Hazard::in_name(path, path_name));
    let assessment = tap.gate.map(|gate| gate.finish().with_detection(detection));
    let has_non_ascii = tap.has_non_ascii.unwrap_or_default();
    let conversion = Conversion {
        original,
        options,
        report,
        assessment,
        hazards,
        has_non_ascii,
        has_bom,
        changed,
    };
    Ok((conversion, tap.output))
}

fn adds_bom(context: &Context) -> bool {
    let settings = context.settings;
    let shares_one = settings.streams_to_stdout() && settings.habits.tool != Tool::Nkf;
    settings.conversion.bom && !(shares_one && context.stdout_has_bom.swap(true, Ordering::Relaxed))
}

/// ASP.NET and PowerShell would read the new file in the system's code page.
fn needs_bom(settings: &Settings, original: &Original) -> bool {
    target::is_read_as_ansi(settings, original.path) && (original.has_bom() || !original.is_utf8())
}

fn failure(settings: &Settings, error: io::Error) -> Failure {
    let cause = error.get_ref().and_then(|cause| cause.downcast_ref::<unbake::Error>());
    if cause.is_none_or(|cause| cause.kind() != ErrorKind::Refused) {
        return error.into();
    }
    // A file is left as it was, but a stream has ended half way.
    let status = if settings.streams_to_stdout() { Status::Error } else { Status::Rejected };
    Failure::new(status, format!("{error}; --force goes on"))
}

fn options_for(settings: &Settings, original: &Original, input: &Input) -> Options {
    let options = input.options();
    let is_finished = settings.moves_files()
        && settings.declaration_mode() == DeclarationMode::Rewrite
        && original.declares_its_utf8(&options);
    if is_finished { options.declaration(DeclarationMode::Keep) } else { options }
}

fn write(
    context: &Context,
    original: &Original,
    reader: &mut EncodingReader<impl Read>,
    tap: &mut Tap,
    has_bom: bool,
) -> io::Result<()> {
    let settings = context.settings;
    // The type is known once there is output.
    reader.fill_buf()?;
    let output_type = match settings.task {
        Task::Text => InputType::Text,
        _ => reader.report().detection().input_type(),
    };
    tap.gate = settings.check.then(|| Gate::new(&settings.gate_options().input_type(output_type)));
    if settings.task == Task::Text {
        // A BOM from the reader would go into the tokenizer.
        if has_bom {
            tap.write_all(BOM)?;
        }
        return unbake::html::text(reader, tap);
    }
    let tells = !settings.quiet && (tap.output.file().is_some() || settings.dry_run);
    if tells || context.wants_json() || original.is_replaced {
        tap.hazards = Search::new(original.path, output_type);
    }
    if !imitation::is_needed(settings.habits) {
        return pump(reader, tap);
    }
    let skips_errors = settings.conversion.errors == Some(ErrorMode::Skip);
    let mut imitation = Imitation::new(settings.habits, skips_errors, tap);
    pump(reader, &mut imitation)?;
    imitation.finish()
}
