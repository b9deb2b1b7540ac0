//! `-g` and `--guess` in nkf's own words, for a command that was started under that name.

use std::io::{self, Write};

use unbake::Source;

use super::Context;
use super::pump::pump;
use crate::entry::Entry;
use crate::messages::{path_name, printable};
use crate::outcome::{Action, Failure, Outcome};

pub fn run(context: &Context, entry: &Entry, outcome: &mut Outcome) -> Result<(), Failure> {
    let (settings, path) = (context.settings, &*entry.path);
    let mut reader = settings.decision_options(path, None).reader(context.open(path)?);
    let mut line_ends = LineEnds::default();
    pump(&mut reader, &mut line_ends)?;
    reader.get_mut().finish()?;

    let report = reader.report();
    let (name, source) = (report.detection().encoding().name(), report.detection().source());
    let without_order = name.trim_end_matches("LE").trim_end_matches("BE");
    let mut answer = if source == Source::Fallback { "ASCII" } else { without_order }.to_owned();
    if settings.habits.details_guess {
        if without_order != name {
            answer = format!("{answer} {}", &name[without_order.len()..]);
        }
        let details = (source == Source::Bom).then_some("BOM").into_iter().chain(line_ends.name());
        answer.extend(details.map(|detail| format!(" ({detail})")));
    }
    outcome.action = Some(Action::Examined);
    outcome.line = Some(match context.has_many_inputs {
        true => format!("{}: {answer}", printable(&path_name(path))),
        false => answer,
    });
    Ok(())
}

/// Counts the line ends in what is written to it.
#[derive(Default)]
struct LineEnds {
    returns: u64,
    feeds: u64,
    pairs: u64,
    last: u8,
}

impl LineEnds {
    fn name(&self) -> Option<&'static str> {
        match (self.returns - self.pairs, self.feeds - self.pairs, self.pairs) {
            (0, 0, 0) => None,
            (_, 0, 0) => Some("CR"),
            (0, _, 0) => Some("LF"),
            (0, 0, _) => Some("CRLF"),
            _ => Some("MIXED NL"),
        }
    }
}

impl Write for LineEnds {
    fn write(&mut self, text: &[u8]) -> io::Result<usize> {
        for &byte in text {
            self.returns += u64::from(byte == b'\r');
            self.feeds += u64::from(byte == b'\n');
            self.pairs += u64::from([self.last, byte] == *b"\r\n");
            self.last = byte;
        }
        Ok(text.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
