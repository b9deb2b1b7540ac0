//! Misread UTF-8 that then lost a byte, and the characters that it may have been.

use super::code_pages::{CodePage, PageSet, Roles};
use super::effort::Effort;
use super::prices;
use super::recode::{is_trail, sequence_at};
use super::scales::Scales;
use crate::model::Cost;

/// What later tools write for characters that they tidy away.
const STAND_INS: [(&str, &str); 7] = [
    (" ", "\u{A0}"),
    ("\"", "“”„"),
    ("'", "‘’‚"),
    (",", "‚"),
    ("-", "–—"),
    ("...", "…"),
    ("(TM)", "™"),
];
/// Those that may end a string or a field instead.
const DELIMITERS: [char; 3] = ['"', '\'', ','];
/// What may open the next field, and so does not show that a delimiter before it was a stand-in.
const OPENS_A_FIELD: &str = "£¥€§©¿¡«‹“‘„‚•·°±µ¼½¾–—…ŠšŽžŒœ\u{A0}";
const BRACKETS: [(char, char); 5] =
    [('“', '”'), ('「', '」'), ('『', '』'), ('【', '】'), ('《', '》')];
/// The letters that open the commonest sequences, and may be all that is left of one.
pub(super) const LONE_LEADS: &str = "ÂÃÄÅÎÏÐÑ×ØÙ";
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
    effort: &Effort,
) -> Option<Completion> {
    let lead = rest.chars().next()?;
    let byte = page.byte(lead).filter(|byte| (0xC2..=0xF4).contains(byte) && !effort.is_spent())?;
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
    search.found.extend(lower_cased(page, lead, after));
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
        // Scraps of several scripts are slower to weigh than words.
        effort.spend(2 * text.len());
        let place = price_of_place(before, char, &rest[..length], &rest[length..], after);
        Scales::new().weigh_chars(&text).cost + price + place
    };
    let costs = search.found.iter().map(|it| (cost(it.char, it.length, it.price), *it));
    let costs = Vec::from_iter(costs);
    let &(least, best) = costs.iter().min_by_key(|(cost, _)| cost)?;
    let is_rare_letter = best.length == lead.len_utf8()
        && byte < 0xE0
        && page == CodePage::WESTERN
        && !LONE_LEADS.contains(lead);
    let garbled = &rest[..best.length];
    let margin = match garbled.contains(char::REPLACEMENT_CHARACTER) {
        true => prices::COMPLETION_MARGIN_AT_REPLACEMENT,
        false => prices::COMPLETION_MARGIN,
    };
    let is_sure = costs.iter().all(|&(cost, it)| it.char == best.char || cost >= least + margin)
        && !may_hold_delimiter(garbled);
    (!is_rare_letter && least < cost(lead, lead.len_utf8(), if_sound))
        .then_some(Completion { is_sure, ..best })
}

/// Whether what `garbled` takes for a stand-in may be the end of a string or a field.
fn may_hold_delimiter(garbled: &str) -> bool {
    let is_followed =
        |rest: &str| rest.starts_with(|it: char| !it.is_ascii() && !OPENS_A_FIELD.contains(it));
    !garbled.split(DELIMITERS).skip(1).all(is_followed)
}

/// The quote or dash that `rest` starts with, if its first byte was dropped, as in `€™`, or was put
/// in capitals, as in `Â€™`.
pub(super) fn mark_without_lead(
    page: CodePage,
    before: Option<&char>,
    rest: &str,
) -> Option<Completion> {
    let (mut chars, price) = match rest.strip_prefix('Â') {
        _ if page != CodePage::WESTERN => return None,
        Some(rest) => (rest.chars(), prices::CASE_CHANGED),
        None if before.is_some_and(|it| it.is_ascii_digit() || *it == 'â') => return None,
        None => (rest.chars(), prices::BYTE_DROPPED),
    };
    page.byte(chars.next()?).filter(|&byte| byte == 0x80)?;
    let last = page.byte(chars.next()?.to_lowercase().next()?).filter(|&byte| is_trail(byte))?;
    let char =
        char::from_u32(0x2000 + u32::from(last & 0x3F)).filter(|&it| "–—‘’“”•…".contains(it))?;
    Some(Completion { char, length: rest.len() - chars.as_str().len(), price, is_sure: true })
}

/// The letters that `lead` and the first character `after` it may have been, before they were put
/// in lower case.
fn lower_cased(page: CodePage, lead: char, after: &str) -> impl Iterator<Item = Completion> {
    let capital = lead.to_uppercase().find(|&it| it != lead && LONE_LEADS.contains(it));
    let pair = capital.filter(|_| page == CodePage::WESTERN).zip(after.chars().next());
    pair.into_iter().flat_map(move |(capital, trail)| {
        [trail].into_iter().chain(trail.to_uppercase()).filter_map(move |was| {
            let (char, _) = sequence_at(page, &String::from_iter([capital, was]))?;
            let char = char.to_lowercase().next().filter(|it| it.is_alphabetic())?;
            let length = lead.len_utf8() + trail.len_utf8();
            Some(Completion { char, length, price: prices::CASE_CHANGED, is_sure: true })
        })
    })
}

/// What the model cannot see of how well `char` fits in the place of `garbled`, between the mended
/// text `before` and the `rest`, which mended begins as `after`.
fn price_of_place(before: &[char], char: char, garbled: &str, rest: &str, after: &[char]) -> Cost {
    let is_open = |(opening, closing)| {
        before.iter().rev().take(64).find(|&&it| it == opening || it == closing) == Some(&opening)
    };
    let between = |is: fn(char) -> bool| {
        [before.last(), after.first()].iter().all(|it| it.is_some_and(|&it| is(it)))
    };
    let brackets =
        BRACKETS.into_iter().find(|&(opening, closing)| char == opening || char == closing);
    let misplaced = match (char, brackets) {
        (_, Some(pair)) if char == pair.1 && is_open(pair) => -1,
        // Quotations run over many words, but the wide brackets stand in unspaced text.
        ('\u{3000}'.., Some(_)) => 1,
        ('\u{200D}', _) if between(is_emoji) => -2,
        ('\u{2000}'..='\u{200F}', _) => 1,
        ('‐', _) => Cost::from(!between(char::is_alphanumeric)),
        _ => 0,
    };
    // It takes in a space, and so runs on into the next word. Only a letter can, and `à` seldom does.
    let joining = match rest.chars().next().filter(|_| garbled.ends_with(' ') && char != '\u{A0}') {
        Some('A'..='Z' | '0'..='9') if char == 'à' => 3,
        Some('a'..='z') if char == 'à' => 1 + Cost::from(before.is_empty()),
        _ => 0,
    };
    prices::COMPLETION_OUT_OF_PLACE * (misplaced + joining)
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
            let completion = |char| Completion { char, length, price, is_sure: true };
            return self.found.extend(char.map(completion));
        }
        let is_of_a_letter = bytes[0] != 0xE2;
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
            Some(' ') => prices::MERGED_SPACE,
            Some(_) => prices::VANISHED_SPACE,
            None => prices::TRIMMED_SPACE,
        };
        let vanished_hyphen = prices::VANISHED_SPACE + prices::MERGED_SPACE;
        let vanished = [("", "\u{A0}", vanished_space), ("", "\u{AD}", vanished_hyphen)];
        let stand_ins = STAND_INS.into_iter().filter(|(stand_in, _)| opens(rest, stand_in));
        let priced = stand_ins.map(|(stand_in, lost)| match stand_in {
            " " | "(TM)" => (stand_in, lost, prices::SPACE_FOR_NO_BREAK_SPACE),
            _ => (stand_in, lost, prices::STRAIGHTENED_MARK),
        });
        for (stand_in, lost, extra) in priced.chain(vanished) {
            let lost = lost.chars().filter_map(|char| page.byte(char));
            for byte in lost.filter(|&byte| is_trail(byte)) {
                try_byte(byte, stand_in.len(), extra, losses);
            }
        }
        let undefined = page.undefined_trails();
        // The model asks nothing for a space after a letter, which a no-break space would account for.
        let before_space =
            if next == Some(' ') && is_of_a_letter { 2 * prices::MERGED_SPACE } else { 0 };
        let for_undefined = [
            ("\u{FFFD}", prices::BYTE_BECAME_REPLACEMENT),
            ("?", prices::BYTE_BECAME_QUESTION_MARK),
            ("", prices::BYTE_DROPPED + before_space),
        ];
        // A tool that writes U+FFFD drops nothing.
        let kinds = if next == Some(char::REPLACEMENT_CHARACTER) { 1 } else { for_undefined.len() };
        for (stand_in, extra) in for_undefined
            .into_iter()
            .take(kinds)
            .filter(|(stand_in, _)| undefined.len() <= MOST_UNDEFINED && opens(rest, stand_in))
        {
            for &byte in undefined {
                try_byte(byte, stand_in.len(), extra, losses);
            }
        }
    }
}

/// `starts_with` without its call to compare memory, which costs far more than these few bytes.
fn opens(text: &str, stand_in: &str) -> bool {
    text.len() >= stand_in.len()
        && text.bytes().zip(stand_in.bytes()).all(|(one, other)| one == other)
}
