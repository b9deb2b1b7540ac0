//! A misreading, and how to undo it in one word.

use std::iter;

use super::code_pages::{CodePage, Roles};
use super::forms::Forms;
use super::losses;
use super::recode::{self, Assumed};
use super::scales::{Scales, Weight, is_list_of_letters};
use super::spans::Prices;
use super::words::in_word;
use crate::Encoding;
use crate::model::{Cost, nats};

/// The prices of the commonest misreading of UTF-8, and of a legacy encoding. Few words are valid
/// UTF-8 by chance, while a legacy encoding fits any.
const OF_UTF8: Prices = Prices::in_nats(6.0, 2.0, 3.0);
const OF_LEGACY: Prices = Prices::in_nats(20.0, 4.0, 7.0);
const RARITY_OF_MULTI_BYTE: Cost = nats(7.0);
/// How odd it is to mend a word that looks sound, such as `Å³` or `Fuß“`. Others must vouch for it.
const SOUND_LOOKS: Cost = nats(12.0);

/// The price of a character that stays as it is within a misread word. Punctuation is often added
/// later, and so is text that the assumed encoding cannot hold.
const SOUND_LETTER: Cost = nats(6.0);
const SOUND_PUNCTUATION: Cost = nats(2.0);
const SOUND_STRETCH: Cost = nats(3.0);
/// The price of a malformed sequence in a word that shows a loss, and in one that does not.
const EXPLAINED_ERROR: Cost = nats(4.0);
const UTF8_ERROR: Cost = nats(9.0);
const LEGACY_ERROR: Cost = nats(20.0);

/// Accents that the model lets pass on any letter, though hardly any text has them.
const RARE_ACCENT: Cost = nats(10.0);
/// How many code pages are tried for a layer under the one that is taken off.
const PAGES_BELOW: usize = 2;
/// The price of assuming such a layer, as a restored control does too.
const FURTHER_LAYER: Cost = nats(3.0);
/// The model takes `Ã` for a rare letter, and does not know how often it is garbling.
const HALLMARK: Cost = nats(-4.0);

/// What sound text sets right after a word.
const CLOSING_MARKS: [char; 18] =
    ['²', '³', '¹', '°', '™', '®', '…', '’', '‘', '”', '“', '»', '«', '›', '–', '—', '?', '\u{A0}'];

/// Text that was in `actual`, and was read as `assumed`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Misreading {
    pub(super) assumed: Assumed,
    pub(super) actual: Encoding,
}

/// A word with a misreading undone.
#[derive(Clone, Debug, Default)]
pub(super) struct Undone {
    /// The word to write. What is in doubt stays as it was.
    pub(super) text: String,
    /// The word to weigh, with a guess for what is in doubt.
    likeliest: Vec<char>,
    /// For the losses and the sound characters that it assumes.
    price: Cost,
    /// How many of the word's characters were misread.
    pub(super) misread: usize,
    /// How many characters of `text` were restored.
    pub(super) restored: usize,
    /// Whether some characters were sound.
    pub(super) is_partial: bool,
}

impl Undone {
    /// `word` as the UTF-8 that was misread through `page`, if all of it is that. The result is for
    /// writing, and cannot be weighed.
    pub(super) fn flawless(word: &str, page: CodePage) -> Option<Self> {
        let (mut bytes, mut undone) = (Vec::with_capacity(word.len()), Self::default());
        for char in word.chars() {
            let byte = page.byte(char)?;
            undone.misread += usize::from(!byte.is_ascii());
            undone.restored += usize::from(byte >= 0xC0);
            bytes.push(byte);
        }
        Some(Self { text: String::from_utf8(bytes).ok()?, ..undone })
    }
}

impl Misreading {
    /// Windows' punctuation, which Latin-1 reads as control codes.
    pub(super) const LATIN1: Self =
        Self { assumed: Assumed::Page(CodePage::WESTERN), actual: Encoding::WINDOWS_1252 };

    pub(super) fn of_utf8(assumed: Assumed) -> Self {
        Self { assumed, actual: Encoding::UTF_8 }
    }

    pub(super) fn was_utf8(self) -> bool {
        self.actual == Encoding::UTF_8
    }

    /// The code page through which UTF-8 was misread, if that is what happened.
    pub(super) fn page_of_utf8(self) -> Option<CodePage> {
        match self.assumed {
            Assumed::Page(page) if self.was_utf8() => Some(page),
            _ => None,
        }
    }

    pub(super) fn prices(self) -> Prices {
        let rarity = match self.assumed {
            Assumed::Page(page) => page.rarity(),
            Assumed::MultiByte(_) => RARITY_OF_MULTI_BYTE,
        };
        let (prices, rarity) = match self.is_plain_to_see() {
            true => (OF_UTF8, rarity),
            false => (OF_LEGACY, 2 * rarity + self.actual.prior_cost()),
        };
        Prices { entry: prices.entry + rarity, ..prices }
    }

    /// Whether the form of a word shows it, and not only its language.
    fn is_plain_to_see(self) -> bool {
        self.was_utf8() || self == Self::LATIN1
    }

    /// The weight of `word` with this misreading undone, if it can have been misread so.
    pub(super) fn weigh(self, word: &str, scales: &mut Scales) -> Option<Weight> {
        Some(self.weigh_undone(word, &self.undo(word)?, scales))
    }

    /// The weight of `word` as evidence for this misreading. Whole UTF-8 can hold any text, even
    /// another layer of garbling, so what it makes is never held to be odd.
    pub(super) fn weigh_as_evidence(self, word: &str, scales: &mut Scales) -> Option<Weight> {
        let undone = self.undo(word)?;
        let weight = self.weigh_undone(word, &undone, scales);
        Some(match self.is_borne_out_by_form(&undone) {
            true if self.was_utf8() && looks_sound(word) => {
                Weight { oddity: SOUND_LOOKS + (self.prices().entry - OF_UTF8.entry), ..weight }
            }
            true => Weight { oddity: 0, ..weight },
            false => weight,
        })
    }

    /// Whether all of `word` has the form of UTF-8 that was misread so.
    pub(super) fn accounts_for(self, word: &str) -> bool {
        let is_whole = |undone: Undone| !undone.is_partial && self.is_borne_out_by_form(&undone);
        self.was_utf8() && self.undo(word).is_some_and(is_whole)
    }

    fn is_borne_out_by_form(self, undone: &Undone) -> bool {
        self.page_of_utf8().is_some()
            || self == Self::LATIN1
            || (self.was_utf8() && undone.price == 0)
    }

    fn weigh_undone(self, word: &str, undone: &Undone, scales: &mut Scales) -> Weight {
        let mut weight = scales.weigh_chars(&undone.likeliest);
        // Garbling with another layer under it may read no better, so look one layer further.
        if self.was_utf8() && weight.oddity > 0 {
            for page in CodePage::each_in(Forms::of(&undone.text).flawless).take(PAGES_BELOW) {
                let below = undo_sequences(&undone.text, page);
                let price = below.price + FURTHER_LAYER + page.rarity();
                weight.cost =
                    weight.cost.min(Scales::new().weigh_chars(&below.likeliest).cost + price);
            }
        }
        weight = weight.plus(undone.price);
        // A list of letters follows its neighbours, and gains too little to count as evidence.
        if !self.is_plain_to_see() && is_list_of_letters(word) {
            weight.cost = weight.cost.max(Scales::new().weigh(word).cost - OF_LEGACY.edge / 2);
        }
        weight
    }

    /// `word` with this misreading undone, if it can have been misread so.
    pub(super) fn undo(self, word: &str) -> Option<Undone> {
        let undone = match self.page_of_utf8() {
            Some(page) => undo_sequences(word, page),
            // One control makes this a suspect for all words, and it changes nothing else.
            None if self == Self::LATIN1 && !word.contains(char::is_control) => return None,
            None => self.undo_stretches(word),
        };
        // Two legacy encodings may agree on a word.
        let agrees = !self.is_plain_to_see() && !undone.is_partial;
        (undone.misread > 0 || agrees).then_some(undone)
    }

    /// Decodes again each stretch of `word` that the assumed encoding can hold.
    fn undo_stretches(self, word: &str) -> Undone {
        let mut undone = Undone::default();
        let (mut bytes, mut errors) = (Vec::with_capacity(word.len()), 0);
        let mut sound = 0;
        for char in word.chars() {
            if self.assumed.encode(char, &mut bytes) {
                continue;
            }
            if char != char::REPLACEMENT_CHARACTER {
                undone.is_partial = true;
                undone.price += if bytes.is_empty() && sound > 0 { 0 } else { SOUND_STRETCH };
            }
            errors += recode::decode(self.actual, &bytes, &mut undone.likeliest);
            bytes.clear();
            undone.likeliest.push(char);
            sound += 1;
        }
        errors += recode::decode(self.actual, &bytes, &mut undone.likeliest);

        let error = match self.was_utf8() {
            _ if word.contains(['?', char::REPLACEMENT_CHARACTER]) => EXPLAINED_ERROR,
            true => UTF8_ERROR,
            false => LEGACY_ERROR,
        };
        undone.price += error * errors as Cost;
        let mended = undone.likeliest.iter().copied();
        if mended.clone().ne(word.chars()) {
            undone.misread = word.chars().filter(|char| !char.is_ascii()).count() - sound;
        }
        if errors > 0 || self.may_be_out_of_step(word) {
            undone.text = word.into();
        } else {
            let pairs = mended.clone().zip(word.chars().map(Some).chain(iter::repeat(None)));
            undone.restored =
                pairs.filter(|&(char, was)| !char.is_ascii() && was != Some(char)).count();
            undone.text = mended.collect();
        }
        undone
    }

    /// Whether `word` lost a byte of a pair. Past that, decoding would invent text.
    fn may_be_out_of_step(self, word: &str) -> bool {
        let has_pairs =
            matches!(self.assumed, Assumed::MultiByte(_)) || CodePage::of(self.actual).is_none();
        // Shift_JIS is full of the bytes for which a strict windows-1252 writes `?`. If one of them
        // came through as a control, the tool was not strict.
        let is_questioned = self.actual == recode::SHIFT_JIS
            && self.assumed == Assumed::Page(CodePage::WESTERN)
            && word.as_bytes().windows(2).any(|pair| pair[0] == b'?' && in_word(pair[1]))
            && !word.contains(char::is_control);
        is_questioned || (has_pairs && word.contains(char::REPLACEMENT_CHARACTER))
    }
}

/// Mends each sequence of UTF-8 in `word` that was misread through `page`.
fn undo_sequences(word: &str, page: CodePage) -> Undone {
    let (text, likeliest) = (String::with_capacity(word.len()), Vec::with_capacity(word.len()));
    let mut undone = Undone { text, likeliest, ..Undone::default() };
    let (mut rest, mut in_sound_stretch) = (word, false);
    // Losses are few, so each sequence that is whole, or plainly completed, allows for one more.
    let mut guesses = match page {
        CodePage::WESTERN => 2,
        _ => usize::from(word.chars().filter(|char| !char.is_ascii()).nth(2).is_none()),
    };
    while let Some(first) = rest.chars().next() {
        if first.is_ascii() {
            undone.likeliest.push(first);
            undone.text.push(first);
            (rest, in_sound_stretch) = (&rest[1..], false);
            continue;
        }
        let if_sound = match first {
            _ if page.byte(first).is_none() => SOUND_STRETCH * Cost::from(!in_sound_stretch),
            '\u{A0}' | '«' | '»' | '“' | '”' | '„' | '‘' | '’' | '–' | '—' | '…' | '¿' | '¡'
            | '·' | '•' => SOUND_PUNCTUATION,
            _ => SOUND_LETTER,
        };
        in_sound_stretch = page.byte(first).is_none();
        let whole = |(char, length)| losses::Completion { char, length, price: 0, is_sure: true };
        let found = recode::sequence_at(page, rest).map(whole).inspect(|_| guesses += 1);
        // The lost byte was the last of a sequence in the layer below, which will show which it was.
        let ends_unfinished =
            || losses::stand_in_between(&undone.text, " ", page.alone()).is_some();
        if found.is_none() && first == 'Â' && undone.restored > 0 && ends_unfinished() {
            undone.misread += 1;
            rest = &rest[first.len_utf8()..];
            continue;
        }
        let found = found.or_else(|| {
            guesses =
                guesses.checked_sub(usize::from(Roles::of(first).lead() & page.alone() != 0))?;
            let completion = losses::complete(page, &undone.likeliest, rest, if_sound)?;
            guesses += usize::from(completion.is_sure && completion.length > first.len_utf8());
            Some(completion)
        });
        let Some(losses::Completion { char, length, price, is_sure }) = found else {
            undone.is_partial = true;
            undone.price += if_sound;
            undone.likeliest.push(first);
            undone.text.push(first);
            rest = &rest[first.len_utf8()..];
            continue;
        };
        let garbled;
        (garbled, rest) = rest.split_at(length);
        let is_misread = |char: &char| !char.is_ascii() && *char != char::REPLACEMENT_CHARACTER;
        undone.misread += garbled.chars().filter(is_misread).count();
        let is_hallmark =
            page == CodePage::WESTERN && has_hallmark(garbled, undone.likeliest.last(), price == 0);
        undone.price += price + if is_hallmark { HALLMARK } else { 0 };
        if matches!(char, '\u{30D}'..='\u{31A}' | '\u{31C}'..='\u{322}' | '\u{324}'..='\u{36F}') {
            undone.price += RARE_ACCENT;
        } else if ('\u{80}'..='\u{9F}').contains(&char) {
            undone.price += FURTHER_LAYER;
        }
        undone.likeliest.extend(as_meant(char));
        if is_sure {
            undone.text.push(char);
            undone.restored += 1;
        } else {
            undone.text.push_str(garbled);
        }
    }
    undone
}

/// Whether `word` is shaped as sound ones are: a lone letter, letters of a non-Latin alphabet in one
/// case, a formula such as `√π`, or a word that ends in an accented letter and closing marks.
pub(super) fn looks_sound(word: &str) -> bool {
    let others = || word.chars().filter(|char| !char.is_ascii());
    let all_in = |case: fn(char) -> bool| others().all(|char| char > '\u{36F}' && case(char));
    let is_formula = |char| matches!(char, '0'..='9' | 'Α'..='ω' | '∀'..='⋿' | '±' | '—');

    let bare = word.trim_start_matches(['„', '“', '‘', '«', '¿', '¡']);
    let letters = (bare.strip_suffix("’s").unwrap_or(bare)).trim_end_matches(CLOSING_MARKS);
    let is_word = || {
        letters.chars().all(char::is_uppercase)
            || (letters.chars().skip(1).all(char::is_lowercase)
                && !matches!(letters.chars().nth_back(1), Some('â' | 'в')))
    };
    let is_closed = letters.len() < bare.len()
        && letters.starts_with(char::is_alphabetic)
        && is_word()
        && !(letters == "Ã" || letters.ends_with(['Â', 'Ð']));

    let mut later = word.chars().skip(1);
    let is_lone_letter = matches!([later.next(), later.next()], [None, _] | [Some(' '), Some('A'..='Z' | 'a'..='z')])
        && others().count() == 1;

    is_lone_letter
        || all_in(char::is_lowercase)
        || (all_in(char::is_uppercase) && !word.contains(|char: char| char.is_ascii_digit()))
        || word.chars().all(is_formula)
        || is_closed
}

/// Whether `garbled`, which follows `before`, opens as misread UTF-8 often does and sound text hardly
/// ever.
fn has_hallmark(garbled: &str, before: Option<&char>, is_whole: bool) -> bool {
    let follows_capital = before.is_some_and(|before| before.is_uppercase());
    let follows_small_letter = before.is_some_and(char::is_ascii_lowercase);
    garbled.starts_with("â€")
        || (follows_small_letter && garbled.starts_with(['Ä', 'Å']))
        || (!follows_capital
            && (garbled.starts_with('Ã') || (is_whole && garbled.starts_with('Â'))))
}

/// What to weigh for a restored character. A control is Windows' punctuation that went through
/// Latin-1 before, and a BOM is as good as nothing.
fn as_meant(char: char) -> Option<char> {
    match char {
        '\u{FEFF}' => None,
        '\u{80}'..='\u{9F}' => CodePage::WESTERN.char(char as u8),
        _ => Some(char),
    }
}
