//! Code pages that differ in few letters, so that reading one as the other need not look odd:
//! Turkish turns into Icelandic.

use std::sync::LazyLock;

use super::code_pages::{CodePage, pages_with_all};
use super::effort::Effort;
use super::misreading::Misreading;
use super::recode::Assumed;
use super::weigher::Weigher;
use crate::Encoding;
use crate::model::{Cost, nats};

/// The page that was assumed, and the actual one.
const NEAR_RELATIVES: [(&str, &str); 9] = [
    ("windows-1252", "windows-1250"),
    ("windows-1252", "ISO-8859-2"),
    ("windows-1252", "windows-1254"),
    ("windows-1252", "windows-1257"),
    ("windows-1250", "ISO-8859-2"),
    ("ISO-8859-2", "windows-1250"),
    ("windows-1253", "ISO-8859-7"),
    ("ISO-8859-7", "windows-1253"),
    ("KOI8-R", "KOI8-U"),
];
/// A pair is worth weighing if the words that it improves gain this much.
const LEAST_GAIN: Cost = nats(10.0);
/// All that these pages have is below this code.
const CODES: usize = 0x2600;

struct Relatives {
    pairs: Vec<(CodePage, CodePage)>,
    /// For each character, a bit for each pair that changes it.
    changes: Vec<u16>,
}

static RELATIVES: LazyLock<Relatives> = LazyLock::new(|| {
    let page = |label| CodePage::of(Encoding::for_label(label)?);
    let pair = |(assumed, actual)| page(assumed).zip(page(actual));
    let pairs = Vec::from_iter(NEAR_RELATIVES.into_iter().filter_map(pair));
    let mut changes = vec![0; CODES];
    for (number, (assumed, actual)) in pairs.iter().enumerate() {
        for char in (0x80..=0xFF).flat_map(|byte| [assumed.char(byte), Some(byte.into())]).flatten()
        {
            let differs = assumed.byte(char).is_some_and(|byte| actual.char(byte) != Some(char));
            changes[char as usize] |= u16::from(differs) << number;
        }
    }
    Relatives { pairs, changes }
});

fn pairs_that_change(char: char) -> u16 {
    RELATIVES.changes.get(char as usize).copied().unwrap_or(0)
}

/// A word that a near relative would change.
pub(super) struct Doubtful<'a> {
    pub(super) word: &'a str,
    /// The most that it can be expected to gain.
    room: Cost,
    pairs: u16,
}

impl<'a> Doubtful<'a> {
    pub(super) fn new(word: &'a str, room: Cost) -> Option<Self> {
        let others = word.chars().filter(|char| !char.is_ascii());
        let pairs = others.fold(0, |all, char| all | pairs_that_change(char));
        (pairs != 0).then_some(Self { word, room, pairs })
    }
}

/// The misreadings by which `words` would gain enough.
pub(super) fn improving(words: &[Doubtful<'_>], effort: &Effort) -> Vec<Misreading> {
    let mut found = Vec::new();
    if words.iter().map(|it| it.room).sum::<Cost>() < LEAST_GAIN {
        return found;
    }
    for (number, &(assumed, actual)) in RELATIVES.pairs.iter().enumerate() {
        let changed = words.iter().filter(|it| {
            it.pairs >> number & 1 != 0 && pages_with_all(it.word) & assumed.alone() != 0
        });
        let gain = |Doubtful { word, .. }: &Doubtful<'_>| {
            let undo = |char| actual.char(assumed.byte(char)?).filter(|it| !it.is_control());
            let undone: Vec<char> = word.chars().map(undo).collect::<Option<_>>()?;
            effort.spend(2 * undone.len());
            Some(
                (Weigher::new().weigh(word).cost - Weigher::new().weigh_chars(&undone).cost).max(0),
            )
        };
        if changed.clone().map(|it| it.room).sum::<Cost>() >= LEAST_GAIN
            && changed.filter_map(gain).sum::<Cost>() >= LEAST_GAIN
        {
            found.push(Misreading { assumed: Assumed::Page(assumed), actual: actual.encoding() });
        }
    }
    found
}
