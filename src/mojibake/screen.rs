//! A quick look at a passage, which most sound text passes without the model reading much of it.
//!
//! Misread UTF-8 has a form, which is sought everywhere. A misread legacy encoding has none, so
//! words are weighed here and there, and after an odd one its neighbours.

use std::ops::Range;

use super::code_pages::{CodePage, PageSet, Roles};
use super::effort::Effort;
use super::forms::Forms;
use super::losses::LONE_LEADS;
use super::misreading::Misreading;
use super::recode::{Assumed, sequence_at};
use super::relatives::{self, Doubtful};
use super::shape::{is_list_of_letters, script_of};
use super::spots::{for_each_spot, within};
use super::weigher::{Weigher, Weight};
use super::{pairs, words};
use crate::Encoding;
use crate::chunk::ascii_len;
use crate::model::{Cost, nats};

/// A word that is less odd than this needs no explanation.
const LEAST_ODDITY: Cost = nats(-2.0);
const LEAST_ODDITY_IN_SHORT_TEXT: Cost = nats(-6.0);
/// Words in a row that are this odd together may be a misread legacy encoding.
const ODD_STRETCH: Cost = nats(14.0);
const ODD_STRETCH_IN_LONG_TEXT: Cost = nats(18.0);
/// A word that is this odd may be misread in part, through any page.
const PARTLY_MISREAD: Cost = nats(5.0);
/// Lost bytes leave even the right reading odd, by up to one part in this many of the word's oddity.
const LEFT_BY_LOSSES: Cost = 8;
/// A word of ideographs that is this odd may be misread UTF-8.
const ODD_IDEOGRAPHS: Cost = nats(4.0);
/// The most bytes of odd words that are kept, and of one stretch of them.
const ODD_SAMPLE: usize = 3072;
const STRETCH_SAMPLE: usize = 768;
/// Of a short text, they are no more than one byte in this many.
const BYTES_FOR_AN_ODD_ONE: usize = 16;
/// The most characters of a word that are weighed in passing.
const GLANCE: usize = 12;
/// The gap between the words that are weighed is the length of the text so far, over this.
const TEXT_FOR_A_GAP: usize = 3;
/// No more bytes than this go by without a word being weighed.
const WIDEST_GAP: usize = 1536;
/// Nor does more than this share of what is left.
const WIDEST_GAP_PERCENT: usize = 75;
/// After this many words with the form of UTF-8, one that a proposal explains is passed over, and
/// only windows-1252 is tried on a part of a word.
const FULL_TRIALS: u32 = 24;
/// Text that fits windows-1252 was seldom misread through a relative of it, so there fewer do.
const WESTERN_TRIALS: u32 = 2;
/// The most bytes of a word that are tried.
const TRIAL_SAMPLE: usize = 96;
/// After this many, only windows-1252 is tried, which bounds the time for a passage.
const MOST_TRIALS: u32 = 400;
/// In a longer text, an odd word or stretch is more often chance.
const SHORT_TEXT: usize = 1024;
const MOST_PROPOSALS: usize = 8;

/// The most words that are tried in near relatives.
const MOST_DOUBTFUL: usize = 24;

/// The signs of misreading in a passage.
#[derive(Debug, Default)]
pub(super) struct Signs<'a> {
    /// The misreadings that are worth weighing.
    pub(super) proposals: Vec<Misreading>,
    /// The words of odd stretches, which no proposal explains.
    pub(super) odd_words: Vec<&'a str>,
    /// Words that hold what is left of a misread character, beside sound ones of its script.
    pub(super) remnants: Vec<&'a str>,
}

/// Looks at a passage that follows `seen` bytes. The first words of a text are all weighed, and then
/// ever fewer.
pub(super) fn screen<'a>(text: &'a str, seen: usize, effort: &Effort) -> Signs<'a> {
    let mut screen = Screen {
        text,
        signs: Signs::default(),
        weigher: Weigher::new(),
        pages: 0,
        effort,
        trials: 0,
        doubtful: Vec::new(),
        followed: 0..0,
        sampled: 0,
        weighed: [usize::MAX; 8],
    };
    let mut places = screen.seek_forms();
    places.sort_unstable();
    for at in places {
        screen.glance(at);
    }

    let first = ascii_len(text.as_bytes());
    let mut at = first;
    while let Some(end) = screen.glance(at) {
        let gap = seen.saturating_add(end - first) / TEXT_FOR_A_GAP;
        // Whatever was appended to a text is at its end, so the gaps close again there.
        at = end + gap.min(WIDEST_GAP).min((text.len() - end) * WIDEST_GAP_PERCENT / 100);
    }
    for misreading in relatives::improving(&screen.doubtful, effort) {
        screen.propose(misreading);
    }
    screen.signs
}

struct Screen<'a, 'e> {
    text: &'a str,
    signs: Signs<'a>,
    weigher: Weigher,
    /// The pages through which UTF-8 may have been misread.
    pages: PageSet,
    effort: &'e Effort,
    trials: u32,
    /// Words that were weighed, and are not plainly sound.
    doubtful: Vec<Doubtful<'a>>,
    /// The latest stretch of odd words.
    followed: Range<usize>,
    /// The length of the odd words.
    sampled: usize,
    /// Where the latest words start that were weighed.
    weighed: [usize; 8],
}

impl Screen<'_, '_> {
    /// Tries each word that has the form of misread UTF-8. Returns the places of words that are
    /// worth a glance: for each unusual character, the first two that have it among letters.
    fn seek_forms(&mut self) -> Vec<usize> {
        let (text, bytes) = (self.text, self.text.as_bytes());
        let (mut places, mut sightings, mut done) = (Vec::new(), [0_u8; 256], 0);
        let mut noted = 0;
        for_each_spot(bytes, is_unusual, |at| {
            let mut following = text[at..].chars();
            let Some(char) = following.next().filter(|_| at >= done) else { return };
            let before = text[..at].chars().next_back().unwrap_or(' ');
            let after = following.next().unwrap_or(' ');
            if char.is_control() {
                self.propose(Misreading::LATIN1);
            }
            let is_letter =
                |char: char| char.is_ascii_alphabetic() || ('À'..'\u{590}').contains(&char);
            let is_among_letters = is_letter(before) && (is_letter(after) || is_letter(char));
            let sighted = &mut sightings[char as usize % 256];
            if *sighted < 2 && is_among_letters {
                *sighted += 1;
                places.push(at);
            }
            if at >= noted && is_remnant(before, char, &text[at + char.len_utf8()..]) {
                let word = words::around(bytes, noted, at);
                noted = word.end;
                self.signs.remnants.push(&text[word]);
            }
            if may_be_in_sequence(before, char, after) {
                let word = words::around(bytes, done, at);
                done = self.try_pages(word);
            }
        });
        places
    }

    /// Finds the page, if any, through which `word` is misread UTF-8. Returns where the word ends.
    fn try_pages(&mut self, word: Range<usize>) -> usize {
        let western = CodePage::WESTERN.alone();
        let word = words::rejoined(self.text, word, self.pages | western);
        let (end, word) = (word.end, &self.text[word]);
        let Forms { some, flawless } = Forms::of(word);
        let enough =
            if self.pages & flawless & western != 0 { WESTERN_TRIALS } else { FULL_TRIALS };
        if self.pages & flawless != 0 && self.trials >= enough {
            return end;
        }
        // Completing what lost bytes is slow, and would only show the same page again.
        if self.pages & some & western != 0 && flawless == 0 && self.trials >= WESTERN_TRIALS {
            return end;
        }
        let word = opening(word, TRIAL_SAMPLE);
        let may_have_lost =
            word.chars().any(|char| Roles::of(char).lead() & western != 0 || char == '€')
                && word.chars().any(|char| {
                    !char.is_ascii() && !Roles::of(char).is_lower_case || char == 'â' || char == '?'
                });
        let pages = match self.trials {
            trials if trials <= FULL_TRIALS => some,
            trials if trials <= MOST_TRIALS => flawless | (some & western & !self.pages),
            _ => some & western & !self.pages,
        };
        let pages = pages | if may_have_lost { western & !self.pages } else { 0 };
        // The likeliest page is tried until it is proposed, whatever that costs.
        let pages = if self.effort.is_spent() { flawless & western & !self.pages } else { pages };
        if pages != 0 {
            self.trials += 1;
            let weight = Weigher::new().weigh(word);
            let partial = match weight.oddity {
                PARTLY_MISREAD.. => !flawless,
                ..=0 if !self.is_short() => 0,
                _ => western & !flawless,
            };
            [flawless, partial].into_iter().any(|group| {
                self.try_utf8(word, weight, CodePage::each_in(pages & group).map(Assumed::Page))
            });
        }
        end
    }

    /// Proposes the best of the `assumed` encodings, if `word` gains enough by it. In a short text
    /// that is half of its price, which other words may make up. Returns whether it did.
    fn try_utf8(
        &mut self,
        word: &str,
        weight: Weight,
        assumed: impl Iterator<Item = Assumed>,
    ) -> bool {
        let mut best = None;
        for misreading in
            assumed.take_while(|_| weight.oddity >= LEAST_ODDITY).map(Misreading::of_utf8)
        {
            let Some(mended) = misreading.weigh(word, &mut Weigher::new(), self.effort) else {
                continue;
            };
            let cost =
                mended.cost + misreading.prices().entry / if self.is_short() { 2 } else { 1 };
            if cost < best.map_or(weight.cost, |(least, _)| least) {
                best = Some((cost, misreading));
                // The rest are rarer, and could hardly do better.
                let enough = match misreading {
                    Misreading::WESTERN_UTF8 if Forms::flawless_in(word) == 0 => {
                        weight.oddity.max(0) / LEFT_BY_LOSSES
                    }
                    Misreading::WESTERN_UTF8 => 0,
                    _ => LEAST_ODDITY,
                };
                if mended.oddity < enough {
                    break;
                }
            }
        }
        best.inspect(|&(_, misreading)| self.propose(misreading)).is_some()
    }

    /// A short text has few words to speak for a near relative, so less odd ones count.
    fn least_doubt(&self) -> Cost {
        if self.is_short() { LEAST_ODDITY_IN_SHORT_TEXT } else { LEAST_ODDITY }
    }

    fn is_short(&self) -> bool {
        self.text.len() < SHORT_TEXT
    }

    fn propose(&mut self, misreading: Misreading) {
        let proposals = &mut self.signs.proposals;
        if proposals.len() < MOST_PROPOSALS && !proposals.contains(&misreading) {
            proposals.push(misreading);
            self.pages |= misreading.page_of_utf8().map_or(0, CodePage::alone);
        }
    }

    /// Weighs the start of the first word at or after `from`, and follows it up if it is odd.
    /// Returns how far it looked.
    fn glance(&mut self, from: usize) -> Option<usize> {
        let (text, bytes) = (self.text, self.text.as_bytes());
        let at = from + ascii_len(&bytes[from..]);
        if self.followed.contains(&at) {
            return Some(self.followed.end);
        }
        let at = (0..=at).rfind(|&at| text.is_char_boundary(at)).filter(|&at| at < text.len())?;
        let Range { start, end } = words::part_around(bytes, at, GLANCE);
        let word = &text[start..end];
        if self.weighed.contains(&start) {
            return Some(end);
        }
        self.weighed.copy_within(..7, 1);
        self.weighed[0] = start;
        let Some(weight) = self.weigh_unexplained(word) else { return Some(end) };
        if weight.oddity > self.least_doubt()
            && self.doubtful.len() < MOST_DOUBTFUL
            && !self.doubtful.iter().any(|known| known.word == word)
        {
            self.doubtful.extend(Doubtful::new(word, weight.oddity - 2 * self.least_doubt()));
        }
        Some(if weight.oddity > 0 { self.follow(at).max(end) } else { end })
    }

    /// Weighs the words from the one around `at`, for as long as they are odd on the whole. Returns
    /// where it stopped.
    fn follow(&mut self, at: usize) -> usize {
        let (text, bytes) = (self.text, self.text.as_bytes());
        let floor = if self.followed.end <= at { self.followed.end } else { 0 };
        let mut next = Some(words::around(bytes, floor, at));
        let (start, kept) =
            (next.as_ref().map_or(at, |word| word.start), self.signs.odd_words.len());
        let telling = if self.is_short() { ODD_STRETCH } else { ODD_STRETCH_IN_LONG_TEXT };
        let (mut end, mut oddity, mut most, mut length) = (at, 0, 0, 0);
        while let Some(range) = next.take().filter(|_| oddity >= 0 && length < STRETCH_SAMPLE) {
            let range = words::rejoined(text, range, self.pages);
            end = range.end;
            let word = opening(&text[range], STRETCH_SAMPLE);
            let mut weight = self.weigh_unexplained(word);
            if weight.is_some_and(|weight| self.try_form(word, weight)) {
                weight = self.weigh_unexplained(word);
            }
            let weight = weight.unwrap_or(Weight { cost: 0, oddity: LEAST_ODDITY });
            if weight.oddity > LEAST_ODDITY {
                self.signs.odd_words.push(word);
            }
            // The cap lets a stretch end soon after the text turns sound.
            oddity = (oddity + weight.oddity).min(telling);
            most = most.max(oddity);
            length += word.len();
            next = words::next(bytes, end);
        }
        if most < telling || self.sampled > ODD_SAMPLE.min(text.len() / BYTES_FOR_AN_ODD_ONE) {
            self.signs.odd_words.truncate(kept);
        } else {
            // The detector goes by the first words, and a short stretch may be odd but sound.
            if length > self.sampled {
                self.signs.odd_words.rotate_left(kept);
            }
            self.sampled += length;
        }
        self.followed = start..end;
        end
    }

    /// Tries an odd word for the forms of UTF-8 that look like plain letters or ideographs. Returns
    /// whether it has one.
    fn try_form(&mut self, word: &str, weight: Weight) -> bool {
        weight.oddity > 0 && !self.effort.is_spent() && {
            let pages = CodePage::each_in(Forms::flawless_in(word)).map(Assumed::Page);
            let is_wide =
                weight.oddity > ODD_IDEOGRAPHS && word.contains(|char| char >= '\u{2E80}');
            let all =
                || Assumed::multi_byte_encodings().chain([Encoding::UTF_16LE, Encoding::UTF_16BE]);
            let multi_byte = is_wide.then(all).into_iter().flatten();
            let multi_byte =
                multi_byte.filter(|&it| pairs::may_hide_utf8(word, it)).map(Assumed::MultiByte);
            self.try_utf8(word, weight, pages.chain(multi_byte))
        }
    }

    /// The weight of `word`, unless it is a list of letters, or UTF-8 that a proposal explains.
    fn weigh_unexplained(&mut self, word: &str) -> Option<Weight> {
        if self.pages != 0 {
            let Forms { some, flawless } = Forms::of(word);
            if self.pages & flawless != 0
                || (self.pages & some != 0 && is_mostly_utf8(word, self.pages & some))
                || (self.pages & CodePage::WESTERN.alone() != 0 && has_remnant(word))
            {
                return None;
            }
        }
        self.effort.spend(word.len() / 2);
        let weight = self.weigher.weigh(word);
        let explains = |proposal: &Misreading| {
            !self.effort.is_spent() && proposal.accounts_for(word, self.effort)
        };
        let is_explained = weight.oddity > LEAST_ODDITY
            && (is_list_of_letters(word) || self.signs.proposals.iter().any(explains));
        (!is_explained).then_some(weight)
    }
}

/// Whether the character of UTF-8 that starts with `lead` and `second`, after the byte `before`, is
/// other than ordinary text is made of: lower-case letters, capitals that open a word, and
/// ideographs. Nearly every misread sequence has such a character.
#[inline(always)]
fn is_unusual(before: u8, lead: u8, second: u8) -> bool {
    let is_telling = (second == 0xA2)
        | (second == 0xB0)
        | (second == 0xB5)
        | (second >= 0xBB) & (second != 0xBC);
    let western = (lead == 0xC3) & ((second < 0x9F) | (before >= 0x80) | is_telling);
    let latin_or_symbol = (lead == 0xC2) | within(lead, 0xC4, 0xCC) | (lead == 0xE2);
    let greek = (lead == 0xCE) & (second < 0x90);
    let cyrillic = (lead == 0xD0) & ((second < 0x90) | (second < 0xB0) & (before > 0x40));
    let private_or_lost = (lead == 0xEF) & (second != 0xBC) & (second != 0xBD);
    western | latin_or_symbol | greek | cyrillic | private_or_lost
}

/// Whether `char` and a neighbour may be bytes of one sequence, or it may be the rest of one.
fn may_be_in_sequence(before: char, char: char, after: char) -> bool {
    let [first, roles, last] = [before, char, after].map(Roles::of);
    let pair = |one: &Roles, next: &Roles| {
        (one.lead() | one.trail) & next.trail != 0 && !(one.is_lower_case && next.is_lower_case)
    };
    let is_lead = roles.lead() & CodePage::WESTERN.alone() != 0;
    let is_cut_short = matches!(after, '"' | '\'' | ',' | '?' | char::REPLACEMENT_CHARACTER)
        || (('\u{370}'..'\u{2000}').contains(&before) || before >= '\u{3040}');
    pair(first, roles)
        || pair(roles, last)
        || (is_lead && (is_cut_short || LONE_LEADS.contains(char)))
}

/// Whether whole sequences of UTF-8, misread through the first of `pages`, make up half of `word`.
fn is_mostly_utf8(word: &str, pages: PageSet) -> bool {
    let Some(page) = CodePage::each_in(pages).next() else { return false };
    let (mut rest, mut whole, mut count) = (word.chars(), 0, 0);
    while !rest.as_str().is_empty() {
        if let Some((_, length)) = sequence_at(page, rest.as_str()) {
            (rest, whole, count) = (rest.as_str()[length..].chars(), whole + length, count + 1);
        } else {
            rest.next();
        }
    }
    count > 2 && 2 * whole >= word.len()
}

/// Whether any character of `word` [is a remnant](is_remnant).
pub(super) fn has_remnant(word: &str) -> bool {
    // Each of those first bytes reads as a letter of Latin-1.
    memchr::memchr_iter(0xC3, word.as_bytes()).any(|at| {
        let (before, mut rest) = (word[..at].chars().next_back(), word[at..].chars());
        rest.next().is_some_and(|char| is_remnant(before.unwrap_or(' '), char, rest.as_str()))
    })
}

/// Whether `char` is the first byte of UTF-8 for the script that stands right `before` it, or
/// `after` what else is left of its sequence.
fn is_remnant(before: char, char: char, after: &str) -> bool {
    let is_left_over = |it: char| it == '?' || Roles::of(it).trail & CodePage::WESTERN.alone() != 0;
    // Small letters with an accent stand beside ideographs in dictionaries.
    if !matches!(char, 'Î'..='Ù' | 'à'..='í') || (char >= 'à' && !after.starts_with(is_left_over))
    {
        return false;
    }
    let next = after.chars().take(3).find(|&it| !is_left_over(it)).unwrap_or(' ');
    let is_of_script = |letter: char| {
        let lead = letter.encode_utf8(&mut [0; 4]).as_bytes()[0];
        let reach = if letter >= '\u{3040}' { 6 } else { 1 };
        letter >= '\u{386}' && lead.abs_diff(char as u8) <= reach && script_of(letter).is_some()
    };
    !before.is_ascii_alphabetic() && (is_of_script(before) || is_of_script(next))
}

/// The first `length` bytes of `word`, less a part of a character.
fn opening(word: &str, length: usize) -> &str {
    (0..=length).rev().find_map(|end| word.get(..end.min(word.len()))).unwrap_or_default()
}
