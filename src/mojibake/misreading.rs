//! A misreading, and how to undo it in one word.

use std::iter;

use super::code_pages::{CodePage, Roles, pages_with_all};
use super::effort::Effort;
use super::forms::Forms;
use super::losses;
use super::pairs;
use super::prices;
use super::recode::{self, Assumed};
use super::shape::{self, is_list_of_letters};
use super::undone::{Completion, Undone};
use super::weigher::{Weigher, Weight};
use super::words::in_word;
use crate::Encoding;
use crate::codec::CharDecoder;
use crate::model::{Cost, nats};
use crate::spans::Prices;

/// How many code pages are tried for a layer under the one that is taken off.
const PAGES_BELOW: usize = 2;

/// Text that was in `actual`, and was read as `assumed`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Misreading {
    pub(super) assumed: Assumed,
    pub(super) actual: Encoding,
}

impl Misreading {
    /// The commonest of all.
    pub(super) const WESTERN_UTF8: Self = Self::of_utf8(Assumed::Page(CodePage::WESTERN));
    /// Windows' punctuation, which Latin-1 reads as control codes.
    pub(super) const LATIN1: Self = Self { actual: Encoding::WINDOWS_1252, ..Self::WESTERN_UTF8 };
    /// UTF-16 in either byte order, which is undone a [passage](super::utf16) at a time.
    pub(super) const UTF16: Self = Self { actual: Encoding::UTF_16LE, ..Self::WESTERN_UTF8 };

    pub(super) const fn of_utf8(assumed: Assumed) -> Self {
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
            Assumed::MultiByte(_) => prices::THROUGH_MULTI_BYTE,
        };
        match self.is_plain_to_see() {
            true => Prices {
                entry: prices::MISREAD_UTF8 + rarity,
                edge: prices::MISREAD_UTF8_EDGE,
                inner_edge: prices::MISREAD_UTF8_INNER_EDGE,
            },
            false => Prices {
                entry: prices::MISREAD_LEGACY + 2 * rarity + self.actual.prior_cost(),
                edge: prices::MISREAD_LEGACY_EDGE,
                inner_edge: prices::MISREAD_LEGACY_INNER_EDGE,
            },
        }
    }

    /// By how much its evidence may fall short of its price, and the gate still flag it.
    pub(super) fn doubt(self) -> Cost {
        if self.is_plain_to_see() { prices::DOUBT_OF_UTF8 } else { prices::DOUBT_OF_LEGACY }
    }

    /// Whether the form of a word shows it, and not only its language.
    pub(super) fn is_plain_to_see(self) -> bool {
        self.was_utf8() || self == Self::LATIN1
    }

    /// The weight of `word` with this misreading undone, if it can have been misread so.
    pub(super) fn weigh(
        self,
        word: &str,
        weigher: &mut Weigher,
        effort: &Effort,
    ) -> Option<Weight> {
        Some(self.weigh_undone(word, &self.undo(word, effort)?, weigher, effort))
    }

    /// Whether all of `word` has the form of UTF-8 that was misread so.
    pub(super) fn accounts_for(self, word: &str, effort: &Effort) -> bool {
        self.was_utf8()
            && self.page_of_utf8().is_none_or(|page| pages_with_all(word) & page.alone() != 0)
            && self.undo(word, effort).is_some_and(|undone| !undone.is_partial)
    }

    /// Whether the form of a word bears it out. Then the word may be any text, even another layer of
    /// garbling, and is not held to be odd.
    pub(super) fn is_borne_out(self, undone: &Undone) -> bool {
        self.page_of_utf8().is_some() || (self.is_plain_to_see() && !undone.is_partial)
    }

    pub(super) fn weigh_undone(
        self,
        word: &str,
        undone: &Undone,
        weigher: &mut Weigher,
        effort: &Effort,
    ) -> Weight {
        effort.spend(undone.likeliest.len());
        let mut weight = weigher.weigh_chars(&undone.likeliest);
        // Garbling with another layer under it may read no better, so look one layer further.
        if self.was_utf8() && weight.oddity > 0 {
            for page in CodePage::each_in(Forms::flawless_in(&undone.text)).take(PAGES_BELOW) {
                effort.spend(undone.likeliest.len());
                let below = undo_sequences(&undone.text, page, effort);
                let price = below.price + prices::FURTHER_LAYER + page.rarity();
                weight.cost =
                    weight.cost.min(Weigher::new().weigh_chars(&below.likeliest).cost + price);
            }
        }
        weight = weight.plus(undone.price);
        // A list of letters follows its neighbours, and gains too little to change them.
        if !self.is_plain_to_see() && is_list_of_letters(word) {
            let as_it_stands = Weigher::new().weigh(word).cost;
            weight.cost = weight.cost.max(as_it_stands - prices::MISREAD_LEGACY_EDGE / 2);
        }
        weight
    }

    /// `word` with this misreading undone, if it can have been misread so.
    pub(super) fn undo(self, word: &str, effort: &Effort) -> Option<Undone> {
        effort.spend(word.len() / 2);
        let undone = match self.assumed {
            Assumed::Page(page) if self.was_utf8() => undo_sequences(word, page, effort),
            Assumed::MultiByte(assumed) if self.was_utf8() => {
                // Any ideographs may be ASCII in UTF-16, so that must be ordinary text.
                let is_ordinary = |it: &Undone| {
                    Weigher::new().weigh_chars(&it.likeliest).oddity
                        <= nats(1.0) * it.likeliest.len() as Cost
                };
                pairs::undo(word, assumed)
                    .filter(|it| assumed.unit_width() == 1 || is_ordinary(it))?
            }
            // One control has this proposed for all words, and it changes nothing else.
            _ if self == Self::LATIN1 && !word.contains(char::is_control) => return None,
            _ => self.undo_legacy(word),
        };
        // Two legacy encodings may agree on a word.
        let agrees = !self.is_plain_to_see() && !undone.is_partial;
        (undone.misread > 0 || agrees).then_some(undone)
    }

    /// Decodes again each stretch of `word` that the assumed encoding can hold.
    fn undo_legacy(self, word: &str) -> Undone {
        let mut undone = Undone::default();
        let (mut bytes, mut errors, mut sound) = (Vec::with_capacity(word.len()), 0, 0);
        let mut decode = |bytes: &[u8], text: &mut Vec<char>| {
            CharDecoder::new(self.actual).decode(bytes, true, |char| {
                text.extend(char);
                errors += Cost::from(char.is_none());
            });
        };
        for char in word.chars() {
            if self.assumed.encode(char, &mut bytes) {
                continue;
            }
            if char != char::REPLACEMENT_CHARACTER {
                undone.is_partial = true;
                let goes_on = bytes.is_empty() && sound > 0;
                undone.price += if goes_on { 0 } else { prices::SOUND_STRETCH_AMID_GARBLING };
            }
            decode(&bytes, &mut undone.likeliest);
            bytes.clear();
            undone.likeliest.push(char);
            sound += 1;
        }
        decode(&bytes, &mut undone.likeliest);

        let shows_loss = word.contains(['?', char::REPLACEMENT_CHARACTER]);
        undone.price += errors
            * if shows_loss { prices::ERROR_AT_A_LOSS } else { prices::ERROR_IN_MISREAD_LEGACY };
        let mended = undone.likeliest.iter().copied();
        if mended.clone().ne(word.chars()) {
            undone.misread = word.chars().filter(|char| !char.is_ascii()).count() - sound;
        }
        // A control that makes no sound word as Windows' punctuation came from somewhere else.
        let is_half_mended = self == Self::LATIN1 && shape::faults(mended.clone()) > 0;
        if errors > 0 || is_half_mended || self.may_be_out_of_step(word) {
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
        // Shift_JIS is full of the bytes for which a strict windows-1252 writes `?`. If one of them
        // came through as a control, the tool was not strict.
        let is_questioned = self.actual == recode::SHIFT_JIS
            && self.assumed == Assumed::Page(CodePage::WESTERN)
            && word.as_bytes().windows(2).any(|pair| pair[0] == b'?' && in_word(pair[1]))
            && !word.contains(char::is_control);
        let has_pairs =
            || matches!(self.assumed, Assumed::MultiByte(_)) || CodePage::of(self.actual).is_none();
        is_questioned || (word.contains(char::REPLACEMENT_CHARACTER) && has_pairs())
    }
}

/// Mends each sequence of UTF-8 in `word` that was misread through `page`.
fn undo_sequences(word: &str, page: CodePage, effort: &Effort) -> Undone {
    let (text, likeliest) = (String::with_capacity(word.len()), Vec::with_capacity(word.len()));
    let mut undone = Undone { text, likeliest, ..Undone::default() };
    let (mut rest, mut in_sound_stretch, mut latest_guess) = (word, false, None);
    // Losses are few, so each sequence that is whole, or plainly completed, allows for one more.
    let mut guesses = match page {
        CodePage::WESTERN => 2,
        _ => usize::from(word.chars().filter(|char| !char.is_ascii()).nth(2).is_none()),
    };
    // The mark that would close a sound opening one, as in `«Â»`.
    let mut closing = None;
    while let Some(first) = rest.chars().next() {
        if first.is_ascii() {
            undone.keep(first, 0);
            (rest, in_sound_stretch) = (&rest[1..], false);
            continue;
        }
        let if_sound = match first {
            _ if page.byte(first).is_none() => {
                prices::SOUND_STRETCH_AMID_GARBLING * Cost::from(!in_sound_stretch)
            }
            '\u{A0}' | '«' | '»' | '“' | '”' | '„' | '‘' | '’' | '–' | '—' | '…' | '¿' | '¡'
            | '·' | '•' => prices::SOUND_MARK_AMID_GARBLING,
            _ => prices::SOUND_LETTER_AMID_GARBLING,
        };
        in_sound_stretch = page.byte(first).is_none();
        if first < 'à'
            && first.is_alphabetic()
            && closing.is_some()
            && rest.chars().nth(1) == closing
        {
            undone.keep(first, if_sound);
            rest = &rest[first.len_utf8()..];
            continue;
        }
        let whole = |(char, length)| Completion { char, length, price: 0, is_sure: true };
        let found = losses::mark_without_lead(page, undone.likeliest.last(), rest)
            .or_else(|| recode::sequence_at(page, rest).map(whole).inspect(|_| guesses += 1));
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
            let completion = losses::complete(page, &undone.likeliest, rest, if_sound, effort)?;
            guesses += usize::from(completion.is_sure && completion.length > first.len_utf8());
            undone.losses += 1;
            Some(completion)
        });
        let Some(Completion { char, length, price, is_sure }) = found else {
            closing = closing_mark(first).or(closing);
            undone.keep(first, if_sound);
            rest = &rest[first.len_utf8()..];
            continue;
        };
        let garbled;
        (garbled, rest) = rest.split_at(length);
        let is_misread = |char: &char| !char.is_ascii() && *char != char::REPLACEMENT_CHARACTER;
        let misread = garbled.chars().filter(is_misread).count();
        undone.misread += misread;
        undone.price += price;
        let is_typical_garbling = page == CodePage::WESTERN
            && is_typical(garbled, undone.likeliest.last(), rest, price == 0);
        if is_typical_garbling {
            undone.price += prices::TYPICAL_GARBLING;
        }
        let has_trail = misread > 1;
        undone.typical_sequences +=
            i32::from(has_trail && (is_typical_garbling || is_common_mark(char)));
        if matches!(char, '\u{30D}'..='\u{31A}' | '\u{31C}'..='\u{322}' | '\u{324}'..='\u{36F}') {
            undone.price += prices::RARE_ACCENT;
        } else if ('\u{80}'..='\u{9F}').contains(&char) {
            undone.price += prices::FURTHER_LAYER;
        }
        undone.likeliest.extend(as_meant(char));
        // A guess is no evidence for the same guess after it.
        if is_sure && (price == 0 || latest_guess != Some(char)) {
            undone.text.push(char);
            undone.restored += 1;
        } else {
            undone.text.push_str(garbled);
            latest_guess = Some(char);
        }
    }
    undone
}

/// Whether `garbled`, which stands between `before` and `after`, opens as misread UTF-8 often does and sound text hardly
/// ever.
fn is_typical(garbled: &str, before: Option<&char>, after: &str, is_whole: bool) -> bool {
    // A word in capitals may end in `Ã`, and then any mark may follow.
    let goes_on = is_whole && after.starts_with(char::is_uppercase) && !garbled.ends_with('\u{A0}');
    let follows_capital = before.is_some_and(|before| before.is_uppercase()) && !goes_on;
    let follows_small_letter = before.is_some_and(char::is_ascii_lowercase);
    garbled.starts_with("â€")
        || (follows_small_letter && garbled.starts_with(['Ä', 'Å']))
        || (!follows_capital
            && (garbled.starts_with('Ã') || (is_whole && garbled.starts_with('Â'))))
}

fn closing_mark(opening: char) -> Option<char> {
    let pairs = [
        ('«', '»'),
        ('»', '«'),
        ('“', '”'),
        ('„', '“'),
        ('‘', '’'),
        ('‹', '›'),
        ('\u{A0}', '\u{A0}'),
    ];
    pairs.into_iter().find(|&(it, _)| it == opening).map(|(_, closing)| closing)
}

/// Whether `char` is one of the marks that are garbled in text of any language.
fn is_common_mark(char: char) -> bool {
    matches!(char, '£' | '©' | '®' | '°' | '«' | '»' | '§' | '±' | '¡' | '¿' | '–'..='…' | '€' | '™' | '←'..='➿' | '🌀'..='🫿')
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
