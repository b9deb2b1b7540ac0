//! One pass over an input, from its bytes to an output that is not yet committed.

use std::io::{self, BufRead};
use std::path::Path;
use std::sync::atomic::Ordering;

use flate2::Crc;
use unbake::html::Gate;
use unbake::{Assessment, EncodingReader, InputType, Report};

use super::text;
use crate::args::{Destination, Settings, Task};
use crate::commands::Context;
use crate::commands::pump::{Tap, pump, pump_watched};
use crate::input::Input;
use crate::messages::hazards::PageHazards;
use crate::messages::warnings;
use crate::outcome::{Failure, Outcome};
use crate::output::{AtomicFile, Output};

/// An input that has been written out, though a file is not yet committed.
pub struct Conversion {
    pub output: Output,
    pub report: Report,
    pub assessment: Option<Assessment>,
    pub hazards: PageHazards,
    /// Whether the output differs from the input; true if nobody needed to know.
    pub changed: bool,
    pub saw_nul: bool,
}

pub fn convert(
    context: &Context,
    path: &Path,
    mut input: Input,
    output: Output,
    outcome: &mut Outcome,
) -> Result<Conversion, Failure> {
    let settings = context.settings;
    let in_place = settings.destination == Destination::InPlace;
    let mut tap = Tap::new(output);
    // In place the output is compared with the file itself. A stream cannot be read twice.
    if !in_place && (context.wants_json() || !settings.streams_to_stdout()) {
        input.start_checksum();
        tap.checksum = Some(Crc::new());
    }
    tap.saw_nul = in_place.then_some(false);
    let bom = settings.conversion.bom
        && !(settings.streams_to_stdout() && context.stdout_has_bom.swap(true, Ordering::Relaxed));
    let options = settings.conversion_options(path, input.reply());
    let mut reader = options.bom(bom && settings.task == Task::Convert).reader(input);

    let written = write(settings, &mut reader, &mut tap, bom).map_err(Failure::from);
    let report = reader.report();
    // An input that was cut short also explains any error about its last character.
    let hazards = reader.get_mut().finish().and(written).inspect_err(|failure| {
        if tap.output.file().is_none() && !failure.is_closed_pipe() {
            outcome
                .warnings
                .extend(warnings::about_conversion(&report, settings.conversion.errors));
        }
    })?;
    let unchanged = match (reader.get_ref().checksum(), &tap.checksum) {
        (Some(read), Some(written)) => {
            (read.sum(), read.amount()) == (written.sum(), written.amount())
        }
        _ => in_place && tap.output.file().is_some_and(AtomicFile::is_unchanged),
    };
    Ok(Conversion {
        output: tap.output,
        report,
        assessment: tap.gate.map(Gate::finish),
        hazards,
        changed: !unchanged,
        saw_nul: tap.saw_nul == Some(true),
    })
}

fn write(
    settings: &Settings,
    reader: &mut EncodingReader<Input>,
    tap: &mut Tap,
    bom: bool,
) -> io::Result<PageHazards> {
    // The type is known once there is output.
    reader.fill_buf()?;
    let output_type = match settings.task {
        Task::Text => InputType::Text,
        _ => reader.report().detection().input_type(),
    };
    tap.gate = settings.check.then(|| Gate::new(&settings.gate_options().input_type(output_type)));
    let is_markup = matches!(output_type, InputType::Html | InputType::Xml);
    if settings.task == Task::Text {
        text::write(reader, tap, bom)?;
    } else if is_markup && tap.output.file().is_some() && !settings.quiet {
        return pump_watched(reader, tap, |page| PageHazards::search(page));
    } else {
        pump(reader, tap)?;
    }
    Ok(PageHazards::default())
}
