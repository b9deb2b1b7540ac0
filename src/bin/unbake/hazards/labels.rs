//! Legacy labels in a page, a script or a server's settings.

use std::sync::LazyLock;

use regex::bytes::Regex;
use unbake::Encoding;

/// What a label can follow. Each may be part of a longer name, as in `AddDefaultCharset`,
/// `mb_internal_encoding` and Python's `coding:`.
pub const KEYWORDS: &str =
    "charset|character[ _]set|coding|code_?page|set names|iconv|htmlspecialchars|htmlentities";

/// Labels that are ordinary words too, and so count only as a value.
const ORDINARY_WORDS: &str = "arabic ascii chinese cyrillic greek hebrew korean logical mac \
    macintosh thai unicode us-ascii visual";

/// The rest of the keyword's name, punctuation, and a word.
static NEXT_WORD: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r#"^\w*(?<gap>[ \t=:,.>(\[\]{"'\\]*)(?<word>[[:alnum:]](?:[\w.:-]*\w)?)(?:\\?["'])?"#)
});
static ARGUMENTS: LazyLock<Regex> = LazyLock::new(|| pattern(r"^\w*\s*\([^;\r\n]*"));
static QUOTED_WORD: LazyLock<Regex> =
    LazyLock::new(|| pattern(r#"["'](?<word>[[:alpha:]][\w.:-]*)(?://\w*)*["']"#));

pub fn pattern(source: &str) -> Regex {
    Regex::new(&format!("(?i-u){source}")).expect("the patterns are constant and sound")
}

/// How many bytes of `after` it takes to name a legacy encoding, if they do. The keyword is the
/// end of `name`.
pub fn legacy_label(name: &[u8], after: &[u8]) -> Option<usize> {
    let name = name.to_ascii_lowercase();
    next_word(&name, after).or_else(|| {
        // As in `mb_convert_encoding($text, 'SJIS')`.
        let mut quoted = QUOTED_WORD.captures_iter(ARGUMENTS.find(after)?.as_bytes());
        let found = quoted.find(|found| is_legacy(&found["word"]) && !is_ordinary(&found["word"]));
        Some(found?.get(0)?.end())
    })
}

fn next_word(name: &[u8], after: &[u8]) -> Option<usize> {
    let found = NEXT_WORD.captures(after)?;
    let (gap, word) = (&found["gap"], &found["word"]);
    let is_label = if gap.is_empty() {
        false
    } else if word.iter().all(u8::is_ascii_digit) {
        (name.ends_with(b"page") || gap == b"(") && is_legacy(&[b"cp", word].concat())
    } else if is_ordinary(word) {
        name.ends_with(b"names") || (name.ends_with(b"charset") && gap.starts_with(b"="))
    } else {
        // To Apache, "On" means ISO-8859-1.
        is_legacy(word) || (name == b"adddefaultcharset" && word.eq_ignore_ascii_case(b"on"))
    };
    is_label.then_some(found.get(0)?.end())
}

fn is_legacy(label: &[u8]) -> bool {
    Encoding::for_label(label).is_some_and(|named| {
        named != Encoding::UTF_8 && !label.eq_ignore_ascii_case(b"replacement")
    })
}

fn is_ordinary(word: &[u8]) -> bool {
    ORDINARY_WORDS.split(' ').any(|ordinary| ordinary.as_bytes().eq_ignore_ascii_case(word))
}

/// Whether a line that starts so is a comment in a script or in settings.
pub fn is_comment(line_start: &[u8]) -> bool {
    let start = line_start.trim_ascii_start();
    let starts_with =
        |openings: &[&str]| openings.iter().any(|it| start.starts_with(it.as_bytes()));
    starts_with(&["#", ";", "//", "/*", "* "]) && !starts_with(&["#define", "#set"])
}
