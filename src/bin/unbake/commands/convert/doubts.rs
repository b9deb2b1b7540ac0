//! Why the only copy of a file should not be replaced, and the flags that make the run go on.
//!
//! The library's warnings say how far a reading can be trusted. To them come what only a command
//! knows: that a guess is at odds with its folder, that `--from` may be left over from an earlier
//! run, and that a program would break.

use std::{fmt, io};

use unbake::{
    Assessment, Encoding, ErrorMode, Gate, Options, Report, Source, Verdict, Warning, WarningKind,
};

use super::pass::Conversion;
use super::sample;
use crate::args::{Settings, Tool};
use crate::commands::Context;
use crate::content::as_plain_text;
use crate::entry::Entry;
use crate::messages::{excerpt, warnings};

/// All that speaks against one conversion. Advice about one doubt alone would only lead to the next.
pub struct Doubts(Vec<Doubt>);

struct Doubt {
    reason: String,
    remedy: Remedy,
}

enum Remedy {
    /// It settles just this doubt.
    Flag(String),
    NoFrom,
    Force,
}

impl Doubts {
    pub fn about(
        context: &Context,
        entry: &Entry,
        conversion: &Conversion,
    ) -> io::Result<Option<Self>> {
        if !conversion.changed {
            return Ok(None);
        }
        let settings = context.settings;
        let inspection = Inspection { settings, conversion };
        let warnings = conversion.report.warnings();
        let mut doubts = Vec::from_iter(inspection.contradicts_from()?);
        if let Some(reason) = context.evidence.doubt(entry, conversion.report.detection()) {
            let (sample, remedy) = inspection.weak_guess();
            doubts.push(Doubt::new(reason, sample, remedy));
        }
        doubts.extend(warnings.iter().filter_map(|warning| inspection.warned(warning)));
        // Text that is in doubt already reads badly for that reason.
        if doubts.is_empty() {
            doubts.extend(inspection.reads_badly()?);
        }
        doubts.extend(inspection.breaks_code());
        if settings.habits.tool != Tool::Unbake {
            doubts.iter_mut().for_each(|doubt| doubt.remedy = Remedy::Force);
        }
        Ok((!doubts.is_empty()).then_some(Self(doubts)))
    }

    pub fn advice(&self) -> String {
        let mut flags = Vec::new();
        for doubt in &self.0 {
            match &doubt.remedy {
                Remedy::Flag(flag) => flags.push(&**flag),
                // It comes first, and may be the cause of the rest.
                Remedy::NoFrom => return "leave out --from, or give --force".into(),
                Remedy::Force => return "--force goes on".into(),
            }
        }
        format!("{} goes on", flags.join(" "))
    }
}

impl fmt::Display for Doubts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&Vec::from_iter(self.0.iter().map(|doubt| &*doubt.reason)).join("; "))
    }
}

impl Doubt {
    fn new(reason: impl fmt::Display, sample: Option<String>, remedy: Remedy) -> Self {
        let as_in = sample.map(|sample| format!(", as in {sample}")).unwrap_or_default();
        Self { reason: format!("{reason}{as_in}"), remedy }
    }
}

struct Inspection<'a> {
    settings: &'a Settings,
    conversion: &'a Conversion<'a>,
}

impl Inspection<'_> {
    fn warned(&self, warning: &Warning) -> Option<Doubt> {
        let Conversion { original, report, .. } = self.conversion;
        let encoding = self.encoding();
        let (sample, remedy) = match warning.kind() {
            WarningKind::WeakGuess => self.weak_guess(),
            // A policy that believes a label reads all the parts as that says.
            WarningKind::Mixed if report.mixed().is_empty() => {
                (sample::first_unusual(original, encoding), Remedy::Force)
            }
            WarningKind::Replaced if self.settings.conversion.errors.is_none() => {
                let sample = sample::at(original, encoding, report.first_replaced()?);
                (sample, Remedy::Flag("--errors replace".into()))
            }
            WarningKind::Binary if self.settings.given_type().is_none() => {
                (sample::first_unusual(original, encoding), Remedy::Force)
            }
            _ => return None,
        };
        let goes_on = self.settings.force || !original.is_replaced;
        let fate = if goes_on { "replaced" } else { "would be replaced" };
        Some(Doubt::new(warnings::worded(warning, fate), sample, remedy))
    }

    /// A sample and a remedy.
    fn weak_guess(&self) -> (Option<String>, Remedy) {
        let Conversion { original, report, .. } = self.conversion;
        let encoding = self.encoding();
        // `--from` would read all the parts in one encoding.
        if let Some(part) = report.mixed().first() {
            return (sample::at(original, part.encoding(), part.offset()), Remedy::Force);
        }
        let alternative = report.detection().alternatives().first();
        let both =
            alternative.and_then(|it| sample::both_ways(original, [encoding, it.encoding()]));
        let sample = both.map(|both| both.join(" or "));
        (
            sample.or_else(|| sample::first_unusual(original, encoding)),
            if report.detection().is_mixed() {
                Remedy::Force
            } else {
                Remedy::Flag(format!("--from {encoding}"))
            },
        )
    }

    /// Without this, running a command with `--from` again, as after a kill, would garble every
    /// file that the first run had finished.
    fn contradicts_from(&self) -> io::Result<Option<Doubt>> {
        let (original, forced) = (&self.conversion.original, self.encoding());
        if self.settings.decision.from.is_none() || !self.conversion.changes_characters() {
            return Ok(None);
        }
        let report = original.read_again(&as_plain_text(), &mut io::sink())?;
        let found = report.detection();
        // Against the user's word, only an encoding that proves itself counts.
        let is_proven = |it: Encoding| it != forced && it.is_unicode();
        let (encoding, parts) = (found.encoding(), report.mixed());
        let first_unusual = || sample::first_unusual(original, forced);
        if parts.is_empty() {
            let is_certain = match found.source() {
                Source::Bom => encoding != forced,
                Source::Fallback => false,
                _ => encoding == Encoding::UTF_8 && encoding != forced && report.replaced() == 0,
            };
            let reason = format!("it is {encoding} already, and --from would garble it");
            return Ok(is_certain.then(|| Doubt::new(reason, first_unusual(), Remedy::NoFrom)));
        }
        let (proven, sample) = match parts.iter().find(|part| is_proven(part.encoding())) {
            // Repair reads each part in its own encoding even so.
            _ if self.settings.conversion.repair => return Ok(None),
            Some(part) => (part.encoding(), sample::at(original, forced, part.offset())),
            None if is_proven(encoding) => (encoding, first_unusual()),
            None => return Ok(None),
        };
        let reason = format!("a part of it is {proven}, and --from would garble that");
        Ok(Some(Doubt::new(reason, sample, Remedy::NoFrom)))
    }

    fn reads_badly(&self) -> io::Result<Option<Doubt>> {
        if self.settings.decision.from.is_some() || !self.conversion.changes_characters() {
            return Ok(None);
        }
        let options = &self.conversion.options;
        let (assessment, _) = self.assess(options.clone())?;
        let worst = assessment.findings().iter().max_by_key(|finding| finding.count());
        let Some(finding) = worst.filter(|_| assessment.verdict() == Verdict::Garbled) else {
            return Ok(None);
        };
        let is_mended = self.assess(options.clone().repair(true)).is_ok_and(|(mended, report)| {
            mended.verdict() != Verdict::Garbled
                && report.warnings().iter().all(|warning| self.warned(warning).is_none())
        });
        Ok(Some(Doubt::new(
            format!("as {} it is garbled ({})", self.encoding(), finding.kind()),
            Some(format!("\"{}\"", excerpt(finding.sample()))),
            if is_mended { Remedy::Flag("--repair".into()) } else { Remedy::Force },
        )))
    }

    /// The gate's verdict on markup, scripts and comments too, since they are rewritten with the
    /// rest. Undecodable bytes have a warning of their own.
    fn assess(&self, options: Options) -> io::Result<(Assessment, Report)> {
        let mut gate = Gate::new(&as_plain_text());
        let report =
            self.conversion.original.read_again(&options.errors(ErrorMode::Skip), &mut gate)?;
        Ok((gate.finish(), report))
    }

    fn breaks_code(&self) -> Option<Doubt> {
        let hazard = self.conversion.hazards.iter().find(|hazard| hazard.breaks_syntax())?;
        let (line, gist) = (hazard.line.unwrap_or_default(), &hazard.gist);
        let reason =
            format!("in UTF-8 the backslash of {gist} on line {line} would escape the quote");
        Some(Doubt::new(reason, None, Remedy::Force))
    }

    fn encoding(&self) -> Encoding {
        self.conversion.report.detection().encoding()
    }
}
