//! What a conversion changes: in a few words, or as a diff.

use std::time::Duration;

use similar::TextDiff;
use unbake::{DeclarationMode, ErrorMode, Options};

use super::pass::Conversion;
use crate::args::{Settings, Task};
use crate::messages::{counted, excerpt, path_name, printable};

/// After this, a diff is still right but may be longer than it need be.
const PATIENCE: Duration = Duration::from_secs(2);

/// As in `would be converted from GBK; label "gb2312" rewritten`.
pub fn describe(settings: &Settings, conversion: &Conversion) -> String {
    let Conversion { original, report, has_bom, .. } = conversion;
    let mut edits = match settings.task {
        Task::Text => vec!["markup taken out".to_owned()],
        _ => label_edits(settings, conversion),
    };
    match (original.has_bom(), has_bom) {
        (false, true) => edits.push("BOM added".into()),
        (true, false) => edits.push("BOM dropped".into()),
        _ => {}
    }
    for (count, noun, fate) in
        [(report.replaced(), "byte sequence", "lost"), (report.repairs(), "character", "repaired")]
    {
        edits.extend((count > 0).then(|| format!("{} {fate}", counted(count, noun))));
    }

    let tense = if settings.dry_run { "would be " } else { "" };
    let edits = edits.join(", ");
    let others = report.mixed().iter().map(|part| format!(" and {}", part.encoding()));
    let encodings = format!("{}{}", report.detection().encoding(), String::from_iter(others));
    match conversion.changes_encoding() {
        _ if edits.is_empty() => format!("{tense}converted from {encodings}"),
        true => format!("{tense}converted from {encodings}; {edits}"),
        false => format!("{tense}edited: {edits}"),
    }
}

/// Found by making the edits again, since the library does not list them.
fn label_edits(settings: &Settings, conversion: &Conversion) -> Vec<String> {
    let edited = conversion.options.clone().repair(false);
    let old = decode(conversion, edited.clone().declaration(DeclarationMode::Keep));
    let new = decode(conversion, edited);
    let metas = |text: &str| text.matches("<meta").count();
    let adds_meta = metas(&new) > metas(&old);
    let says_more = |label: &str| new.matches(label).count() < old.matches(label).count();

    let declarations = conversion.report.detection().declarations().iter();
    let edited_label = declarations.map(|it| it.label()).find(|&label| says_more(label));
    let fate = match settings.declaration_mode() {
        DeclarationMode::Remove => "removed",
        _ => "rewritten",
    };
    let mut edits = Vec::new();
    match edited_label {
        Some(label) => edits.push(format!("label \"{}\" {fate}", excerpt(label))),
        None if old != new && !adds_meta => edits.push(format!("label {fate}")),
        None => {}
    }
    edits.extend(adds_meta.then(|| "meta added".to_owned()));
    edits
}

/// A unified diff between the old text, decoded, and the new.
pub fn diff(conversion: &Conversion) -> String {
    let encoding = conversion.report.detection().encoding();
    let as_it_was = conversion.options.clone().force(encoding).repair(false);
    let as_it_was = as_it_was.declaration(DeclarationMode::Keep).errors(ErrorMode::Replace);
    let old = decode(conversion, as_it_was.replacement(char::REPLACEMENT_CHARACTER));
    let new = decode(conversion, conversion.options.clone());

    let name = printable(&path_name(conversion.original.path));
    let lines = TextDiff::configure().timeout(PATIENCE).diff_lines(&old, &new);
    format!("--- {name}\t{encoding}\n+++ {name}\tUTF-8\n{}", lines.unified_diff())
}

/// The start of the input, without a BOM. If there is more, it is cut at a line's end.
fn decode(conversion: &Conversion, mut options: Options) -> String {
    let original = &conversion.original;
    // The cut may fall within a character, which must not count as an error.
    if conversion.report.replaced() == 0 {
        options = options.errors(ErrorMode::Replace);
    }
    let decoded = options.bom(false).decode(&original.start);
    let mut text = decoded.map(|decoded| decoded.into_string()).unwrap_or_default();
    if let Some(end) = text.rfind('\n').filter(|_| !original.is_whole) {
        text.truncate(end + 1);
    }
    text
}
