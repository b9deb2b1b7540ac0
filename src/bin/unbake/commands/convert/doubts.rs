//! The safeguards of `--in-place`, which replaces the only copy of a file.

use std::fs::File;
use std::io::{self, Write};

use unbake::{
    DeclarationMode, Encoding, ErrorMode, FindingKind, Gate, InputType, MixedEncoding, Options,
    Report, Source, Verdict,
};

use super::pass::Conversion;
use super::sample;
use crate::args::Settings;
use crate::commands::pump::pump;
use crate::content::as_plain_text;
use crate::messages::{excerpt, warnings};

/// Fewer gaps of NULs than this are damage within text; more are UTF-16, or no text at all.
const NUL_GAPS_OF_BINARY: u64 = 8;

const OWN_NAME: &str = "-o with its own name goes on";

/// Why a conversion should not be committed without a word from the user, and which word.
pub fn first(settings: &Settings, conversion: &Conversion) -> io::Result<Option<String>> {
    type Doubt<'a> = fn(&Case<'a>) -> io::Result<Option<String>>;
    // Those that explain the later ones come first.
    let doubts: [Doubt; 8] = [
        Case::contradicts_from,
        Case::is_mixed,
        Case::is_binary,
        Case::is_weak_guess,
        Case::rests_on_one_letter,
        Case::loses_bytes,
        Case::reads_badly,
        Case::breaks_code,
    ];
    let case = Case { settings, conversion };
    doubts.iter().find_map(|doubt| doubt(&case).transpose()).transpose()
}

struct Case<'a> {
    settings: &'a Settings,
    conversion: &'a Conversion<'a>,
}

impl Case<'_> {
    /// Without this, running a command with `--from` again, as after a kill, would garble every
    /// file that the first run had finished.
    fn contradicts_from(&self) -> io::Result<Option<String>> {
        let original = &self.conversion.original;
        if !self.is_forced() || !self.is_recoded() {
            return Ok(None);
        }
        let report = self.reread(&as_plain_text(), &mut io::sink())?;
        let found = report.detection();
        let is_certain = match found.source() {
            Source::Bom => true,
            Source::Fallback => false,
            _ => {
                found.encoding() == Encoding::UTF_8
                    && report.replaced() == 0
                    && warnings::weak_guess(found).is_none()
            }
        };
        Ok((is_certain && found.encoding() != self.encoding()).then(|| {
            let (encoding, as_in) =
                (found.encoding(), as_in(sample::first_unusual(original, self.encoding())));
            format!("it is {encoding} already, and --from would garble it{as_in}; {OWN_NAME}")
        }))
    }

    fn is_mixed(&self) -> io::Result<Option<String>> {
        let Conversion { original, report, traits, .. } = self.conversion;
        let may_be_mixed = self.is_recoded() || traits.has_nul;
        if self.settings.conversion.repair || !may_be_mixed {
            return Ok(None);
        }
        // Repair reads every word, and so finds what is too small to shake the detector.
        let encoding = self.encoding();
        let mended = self.reread(&self.as_found().repair(true), &mut io::sink())?;
        // Against the user's word, only an encoding that proves itself counts.
        let counts =
            |part: &&MixedEncoding| !self.is_forced() || part.encoding().name().starts_with("UTF-");
        let (other, sample) = match mended.mixed().iter().find(counts) {
            Some(part) => (part.encoding().name(), sample::at(original, encoding, part.offset())),
            None if report.detection().is_mixed() => {
                ("another encoding", sample::first_unusual(original, encoding))
            }
            None => return Ok(None),
        };
        let as_in = as_in(sample);
        Ok(Some(format!(
            "it mixes {encoding} with {other}{as_in}; --repair reads each part in its own"
        )))
    }

    fn is_binary(&self) -> io::Result<Option<String>> {
        let Conversion { original, traits, changed, .. } = self.conversion;
        let is_suspect = match InputType::for_path(original.path) {
            Some(_) => traits.nul_gaps >= NUL_GAPS_OF_BINARY,
            None => traits.has_nul && *changed,
        };
        Ok((is_suspect && self.settings.given_type().is_none()).then(|| {
            let as_in = as_in(sample::first_unusual(original, self.encoding()));
            format!("it holds NUL bytes and may not be text{as_in}; --type goes on")
        }))
    }

    fn is_weak_guess(&self) -> io::Result<Option<String>> {
        let Conversion { original, report, changed, .. } = self.conversion;
        let detection = report.detection();
        Ok(warnings::weak_guess(detection).filter(|_| *changed).map(|doubt| {
            let rival = detection.alternatives().first().map(|rival| rival.encoding());
            let both =
                rival.and_then(|rival| sample::both_ways(original, [self.encoding(), rival]));
            let sample = both.map(|both| both.join(" or "));
            let as_in = as_in(sample.or_else(|| sample::first_unusual(original, self.encoding())));
            format!("{doubt}{as_in}; --from settles it")
        }))
    }

    /// A name or a rare word is enough to mislead the model, if no other letter can correct it.
    fn rests_on_one_letter(&self) -> io::Result<Option<String>> {
        let Conversion { original, report, .. } = self.conversion;
        let mut unusual = original.start.iter().filter(|byte| !byte.is_ascii());
        let is_guess = report.detection().source() == Source::Guess && original.is_whole;
        let (true, Some(&byte), None) = (is_guess, unusual.next(), unusual.next()) else {
            return Ok(None);
        };
        let encoding = self.encoding();
        let is_letter = as_plain_text()
            .force(encoding)
            .decode(&[byte])
            .is_ok_and(|decoded| decoded.text().chars().all(char::is_alphabetic));
        let is_hinted =
            self.settings.decision.lang.is_some() || !self.settings.decision.only.is_empty();
        Ok((is_letter && !is_hinted).then(|| {
            let as_in = as_in(sample::first_unusual(original, encoding));
            format!("the guess {encoding} rests on one letter{as_in}; --from settles it")
        }))
    }

    fn loses_bytes(&self) -> io::Result<Option<String>> {
        let Conversion { original, report, .. } = self.conversion;
        let loss = warnings::undecodable(report, "would be replaced");
        Ok(loss.filter(|_| self.settings.conversion.errors.is_none()).map(|loss| {
            let sample =
                report.first_replaced().and_then(|at| sample::at(original, self.encoding(), at));
            format!("{loss}{}; --errors replace goes on", as_in(sample))
        }))
    }

    /// Judges markup, scripts and comments too, since they are rewritten with the rest.
    fn reads_badly(&self) -> io::Result<Option<String>> {
        if self.is_forced() || !self.is_recoded() {
            return Ok(None);
        }
        let options = match self.settings.conversion.repair {
            true => self.conversion.options.clone(),
            false => self.as_found(),
        };
        let mut gate = Gate::new(&as_plain_text());
        // Undecodable bytes have had their turn.
        self.reread(&options.errors(ErrorMode::Skip), &mut gate)?;
        let assessment = gate.finish();
        let worst = assessment.findings().iter().max_by_key(|finding| finding.count());
        Ok(worst.filter(|_| assessment.verdict() == Verdict::Garbled).map(|finding| {
            let remedy = match finding.kind() {
                FindingKind::MisreadUtf8 | FindingKind::MisreadLegacy
                    if !self.settings.conversion.repair =>
                {
                    "--repair or --from may settle it"
                }
                _ => "--from settles it",
            };
            let (encoding, kind, sample) =
                (self.encoding(), finding.kind(), excerpt(finding.sample()));
            format!("as {encoding} it is garbled ({kind}), as in \"{sample}\"; {remedy}")
        }))
    }

    fn breaks_code(&self) -> io::Result<Option<String>> {
        let hazard = self.conversion.hazards.iter().find(|hazard| hazard.breaks_syntax());
        Ok(hazard.map(|hazard| {
            let (line, gist) = (hazard.line.unwrap_or_default(), &hazard.gist);
            format!(
                "in UTF-8 the backslash of {gist} on line {line} would escape the quote; {OWN_NAME}"
            )
        }))
    }

    fn encoding(&self) -> Encoding {
        self.conversion.report.detection().encoding()
    }

    fn is_forced(&self) -> bool {
        self.settings.decision.from.is_some()
    }

    fn is_recoded(&self) -> bool {
        self.conversion.changed && self.conversion.changes_characters()
    }

    /// Options that give the same text again, without a search for its encoding or its labels.
    fn as_found(&self) -> Options {
        let options = self.conversion.options.clone().force(self.encoding());
        options.declaration(DeclarationMode::Keep).errors(ErrorMode::Replace)
    }

    fn reread(&self, options: &Options, output: &mut impl Write) -> io::Result<Report> {
        let original = &self.conversion.original;
        if original.is_whole {
            let (text, report) = options.decode(&original.start)?.into_parts();
            return output.write_all(text.as_bytes()).map(|()| report);
        }
        let mut reader = options.reader(File::open(original.path)?);
        pump(&mut reader, output)?;
        Ok(reader.report())
    }
}

fn as_in(sample: Option<String>) -> String {
    sample.map(|sample| format!(", as in {sample}")).unwrap_or_default()
}
