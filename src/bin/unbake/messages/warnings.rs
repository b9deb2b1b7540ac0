//! The library's warnings and the hazards of a site, as the command prints them.

use unbake::{Detection, ErrorMode, Report, Warning, WarningKind};

use super::phrases::counted;
use crate::hazards::{Hazard, HazardKind};

pub fn is_weak(detection: &Detection) -> bool {
    find(detection, WarningKind::WeakGuess).is_some()
}

pub fn find(detection: &Detection, kind: WarningKind) -> Option<Warning> {
    detection.warnings().into_iter().find(|warning| warning.kind() == kind)
}

/// The library's message, and what only the command can add. `fate` is that of undecodable bytes.
pub fn worded(warning: &Warning, fate: &str) -> String {
    match warning.kind() {
        WarningKind::Replaced => format!("{fate}: {warning}"),
        WarningKind::WindowFilled => format!("{warning}; a larger --window may help"),
        _ => warning.to_string(),
    }
}

pub fn about_conversion(report: &Report, errors: Option<ErrorMode>) -> Vec<String> {
    let fate = if errors == Some(ErrorMode::Skip) { "dropped" } else { "replaced" };
    let mut warnings = report.warnings();
    // The error names them.
    warnings.retain(|it| it.kind() != WarningKind::Replaced || errors != Some(ErrorMode::Strict));
    let repairs = report.repairs();
    let repaired = (repairs > 0).then(|| format!("repaired {}", counted(repairs, "character")));
    warnings.iter().map(|warning| worded(warning, fate)).chain(repaired).collect()
}

/// The different warnings that a file's hazards give, each with its first line.
pub fn about_hazards(hazards: &[Hazard]) -> Vec<(Option<u64>, String)> {
    let mut warnings: Vec<(_, String)> = Vec::new();
    for hazard in hazards {
        let gist = &hazard.gist;
        let warning = match hazard.kind {
            HazardKind::Label => format!("a legacy encoding is still named: {gist}"),
            HazardKind::Form => {
                "a <form> with no accept-charset will now submit UTF-8 to its handler".into()
            }
            HazardKind::Backslash => {
                format!("the backslash in {gist} guarded a byte that UTF-8 does not have")
            }
            HazardKind::Directive => {
                format!("the server will read it as ISO-8859-1 without {gist}")
            }
            HazardKind::FileName => "its name is not UTF-8, so links to it may break".into(),
        };
        if warnings.iter().all(|(_, known)| *known != warning) {
            warnings.push((hazard.line, warning));
        }
    }
    warnings
}
