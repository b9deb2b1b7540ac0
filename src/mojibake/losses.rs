//! Misread UTF-8 that then lost a byte, and the characters that it may have been.

use super::code_pages::{CodePage, PageSet, Roles};
use super::recode::sequence_at;
use super::scales::Scales;
use crate::model::{Cost, nats};

/// What later tools write for characters that they tidy away, and the price of assuming so.
const STAND_INS: [(&str, &str, Cost); 7] = [
    (" ", "\u{A0}", nats(1.0)),
    ("\"", "“”„", nats(4.0)),
    ("'", "‘’‚", nats(4.0)),
    (",", "‚", nats(5.0)),
    ("-", "–—", nats(5.0)),
    ("...", "…", nats(4.0)),
    ("(TM)", "™", nats(0.0)),
];
/// What a strict decoder writes for a byte that its encoding lacks.
const FOR_UNDEFINED: [(&str, Cost); 3] =
    [("\u{FFFD}", nats(1.0)), ("?", nats(3.0)), ("", nats(4.0))];
/// A no-break space that was trimmed from the end of a word.
const TRIMMED: Cost = nats(4.5);
/// Corrections to the model, which knows little of symbols. `â€` is nearly always a closing quote,
/// and three emoji are far commoner than the others that lose a byte.
const CORRECTIONS: [(&str, Cost); 4] = [
    ("†\u{2002}\u{2005}", nats(9.0)),
    ("‐\u{200F}』【", nats(4.0)),
    ("\u{200D}", nats(2.0)),
    (COMMON_EMOJI, nats(-8.0)),
];
const COMMON_EMOJI: &str = "😍👍🙏";
/// What a character gains by standing where it belongs, as a joiner does between two emoji.
const IN_PLACE: Cost = nats(8.0);
/// The letters that open the commonest sequences, and may be all that is left of one.
pub(super) const LONE_LEADS: &str = "ÂÃÄÅÎÏÐÑ×ØÙ";
/// A no-break space that was merged with the space after it.
const MERGED_SPACE: Cost = nats(2.5);
/// A no-break space or a soft hyphen that vanished from within a word.
const VANISHED: Cost = nats(6.5);
/// A completion is taken only if it is this much likelier than any other.
const MARGIN: Cost = nats(3.25);
/// Less will do where U+FFFD shows that the text is broken as it stands.
const MARGIN_AT_REPLACEMENT: Cost = nats(2.0);
/// How many bytes of text on each side help to choose.
const CONTEXT: usize = 12;
/// Of more undefined bytes than this, as an ISO page has, none stands out.
const MOST_UNDEFINED: usize = 15;

/// What a broken sequence may have been.
#[derive(Clone, Copy, Debug)]
pub(super) struct Completion {
    pub(super) char: char,
    /// How many bytes of the text it takes the place of.
    pub(super) length: usize,
    pub(super) price: Cost,
    /// Whether no other comes close.
    pub(super) is_sure: bool,
}

/// If `before` ends within a misread sequence, and `after` starts with what may stand for its next
/// byte: the length of that.
pub(super) fn stand_in_between(before: &str, after: &str, pages: PageSet) -> Option<usize> {
    let (stand_in, ..) = STAND_INS.iter().find(|(stand_in, ..)| opens(after, stand_in))?;
    let mut pages_so_far = pages;
    for (trails, roles) in before.chars().rev().take(3).map(Roles::of).enumerate() {
        let mut following = after[stand_in.len()..].chars().map(|char| Roles::of(char).trail);
        let mut pages = pages_so_far;
        for leads in &roles.leads[trails..] {
            if leads & pages != 0 {
                return Some(stand_in.len());
            }
            pages &= following.next().unwrap_or(0);
        }
        pages_so_far &= roles.trail;
    }
    None
}

/// The likeliest character for the broken sequence that `rest` starts with, which follows the
/// mended text `before`. There is none if its first character reads best as it stands, at the price
/// `if_sound`.
pub(super) fn complete(
    page: CodePage,
    before: &[char],
    rest: &str,
    if_sound: Cost,
) -> Option<Completion> {
    let lead = rest.chars().next()?;
    let byte = page.byte(lead).filter(|byte| (0xC2..=0xF4).contains(byte))?;
    let after = &rest[lead.len_utf8()..];
    if before.last().is_none_or(|char| !char.is_alphabetic())
        && after.starts_with([' ', ','])
        && is_spelt_out(lead, after)
    {
        return None;
    }
    // Any accented letter could be an ideograph that lost two bytes, so that needs company.
    let has_company = before.last().is_some_and(|&char| char > '\u{24F}')
        || after.starts_with(|char: char| !char.is_ascii() || char == '?');
    let mut search = Beginnings { page, text: rest, found: Vec::new() };
    search.go_on(
        &mut vec![byte],
        lead.len_utf8(),
        0,
        1 + u8::from(has_company && page == CodePage::WESTERN),
    );
    let longest = search.found.iter().map(|completion| completion.length).max()?;

    // Each completion is weighed up to the same place in the text.
    let context = &before[before.len() - context_len(before.iter().rev().copied())..];
    let after = Vec::from_iter(preview(page, &rest[longest..]).take(CONTEXT));
    let after = &after[..context_len(after.iter().copied())];
    let mut text = Vec::new();
    let mut cost = |char: char, length: usize, price: Cost| {
        text.clear();
        text.extend(context.iter().chain([&char]));
        text.extend(rest[length..longest].chars().chain(after.iter().copied()));
        Scales::new().weigh_chars(&text).cost + price + price_of_place(before, char, after)
    };
    let costs = search.found.iter().map(|it| (cost(it.char, it.length, it.price), *it));
    let costs = Vec::from_iter(costs);
    let &(least, best) = costs.iter().min_by_key(|(cost, _)| cost)?;
    let is_rare_letter = best.length == lead.len_utf8()
        && byte < 0xE0
        && page == CodePage::WESTERN
        && !LONE_LEADS.contains(lead);
    let margin = match rest[..best.length].contains(char::REPLACEMENT_CHARACTER) {
        _ if is_emoji(best.char) && best.char > '\u{FFFF}' && !COMMON_EMOJI.contains(best.char) => {
            IN_PLACE
        }
        true => MARGIN_AT_REPLACEMENT,
        false => MARGIN,
    };
    let is_sure = costs.iter().all(|&(cost, it)| it.char == best.char || cost >= least + margin);
    (!is_rare_letter && least < cost(lead, lead.len_utf8(), if_sound))
        .then_some(Completion { is_sure, ..best })
}

/// What the model cannot see of how well `char` fits between its neighbours.
fn price_of_place(before: &[char], char: char, after: &[char]) -> Cost {
    let is_in_quotes =
        || before.iter().rev().take(64).find(|it| matches!(it, '「' | '」')) == Some(&'「');
    match char {
        '\u{200D}'
            if [before.last(), after.first()]
                .iter()
                .all(|it| it.is_some_and(|&it| is_emoji(it))) =>
        {
            -IN_PLACE
        }
        '」' if !is_in_quotes() => IN_PLACE / 2,
        _ => 0,
    }
}

fn is_emoji(char: char) -> bool {
    matches!(char, '\u{2600}'..='\u{27BF}' | '\u{FE0F}' | '\u{1F000}'..='\u{1FAFF}')
}

/// How many of `chars` count as context.
fn context_len(chars: impl Iterator<Item = char>) -> usize {
    let rooms = chars.scan(CONTEXT, |room, char| {
        *room = room.checked_sub(char.len_utf8())?;
        Some(())
    });
    rooms.count()
}

/// Whether `letter` is followed by another that stands alone, as in `Â, Ã`, `Â â` and `S Ã O`.
fn is_spelt_out(letter: char, after: &str) -> bool {
    let mut after = after.trim_start_matches([' ', ',']).chars();
    let Some(next) = after.next() else { return false };
    let step = (next as u32).wrapping_sub(letter as u32);
    (next.is_ascii_uppercase() || matches!(step, 1..=8 | 0x20))
        && after.next().is_none_or(|char| !char.is_alphabetic() && char.is_ascii())
}

/// `text` with its whole sequences mended, up to a broken one that has no usual completion.
fn preview(page: CodePage, mut text: &str) -> impl Iterator<Item = char> {
    std::iter::from_fn(move || {
        let first = text.chars().next()?;
        let is_broken = Roles::of(first).lead() & page.alone() != 0;
        let usual = || {
            let rest = &text[first.len_utf8()..];
            let rest = rest.strip_prefix(['?', char::REPLACEMENT_CHARACTER]).unwrap_or(rest);
            let char = match first {
                _ if !is_broken => return Some((first, first.len_utf8())),
                'Ã' => 'à',
                'Ñ' if rest.is_empty() => 'я',
                'Ñ' => 'с',
                _ => return None,
            };
            Some((char, text.len() - rest.len()))
        };
        let (char, length) = sequence_at(page, text).or_else(usual)?;
        text = &text[length..];
        Some(char)
    })
}

/// Lists the sequences that a text may have started with.
struct Beginnings<'a> {
    page: CodePage,
    text: &'a str,
    found: Vec<Completion>,
}

impl Beginnings<'_> {
    /// Goes on from `bytes`, which account for `length` bytes of the text at `price`, and may
    /// assume `losses` more.
    fn go_on(&mut self, bytes: &mut Vec<u8>, length: usize, price: Cost, losses: u8) {
        let (page, rest) = (self.page, &self.text[length..]);
        let next = rest.chars().next();
        let trail = next.and_then(|char| page.byte(char)).filter(|&byte| is_trail(byte));
        if bytes.len() == bytes[0].leading_ones() as usize {
            let char = str::from_utf8(bytes).ok().and_then(|text| text.chars().next());
            let correction =
                CORRECTIONS.iter().find(|(chars, _)| char.is_some_and(|it| chars.contains(it)));
            let price = price + correction.map_or(0, |&(_, extra)| extra);
            let price =
                price + char.map_or(0, |char| price_of_joining(char, &self.text[..length], rest));
            let completion = |char| Completion { char, length, price, is_sure: true };
            return self.found.extend(char.map(completion));
        }
        let mut try_byte = |byte, taken: usize, extra: Cost, losses| {
            bytes.push(byte);
            self.go_on(bytes, length + taken, price + extra, losses);
            bytes.pop();
        };
        if let Some((byte, char)) = trail.zip(next) {
            try_byte(byte, char.len_utf8(), 0, losses);
        }
        let Some(losses) = losses.checked_sub(1) else { return };
        let vanished_space = match next {
            Some(' ') => MERGED_SPACE,
            Some(_) => VANISHED,
            None => TRIMMED,
        };
        let vanished = [("", "\u{A0}", vanished_space), ("", "\u{AD}", VANISHED + MERGED_SPACE)];
        let stand_ins = STAND_INS.into_iter().filter(|(stand_in, ..)| opens(rest, stand_in));
        for (stand_in, lost, extra) in stand_ins.chain(vanished) {
            let lost = lost.chars().filter_map(|char| page.byte(char));
            for byte in lost.filter(|&byte| is_trail(byte)) {
                try_byte(byte, stand_in.len(), extra, losses);
            }
        }
        let undefined = page.undefined_trails();
        // A tool that writes U+FFFD drops nothing.
        let kinds = if next == Some(char::REPLACEMENT_CHARACTER) { 1 } else { FOR_UNDEFINED.len() };
        for (stand_in, extra) in FOR_UNDEFINED
            .into_iter()
            .take(kinds)
            .filter(|(stand_in, _)| undefined.len() <= MOST_UNDEFINED && opens(rest, stand_in))
        {
            // The model asks nothing for the space, which the no-break space would account for.
            let extra =
                extra + if stand_in.is_empty() && next == Some(' ') { 2 * MERGED_SPACE } else { 0 };
            for &byte in undefined {
                try_byte(byte, stand_in.len(), extra, losses);
            }
        }
    }
}

/// The price of `char` taking in the space that ends `garbled`, and so running on into `rest`.
fn price_of_joining(char: char, garbled: &str, rest: &str) -> Cost {
    match rest.chars().next().filter(|_| char == 'à' && garbled.ends_with(' ')) {
        Some('A'..='Z' | '0'..='9') => nats(12.0),
        // It mostly ends a word, or is one.
        Some('a'..='z') => nats(4.0),
        _ => 0,
    }
}

/// `starts_with` without its call to compare memory, which costs far more than these few bytes.
fn opens(text: &str, stand_in: &str) -> bool {
    text.len() >= stand_in.len()
        && text.bytes().zip(stand_in.bytes()).all(|(one, other)| one == other)
}

fn is_trail(byte: u8) -> bool {
    (0x80..0xC0).contains(&byte)
}
