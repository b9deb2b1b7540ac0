//! What speaks for a misreading, once unfamiliarity is set aside.
//!
//! The model finds the likeliest reading, but it takes every language that it lacks, every formula
//! and every ornament for garbage. So a word as it stands is held to cost no more than any word of
//! its length, but for the [faults](shape::faults) in its shape. To be evidence, what mending makes
//! must beat that.

use std::collections::BTreeSet;
use std::ops::Range;

use super::code_pages::CodePage;
use super::misreading::Misreading;
use super::prices;
use super::recode::Assumed;
use super::shape::{self, GREEK, IDEOGRAPHS, LATIN, Script, is_list_of_letters, script_of};
use super::undone::Undone;
use crate::model::{Cost, misfit_of_one_language, nats};
use crate::spans::Setting;

/// A legacy encoding can turn fewer letters than this into anything. An ideograph counts as two.
const FEWEST_LETTERS: usize = 3;
/// How many mended words are tested for being in one language, and how many characters on each
/// side of each.
const LANGUAGE_SAMPLE: usize = 64;
const NEIGHBOURHOOD: usize = 24;

/// A word that reads best with a misreading undone.
pub(super) struct Candidate {
    /// Its number among the words of the passage.
    pub(super) number: usize,
    pub(super) range: Range<usize>,
    pub(super) setting: Setting,
    pub(super) undone: Undone,
    pub(super) cost_as_it_stands: Cost,
    pub(super) cost_undone: Cost,
}

#[derive(Clone, Copy)]
struct Support {
    gain: Cost,
    /// Whether mending takes a fault out of the word's shape.
    shows_damage: bool,
}

/// By how much the evidence for `misreading` exceeds its `price`, in a `text` of so many `words`.
/// Spans of `candidates` that have none of their own are dropped, unless most of the text was misread.
pub(super) fn margin(
    misreading: Misreading,
    price: Cost,
    candidates: &mut Vec<Candidate>,
    text: &str,
    words: usize,
) -> Cost {
    // The more words are sound, the likelier it is that one of them reads otherwise by chance.
    let chance = nats(0.7) * (words / candidates.len().max(1)).max(1).ilog2() as Cost;
    let is_legacy = !misreading.is_plain_to_see();
    let is_foreign = is_legacy && !is_in_one_language(misreading, candidates, text);
    let supports = Vec::from_iter(candidates.iter().map(|word| {
        let mut support = support(misreading, word, text);
        if !support.shows_damage && word.undone.misread > 0 {
            // Whole rows of ideographs are the UTF-8 of some alphabet, so a dictionary has many.
            let is_from_row = chance > 0
                && matches!(misreading.assumed, Assumed::MultiByte(_))
                && word.undone.restored + word.undone.losses >= word.undone.misread;
            let is_void =
                is_from_row || (is_foreign && scripts(&word.undone).all(|script| script == LATIN));
            support.gain = if is_void { support.gain.min(0) } else { support.gain };
            // A legacy encoding fits any word, so one that it does not improve speaks against it.
            let deduction = prices::SLIGHT_GAIN + chance;
            support.gain -= if is_legacy { deduction } else { support.gain.min(deduction) };
        }
        support
    }));
    let new = || candidates.iter().zip(&supports).filter(|(word, _)| !word.setting.is_repeat);
    let mut margin = new().map(|(_, it)| it.gain.max(-prices::SLIGHT_GAIN)).sum::<Cost>() - price;
    let mut gaining = new().filter(|(_, it)| it.gain > 0);
    if let (Some((word, _)), None) = (gaining.next(), gaining.next())
        && has_new_script(word, text, misreading)
    {
        margin -= prices::LONE_WORD_IN_NEW_SCRIPT;
    }
    // If the model misjudges one letter, it does so in every word that has it.
    if is_legacy && price > 0 && changes_one_letter(candidates, text) {
        let shows_damage = 2 * new().filter(|(_, it)| it.shows_damage).count() > new().count();
        let changed = new().filter(|(word, _)| word.undone.misread > 0).count();
        margin = match misreading.assumed {
            Assumed::Page(page)
                if shows_damage && page.rarity() <= prices::THROUGH_NOTORIOUS_PAGE =>
            {
                margin
            }
            // Slovene has only `č` to lose, and then one common word after another comes back.
            Assumed::Page(CodePage::WESTERN)
                if margin >= price && margin >= prices::CLEAR_GAIN * changed as Cost =>
            {
                margin
            }
            Assumed::Page(CodePage::WESTERN) => margin.min(-1),
            _ => -price,
        };
    }

    let mut others = new().filter(|&(word, &it)| it.gain > 0 && !looks_sound(word, it, text));
    let is_widespread = price == 0 || is_legacy || others.nth(1).is_some();
    let mut kept = Vec::new();
    for span in candidates.chunk_by(|one, next| one.number + 1 == next.number) {
        let gain: Cost = supports[kept.len()..][..span.len()].iter().map(|it| it.gain).sum();
        let own =
            Vec::from_iter(span.iter().zip(&supports[kept.len()..]).map(|(word, support)| {
                (chance == 0 || gain > 0) && (is_widespread || !looks_sound(word, *support, text))
            }));
        kept.extend(own);
    }
    let mut kept = kept.into_iter();
    candidates.retain(|_| kept.next() == Some(true));
    margin
}

/// Whether `word` is a letter or a word with a mark after it, as `Å²` and `IRMÃ”` are. One garbled
/// word beside it is too little to change it.
fn looks_sound(word: &Candidate, support: Support, text: &str) -> bool {
    let garbled = &text[word.range.clone()];
    !support.shows_damage
        && (word.undone.restored, word.undone.losses) == (1, 0)
        && !garbled.ends_with(char::is_alphabetic)
}

fn support(misreading: Misreading, word: &Candidate, text: &str) -> Support {
    let (garbled, undone) = (&text[word.range.clone()], &word.undone);
    let gain = word.cost_as_it_stands - word.cost_undone;
    if is_lone_letter(garbled) && misreading.is_plain_to_see() && undone.typical_sequences == 0 {
        let worth = worth_of_lone_letter(&text[..word.range.start], &text[word.range.start..]);
        return Support { gain: gain.min(worth), shows_damage: worth > 0 };
    }
    if is_ornament(garbled) || (garbled == "Â\u{A0}" && is_headword(text, &word.range)) {
        return Support { gain: 0, shows_damage: false };
    }
    let faults = shape::faults(garbled.chars());
    let faults_left = shape::faults(undone.likeliest.iter().copied());
    let for_faults = prices::FAULT_OF_SHAPE * (faults - faults_left).max(undone.typical_sequences);
    let likely_gain = gain.min(unfamiliar_cost(garbled.chars()) + for_faults - word.cost_undone);

    let is_list = || is_list_of_letters(garbled) || is_list_of_letters(&undone.text);
    let counts = if is_list_of_pairs(garbled, misreading.assumed) {
        false
    } else if !misreading.is_plain_to_see() {
        has_word(undone) && faults_left <= faults / 4 && !is_list()
    } else if misreading.page_of_utf8().is_none() && undone.losses > 0 && undone.restored < 2 {
        false
    } else if for_faults == 0 {
        // What mending makes must be likely by itself, and not just likelier.
        word.cost_undone <= unfamiliar_cost(undone.likeliest.iter().copied()) && !is_list()
    } else {
        !(undone.is_partial && is_list_of_letters(garbled))
    };
    let gain = match (misreading.is_plain_to_see(), counts) {
        // UTF-8 may hold a language that the model lacks, too.
        (true, true) => likely_gain.max(gain.min(for_faults)).max(0),
        (true, false) => 0,
        // A word that repeats a few characters says no more than they do.
        (false, true) => {
            likely_gain.min(prices::MOST_FOR_A_CHARACTER * distinct_characters(garbled))
        }
        (false, false) => likely_gain.min(0),
    };
    Support { gain, shows_damage: for_faults > 0 }
}

/// Whether `word` is a few parts of a frame or a picture, and nothing else.
fn is_ornament(word: &str) -> bool {
    word.chars().nth(3).is_none() && word.chars().all(|char| ('─'..='▟').contains(&char))
}

/// Whether `word` stands by itself before a colon.
fn is_headword(text: &str, word: &Range<usize>) -> bool {
    text[word.end..].starts_with(':')
        && !text[..word.start].ends_with(|it: char| !it.is_whitespace())
}

/// The most that the lone letter which opens `rest` says. Mostly it is being named. But `Â` may cling
/// to a mark as a no-break space does, and `Ã` may stand in a sentence as `à` does.
fn worth_of_lone_letter(before: &str, rest: &str) -> Cost {
    let goes_on =
        |rest: &str| rest.starts_with(|it: char| it.is_lowercase() || it.is_ascii_digit());
    let follows_word = before
        .strip_suffix(' ')
        .is_some_and(|it| it.ends_with(|it: char| it.is_lowercase() || it == ','));
    match rest.strip_prefix("Ã ").filter(|_| follows_word || before.is_empty()) {
        // One space was the no-break space.
        Some(rest) if rest.is_empty() || rest.strip_prefix(' ').is_some_and(goes_on) => {
            prices::FAULT_OF_SHAPE
        }
        Some(rest) if goes_on(rest) => prices::FAULT_OF_SHAPE * 2 / 5,
        _ if rest.starts_with("Â ") && before.ends_with(['.', ',', ':', '!', ')', '>']) => {
            prices::FAULT_OF_SHAPE
        }
        _ => 0,
    }
}

/// How many different characters the start of `word` has.
fn distinct_characters(word: &str) -> Cost {
    BTreeSet::from_iter(word.chars().take(256)).len() as Cost
}

/// Whether mending makes enough letters in a row.
fn has_word(undone: &Undone) -> bool {
    let worth = |&char: &char| script_of(char).map(|it| 1 + usize::from(it == IDEOGRAPHS));
    let runs = undone.likeliest.split(|char| worth(char).is_none() && *char != '’');
    runs.map(|run| run.iter().filter_map(worth).sum())
        .any(|letters: usize| letters >= FEWEST_LETTERS)
}

/// Whether mending changes only one character throughout, in either case.
fn changes_one_letter(candidates: &[Candidate], text: &str) -> bool {
    let mut changed = candidates.iter().flat_map(|word| {
        let others = text[word.range.clone()].chars().filter(|char| !char.is_ascii());
        others.filter(|char| !word.undone.likeliest.contains(char)).flat_map(char::to_lowercase)
    });
    changed.next().is_some_and(|first| changed.all(|other| other == first))
}

/// Whether `word` lists ideographs in the order of their codes in `assumed`, as a dictionary does.
fn is_list_of_pairs(word: &str, assumed: Assumed) -> bool {
    /// A list leaves out some characters, but seldom more than this many in a row.
    const LONGEST_STEP: u32 = 32;
    let code = |char| {
        let mut bytes = Vec::new();
        assumed.encode(char, &mut bytes);
        bytes.into_iter().fold(0, |code, byte| code << 8 | u32::from(byte))
    };
    if !matches!(assumed, Assumed::MultiByte(it) if it.unit_width() == 1)
        || word.contains(|it: char| it.is_ascii_lowercase())
    {
        return false;
    }
    let codes = Vec::from_iter(word.chars().filter(|it| !it.is_ascii()).take(32).map(code));
    let is_step = |pair: &&[u32]| (0..=LONGEST_STEP).contains(&pair[1].wrapping_sub(pair[0]));
    codes.len() > 1 && 4 * codes.windows(2).filter(is_step).count() >= 3 * (codes.len() - 1)
}

/// Whether `word` is one letter, with whatever a stand-in for a lost byte has joined to it.
fn is_lone_letter(word: &str) -> bool {
    let mut rest = word.trim_start_matches(['?', '\\', '^', '`', '[', '{']).chars();
    rest.next().is_some_and(char::is_alphabetic)
        && rest.as_str().is_ascii()
        && !rest.as_str().starts_with(char::is_alphabetic)
}

/// The most that a sound word costs, whether the model knows its like or not.
fn unfamiliar_cost(word: impl Iterator<Item = char>) -> Cost {
    let costs = word.map(|char| match char {
        '\u{80}'..='¿' | '\u{2000}'..'\u{2E80}' | '｡'..='ﾟ' => prices::UNFAMILIAR_SYMBOL,
        // The model prices the letters of a script that it does not know nearly as high.
        '\u{530}'..='\u{58F}' | '\u{900}'..='\u{DFF}' | '\u{E80}'..='\u{1CFF}' => {
            prices::UNFAMILIAR_IDEOGRAPH * 2 / 3
        }
        '\u{2E80}'.. => prices::UNFAMILIAR_IDEOGRAPH,
        _ => prices::UNFAMILIAR_LETTER,
    });
    prices::UNFAMILIAR_WORD + costs.sum::<Cost>()
}

/// The script of each letter that mending makes or keeps.
fn scripts(undone: &Undone) -> impl Iterator<Item = Script> {
    undone.likeliest.iter().filter_map(|&char| script_of(char))
}

/// Whether mending `word` makes just a few letters, of a script that `text` lacks.
fn has_new_script(word: &Candidate, text: &str, misreading: Misreading) -> bool {
    let is_alone = !text[..word.range.start].contains(char::is_alphabetic)
        && !text[word.range.end..].contains(char::is_alphabetic);
    let made = || scripts(&word.undone).filter(|&script| script != LATIN);
    let is_western = misreading == Misreading::WESTERN_UTF8;
    let is_short =
        made().nth(if is_alone || is_western { 1 } else { FEWEST_LETTERS - 1 }).is_none();
    // Science sets a Greek letter in text of any script.
    if is_western && made().all(|script| script == GREEK) {
        return false;
    }
    let is_new = |made| !text.chars().any(|char| !char.is_ascii() && script_of(char) == Some(made));
    is_short && made().next().is_some_and(is_new)
}

/// Whether the mended words and the ASCII ones beside them are all in one language, which the true
/// encoding is used for. Latin words of any language read well, one by one, in some other.
fn is_in_one_language(misreading: Misreading, candidates: &[Candidate], text: &str) -> bool {
    let is_prose = |byte: &u8| byte.is_ascii_alphabetic() || b" ,.'-".contains(byte);
    let (bytes, mut sample, mut done) = (text.as_bytes(), Vec::new(), 0);
    for word in candidates.iter().filter(|word| !word.setting.is_repeat).take(LANGUAGE_SAMPLE) {
        let Range { start, end } = word.range;
        let before =
            bytes[done..start].iter().rev().take(NEIGHBOURHOOD).take_while(|it| is_prose(it));
        let before = &text[start - before.count()..start];
        let after = &text[end..end
            + bytes[end..].iter().take(NEIGHBOURHOOD).take_while(|it| is_prose(it)).count()];
        // A word at either end may be cut, or go on with an accent.
        let before = before.trim_start_matches(char::is_alphabetic);
        let after = after.trim_end_matches(char::is_alphabetic);
        sample.extend(before.chars().chain(word.undone.likeliest.iter().copied()));
        sample.extend(after.chars().chain([' ']));
        done = end + after.len();
    }
    misfit_of_one_language(&sample, misreading.actual.languages())
        <= prices::MOST_MISFIT_OF_MENDED_WORDS
}
