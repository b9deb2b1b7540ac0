//! The letters that text in a language is bound to hold.

use std::ops::RangeInclusive;

/// Languages that are written in one script only, by the script. For Japanese it is the kana,
/// since ideographs are what most garbling looks like.
const SCRIPTS: [(&str, RangeInclusive<char>); 14] = [
    ("ja", '\u{3041}'..='\u{30FF}'),
    ("zh", '\u{4E00}'..='\u{9FFF}'),
    ("ko", '\u{AC00}'..='\u{D7A3}'),
    ("ru uk bg be mk", '\u{400}'..='\u{4FF}'),
    ("el", '\u{370}'..='\u{3FF}'),
    ("he iw yi", '\u{5D0}'..='\u{5F2}'),
    ("ar fa ur ps", '\u{600}'..='\u{6FF}'),
    ("th", '\u{E00}'..='\u{E7F}'),
    ("hi mr ne", '\u{900}'..='\u{97F}'),
    ("bn", '\u{980}'..='\u{9FF}'),
    ("hy", '\u{530}'..='\u{58F}'),
    ("ka", '\u{10A0}'..='\u{10FF}'),
    ("am ti", '\u{1200}'..='\u{137F}'),
    (
        "en de fr es pt it nl da no nb nn sv fi is ca et lv lt pl cs sk hu sl hr ro sq tr vi id",
        'A'..='z',
    ),
];

/// The letters for a BCP 47 tag in lower case, if they are known.
pub(super) fn letters_of(tag: &str) -> Option<RangeInclusive<char>> {
    let mut subtags = tag.split('-');
    let primary = subtags.next()?;
    if subtags.any(|subtag| subtag == "latn") {
        return Some('A'..='z');
    }
    SCRIPTS
        .into_iter()
        .find(|(tags, _)| tags.split(' ').any(|tag| tag == primary))
        .map(|(_, letters)| letters)
}
