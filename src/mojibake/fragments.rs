//! Stretches of UTF-8 that were misread as windows-1252, such as `Ã©`, amid any other text.

use std::ops::Range;

use memchr::memchr_iter;

use super::latin;
use crate::model::{self, Cost, nats};

/// How much likelier the mended text must be. `ß“` and `é »` are valid UTF-8 by chance, and gain
/// less.
const MARGIN: Cost = nats(8.0);
/// Two characters are the likeliest to fit by chance, so what they make must be in common use.
const DEAREST_LONE_LETTER: Cost = nats(18.0);
/// The most characters mended at once: a whole number of them at each depth of misreading.
const LONGEST: usize = 216;
/// How many letters on each side help to judge a stretch.
const CONTEXT: usize = 8;
/// [`find`] looks no further than this many bytes before a stretch's start, or after it.
pub(super) const REACH_BACK: usize = CONTEXT * 4;
const REACH_AHEAD: usize = (LONGEST + 4) * 4 * 3;

/// A misread stretch.
#[derive(Clone, Debug)]
pub(super) struct Fragment {
    pub(super) range: Range<usize>,
    pub(super) mended: String,
    /// The characters restored, summed over the steps back.
    pub(super) repairs: u64,
}

/// The first misread stretch that starts at or after `from`. If there is none, how far `text` is
/// known to be sound: unless it is `whole`, its end may be the start of one.
pub(super) fn find(text: &str, from: usize, whole: bool) -> Result<Fragment, usize> {
    let mut sound = from;
    // Every lead byte of UTF-8, once misread and written as UTF-8, starts with 0xC3.
    for start in memchr_iter(0xC3, &text.as_bytes()[from..]).map(|index| from + index) {
        if start < sound || text.as_bytes().get(start + 2).is_some_and(u8::is_ascii) {
            continue;
        }
        let (once, length) = step_back(&text[start..]);
        let end = start + length;
        if !whole
            && text[end..].chars().nth(CONTEXT).is_none()
            && !text[end..].contains(|char: char| char.is_ascii() && !char.is_alphabetic())
        {
            debug_assert!(text.len() - start < REACH_AHEAD);
            return Err(start);
        }
        if let Some(fragment) = (length > 0).then(|| judge(text, start..end, once)).flatten() {
            return Ok(fragment);
        }
        sound = end;
    }
    Err(text.len())
}

/// Undoes one misreading at the start of `text`, as far as it goes. Returns the bytes that took.
fn step_back(text: &str) -> (String, usize) {
    let mut mended = String::new();
    let mut chars = text.chars();
    let mut rest = text;
    for _ in 0..LONGEST {
        let mut bytes = chars.by_ref().map_while(latin::byte_of);
        let Some(lead @ 0xC2..=0xF4) = bytes.next() else { break };
        let mut sequence = [lead; 4];
        let sequence = &mut sequence[..lead.leading_ones() as usize];
        sequence[1..].fill_with(|| bytes.next().unwrap_or(0));
        let Ok(char) = str::from_utf8(sequence) else { break };
        mended.push_str(char);
        rest = chars.as_str();
    }
    (mended, text.len() - rest.len())
}

/// Picks how many misreadings to undo, if any, by which text is likeliest.
fn judge(text: &str, range: Range<usize>, once: String) -> Option<Fragment> {
    let letters = |chars: &mut dyn Iterator<Item = char>| -> usize {
        chars.take(CONTEXT).take_while(|&char| model::is_letter(char)).map(char::len_utf8).sum()
    };
    let word = range.start - letters(&mut text[..range.start].chars().rev())
        ..range.end + letters(&mut text[range.end..].chars());
    let (before, after) = (&text[word.start..range.start], &text[range.end..word.end]);
    let cost =
        |middle: &str| model::cost_of(before.chars().chain(middle.chars()).chain(after.chars()));

    let further = |mended: &String| {
        Some(step_back(mended)).filter(|(_, length)| *length == mended.len()).map(|(text, _)| text)
    };
    let steps = std::iter::successors(Some(once), further).scan(0, |repairs, mended| {
        *repairs += mended.chars().count() as u64;
        Some((cost(&mended), mended, *repairs))
    });
    let (least, mended, repairs) = steps.min_by_key(|&(cost, ..)| cost)?;
    let is_odd_alone = mended.len() == 2 && least - cost("") > DEAREST_LONE_LETTER;
    // Amid misread legacy text, a few bytes are UTF-8 by chance.
    let is_misread = |char: char| {
        !char.is_ascii() && latin::byte_of(char).is_some() && !"\u{A0}«“„‘¿¡".contains(char)
    };
    let is_chance = mended.chars().nth(1).is_none() && text[..range.start].ends_with(is_misread);
    (!is_odd_alone && !is_chance && least + MARGIN < cost(&text[range.clone()]))
        .then_some(Fragment { range, mended, repairs })
}
