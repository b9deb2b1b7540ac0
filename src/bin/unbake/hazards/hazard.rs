//! One hazard, as the report lists it.

use std::path::Path;

use serde::Serialize;

#[derive(Clone, Debug, Serialize)]
pub struct Hazard {
    pub kind: HazardKind,
    /// From 1. A file's name has none.
    pub line: Option<u64>,
    /// The line, or the part of a long one.
    pub text: String,
    /// The few characters that matter, which many files may have in common.
    #[serde(skip)]
    pub gist: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum HazardKind {
    /// A legacy encoding is named, in a place that is not safe to rewrite.
    Label,
    /// A form is submitted in the page's encoding, which has changed.
    Form,
    /// A backslash that a program needed only in its old encoding.
    Backslash,
    /// A JSP page names no encoding, so the server reads it as ISO-8859-1.
    Directive,
    FileName,
}

impl Hazard {
    /// `shown` is how the path is written in the report.
    pub fn in_name(path: &Path, shown: impl FnOnce(&Path) -> String) -> Option<Self> {
        let name = path.file_name().filter(|name| name.to_str().is_none())?;
        let text = shown(name.as_ref());
        Some(Self { kind: HazardKind::FileName, line: None, gist: text.clone(), text })
    }

    /// Whether the backslash now escapes the quote that should end a string.
    pub fn breaks_syntax(&self) -> bool {
        self.kind == HazardKind::Backslash && self.gist.ends_with(['"', '\''])
    }
}
