//! What a reader of the output should know about how it was decoded. Each kind of doubt takes
//! one line, however often it occurs in the input.

use unbake::{Declaration, Detection, ErrorMode, Report, Source};

use super::phrases::{counted, excerpt, round_down};
use crate::hazards::{Hazard, HazardKind};

/// The confidence from which a guess counts as sure.
pub const SURE: f64 = 0.9;
/// How many different labels one warning lists.
const MOST_LABELS: usize = 3;

/// `fate` completes "2 byte sequences not valid in GBK ...".
pub fn about(report: &Report, fate: Option<&str>) -> Vec<String> {
    let detection = report.detection();
    let encoding = detection.encoding();
    let unknown = labels(detection, |it| it.encoding().is_none() && !is_filled_in(it));
    let window = "the window filled before the encoding was certain; a larger --window may help";
    [
        unknown.map(|labels| format!("unknown label ignored: {labels}")),
        overruled(detection).map(|labels| format!("read as {encoding}; label overruled: {labels}")),
        mixed(report).or_else(|| weak_guess(detection)),
        detection.window_filled().then(|| window.to_owned()),
        fate.and_then(|fate| undecodable(report, fate)),
    ]
    .into_iter()
    .flatten()
    .collect()
}

pub fn about_conversion(report: &Report, errors: Option<ErrorMode>) -> Vec<String> {
    let fate = match errors {
        // The error names them.
        Some(ErrorMode::Strict) => None,
        Some(ErrorMode::Skip) => Some("dropped"),
        _ => Some("replaced"),
    };
    let mut warnings = about(report, fate);
    if report.repairs() > 0 {
        warnings.push(format!("repaired {}", counted(report.repairs(), "character")));
    }
    let others = report.mixed().iter().map(|other| other.encoding().name());
    if let others @ [_, ..] = &*Vec::from_iter(others) {
        warnings.push(format!("parts were read as {}", others.join(" and ")));
    }
    warnings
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

fn mixed(report: &Report) -> Option<String> {
    let detection = report.detection();
    (detection.is_mixed() && report.mixed().is_empty()).then(|| {
        let encoding = detection.encoding();
        format!("it mixes {encoding} with another encoding; --repair reads each part in its own")
    })
}

/// Whether a page's label is code, such as `<?= $charset ?>`, and not a misspelt name.
pub fn is_filled_in(declaration: &Declaration) -> bool {
    let label = declaration.label().trim();
    declaration.offset().is_some()
        && declaration.encoding().is_none()
        && (label.starts_with('.')
            || label.contains(|it: char| it.is_ascii_punctuation() && !"-_.:;/".contains(it)))
}

pub fn overruled(detection: &Detection) -> Option<String> {
    labels(detection, |declaration| declaration.is_overruled() && declaration.encoding().is_some())
}

pub fn weak_guess(detection: &Detection) -> Option<String> {
    // The fallback is for input with no evidence, which every candidate reads alike.
    if detection.confidence() >= SURE || detection.source() == Source::Fallback {
        return None;
    }
    let (encoding, confidence) = (detection.encoding(), round_down(detection.confidence(), 2));
    let rival = detection.alternatives().first();
    let rival = rival.map(|rival| format!(", or else {}", rival.encoding())).unwrap_or_default();
    Some(format!("weak guess: {encoding} (confidence {confidence:.2}){rival}"))
}

pub fn undecodable(report: &Report, fate: &str) -> Option<String> {
    let offset = report.first_replaced()?;
    let (sequences, encoding) =
        (counted(report.replaced(), "byte sequence"), report.detection().encoding());
    Some(format!("{sequences} not valid in {encoding} {fate}, the first at offset {offset}"))
}

/// As in `header "utf-8", meta "euc-jp"`.
fn labels(detection: &Detection, is_wanted: impl Fn(&Declaration) -> bool) -> Option<String> {
    let mut listed = Vec::new();
    for declaration in detection.declarations().iter().filter(|declaration| is_wanted(declaration))
    {
        let label = format!("{} \"{}\"", declaration.source(), excerpt(declaration.label()));
        if listed.contains(&label) {
            continue;
        }
        if listed.len() == MOST_LABELS {
            return Some(listed.join(", ") + " and more");
        }
        listed.push(label);
    }
    (!listed.is_empty()).then(|| listed.join(", "))
}
