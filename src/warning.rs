//! The one list of what a reader of the output should know about how it was decoded.

use std::fmt;

use crate::named::named_enum;
use crate::{Declaration, Detection, Report, Source};

/// The confidence from which a guess counts as sure.
const SURE: f64 = 0.9;
/// How many different labels one warning lists.
const MOST_LABELS: usize = 3;
/// Longer than any real label, and short enough for one line.
const LONGEST_LABEL: usize = 40;

named_enum! {
    /// What a [`Warning`] is about.
    pub enum WarningKind {
        /// A label names another encoding than the one that the input is read in.
        Overruled = "overruled",
        /// A label names no encoding that is known.
        UnknownLabel = "unknown-label",
        /// The [confidence](Detection::confidence) is under 0.9, so the text may be wrong.
        WeakGuess = "weak-guess",
        /// Parts of the input are in other encodings.
        Mixed = "mixed",
        /// The [window](crate::Options::window) filled before the evidence decided.
        WindowFilled = "window-filled",
        /// Some bytes could not be decoded.
        Replaced = "replaced",
        /// The input has too many NUL bytes to be text, or holds data that
        /// [recoding breaks](crate::Options::recode_anyway).
        Binary = "binary",
    }
}

/// A doubt about the text, or something unusual in the input. Each kind comes at most once.
///
/// ```
/// let decoded = unbake::decode("<meta charset=koi8-r>Привет, мир".as_bytes());
/// let warnings = decoded.report().warnings();
/// assert_eq!(warnings[0].kind(), unbake::WarningKind::Overruled);
/// assert_eq!(warnings[0].message(), r#"read as UTF-8; label overruled: meta "koi8-r""#);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Warning {
    kind: WarningKind,
    message: String,
}

impl Warning {
    /// What it is about. Programs should go by this.
    #[must_use]
    pub fn kind(&self) -> WarningKind {
        self.kind
    }

    /// One line for people. Its words may change from release to release.
    #[must_use]
    pub fn message(&self) -> &str {
        &self.message
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl Detection {
    /// All that is in doubt or unusual. It is empty for a sound input in one sure encoding.
    #[must_use]
    pub fn warnings(&self) -> Vec<Warning> {
        let encoding = self.encoding;
        let unknown = self.labels(|it| it.encoding.is_none() && !it.is_code());
        let overruled = self.labels(|it| it.overruled && it.encoding.is_some());
        let window = || "the window filled before the encoding was certain".to_owned();
        let binary = || "it holds NUL bytes and may not be text".to_owned();
        let messages = [
            (WarningKind::Binary, self.is_binary.then(binary)),
            (WarningKind::UnknownLabel, unknown.map(|it| format!("unknown label ignored: {it}"))),
            (
                WarningKind::Overruled,
                overruled.map(|it| format!("read as {encoding}; label overruled: {it}")),
            ),
            (WarningKind::Mixed, self.mixture()),
            (WarningKind::WeakGuess, self.weak_guess()),
            (WarningKind::WindowFilled, self.window_filled.then(window)),
        ];
        let warning = |(kind, message): (_, Option<_>)| Some(Warning { kind, message: message? });
        messages.into_iter().filter_map(warning).collect()
    }

    fn mixture(&self) -> Option<String> {
        let others = Vec::from_iter(self.mixed.iter().map(|other| other.encoding.name()));
        self.is_mixed.then(|| match others.join(" and ") {
            others if others.is_empty() => {
                format!("it mixes encodings, and all of it was read as {}", self.encoding)
            }
            others => format!(
                "it mixes encodings: parts were read as {others}, the rest as {}",
                self.encoding
            ),
        })
    }

    fn weak_guess(&self) -> Option<String> {
        // The fallback is for input with no evidence, which every candidate reads alike.
        (self.confidence() < SURE && self.source != Source::Fallback).then(|| {
            // Rounded down, so that it is never shown as reaching the threshold.
            let confidence = (self.confidence() * 100.0 + 1e-9).floor() / 100.0;
            let rival = self.alternatives().first().map(|it| format!(", or else {}", it.encoding));
            let (encoding, rival) = (self.encoding, rival.unwrap_or_default());
            format!("weak guess: {encoding} (confidence {confidence:.2}){rival}")
        })
    }

    /// As in `header "utf-8", meta "euc-jp"`.
    fn labels(&self, is_wanted: impl Fn(&Declaration) -> bool) -> Option<String> {
        let mut listed = Vec::new();
        for Declaration { source, label, .. } in self.declarations.iter().filter(|it| is_wanted(it))
        {
            let shown = match label.char_indices().nth(LONGEST_LABEL) {
                Some((end, _)) => format!("{source} {:?}", label[..end].to_owned() + "..."),
                None => format!("{source} {label:?}"),
            };
            if listed.contains(&shown) {
                continue;
            }
            if listed.len() == MOST_LABELS {
                return Some(listed.join(", ") + " and more");
            }
            listed.push(shown);
        }
        (!listed.is_empty()).then(|| listed.join(", "))
    }
}

impl Report {
    /// The [detection's warnings](Detection::warnings), one for data that recoding breaks, and one
    /// for undecodable bytes.
    #[must_use]
    pub fn warnings(&self) -> Vec<Warning> {
        let replaced = self.first_replaced.map(|offset| {
            let (count, encoding) = (self.replaced, self.detection.encoding);
            let plural = if count == 1 { "" } else { "s" };
            let message = format!(
                "{count} byte sequence{plural} not valid in {encoding}, the first at offset {offset}"
            );
            Warning { kind: WarningKind::Replaced, message }
        });
        let mut warnings = self.detection.warnings();
        if let Some(breakage) = &self.breakage {
            warnings.retain(|warning| warning.kind != WarningKind::Binary);
            warnings
                .insert(0, Warning { kind: WarningKind::Binary, message: breakage.to_string() });
        }
        warnings.extend(replaced);
        warnings
    }
}

impl Declaration {
    /// Whether a page's label is code, such as `<?= $charset ?>`, and not a misspelt name.
    fn is_code(&self) -> bool {
        let label = self.label.trim();
        let is_foreign_to_names = |it: char| it.is_ascii_punctuation() && !"-_.:;/".contains(it);
        self.span.is_some() && (label.starts_with('.') || label.contains(is_foreign_to_names))
    }
}
