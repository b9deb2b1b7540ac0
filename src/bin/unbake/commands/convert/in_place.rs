//! The safeguards of `--in-place`, which replaces the only copy of a file.

use std::fs::File;
use std::io::{self, BufRead};
use std::path::Path;

use unbake::{Encoding, EncodingReader, InputType, Report};

use crate::args::{Forced, Settings};
use crate::messages::warnings;

/// Why a conversion should not be committed without a word from the user, and which word.
pub fn risk(
    settings: &Settings,
    path: &Path,
    report: &Report,
    saw_nul: bool,
) -> io::Result<Option<String>> {
    let is_known_text = InputType::for_path(path).or(settings.given_type()).is_some();
    let forces_legacy =
        settings.decision.from.is_some_and(|forced| forced != Forced::Exactly(Encoding::UTF_8));
    Ok(if saw_nul && !is_known_text {
        Some("it holds NUL bytes and may not be text; --type goes on".into())
    } else if forces_legacy && is_utf8_already(path)? {
        Some("it is UTF-8 already, and --from would garble it; -o with its own name goes on".into())
    } else if let Some(doubt) = warnings::weak_guess(report.detection()) {
        Some(doubt + "; --from settles it")
    } else if settings.conversion.errors.is_none() {
        warnings::undecodable(report, "would be replaced")
            .map(|loss| loss + "; --errors replace goes on")
    } else {
        None
    })
}

/// Without this, running a command with `--from` again, as after a kill, would garble every file
/// that the first run had finished.
fn is_utf8_already(path: &Path) -> io::Result<bool> {
    let mut reader = EncodingReader::new(File::open(path)?);
    let mut is_ascii = true;
    while let chunk @ [_, ..] = reader.fill_buf()? {
        is_ascii &= chunk.is_ascii();
        let count = chunk.len();
        reader.consume(count);
    }
    let report = reader.report();
    let detection = report.detection();
    Ok(!is_ascii
        && report.replaced() == 0
        && detection.encoding() == Encoding::UTF_8
        && warnings::weak_guess(detection).is_none())
}
