//! Misread UTF-8 that then lost a byte, and the characters that it may have been.

use super::code_pages::{CodePage, PageSet, Roles};
use super::effort::Effort;
use super::prices;
use super::recode::{is_trail, sequence_at};
use super::undone::Completion;
use super::weigher::{Weigher, cost_alone};
use crate::model::{Cost, nats};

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
/// A completion that alone costs this much more than another is not weighed in its context, which
/// seldom makes up for so much. The letters of an alphabet depend on theirs more.
const MOST_FROM_CONTEXT: Cost = nats(9.0);
const MOST_FROM_CONTEXT_OF_A_LETTER: Cost = nats(12.0);
/// Of more undefined bytes than this, as an ISO page has, none stands out.
const MOST_UNDEFINED: usize = 15;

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
    page.byte(lead).filter(|byte| (0xC2..=0xF4).contains(byte) && !effort.is_spent())?;
    let after = &rest[lead.len_utf8()..];
    if after.starts_with([' ', ','])
        && before.last().is_none_or(|char| !char.is_alphabetic())
        && is_spelt_out(lead, after)
    {
        return None;
    }
    let context = &before[before.len() - within_context(before.iter().rev().copied()).count()..];

    let question = question(page, (before, context), rest, if_sound);
    effort.once(question, || likeliest(page, (before, context), rest, if_sound, effort))
}

/// All that [`likeliest`] depends on. It is the same whether or not the text after the broken
/// sequence has been mended, since each place is met while screening, while weighing and in each round.
fn question(
    page: CodePage,
    (before, context): (&[char], &[char]),
    rest: &str,
    if_sound: Cost,
) -> Vec<u32> {
    let trails =
        rest.chars().skip(1).take(3).take_while(|&it| Roles::of(it).trail & page.alone() != 0);
    let broken = rest.chars().take(1).chain(trails);
    let next = &rest[broken.clone().map(char::len_utf8).sum()..];
    // A completion may take in the next character, unless that opens a sequence of its own.
    let opens_sequence = |char| Roles::of(char).lead() & page.alone() != 0;
    let stop = next.chars().next().map(|it| if opens_sequence(it) { 'Ã' } else { it });
    // Past a stand-in, its context reaches further.
    let may_stand_in = |it: char| it.is_ascii_punctuation() || it == ' ' || it == '\u{FFFD}';
    let further = if stop.is_some_and(may_stand_in) { 2 * CONTEXT } else { 0 };

    // No character has this number.
    const END: u32 = u32::MAX;
    let mut question = Vec::with_capacity(4 * CONTEXT);
    question.extend([page.alone().trailing_zeros(), if_sound as u32, open_brackets(before)]);
    question.extend(context.iter().map(|&it| u32::from(it)));
    question.push(END);
    question.extend(broken.map(u32::from));
    question.extend([END, stop.map_or(END, u32::from)]);
    question.extend(within_context(preview(page, next)).map(u32::from));
    question.push(END);
    question.extend(next.chars().take(further).map(u32::from));
    question
}

/// A bit for each of the [`BRACKETS`] that is open after `before`.
fn open_brackets(before: &[char]) -> u32 {
    let recent = before[before.len().saturating_sub(64)..].iter();
    recent.filter(|&&it| matches!(it, '“' | '”' | '《'..='】')).fold(0, |open, &char| {
        let bit = |is: fn((char, char)) -> char| {
            BRACKETS.iter().position(|&it| is(it) == char).map_or(0, |at| 1 << at)
        };
        (open | bit(|it| it.0)) & !bit(|it| it.1)
    })
}

/// Does the work of [`complete`]. `context` is the end of `before`.
fn likeliest(
    page: CodePage,
    (before, context): (&[char], &[char]),
    rest: &str,
    if_sound: Cost,
    effort: &Effort,
) -> Option<Completion> {
    let lead = rest.chars().next()?;
    let (byte, after) = (page.byte(lead)?, &rest[lead.len_utf8()..]);
    // Any accented letter could be an ideograph that lost two bytes, so that needs company.
    let has_company = before.last().is_some_and(|&char| char > '\u{24F}')
        || after.starts_with(|char: char| !char.is_ascii() || char == '?');
    let has_kept_one =
        byte < 0xF0 && after.starts_with(|it| Roles::of(it).trail & page.alone() != 0);
    let losses = 1 + u8::from(has_company && !has_kept_one && page == CodePage::WESTERN);
    let mut found = completions(page, byte, rest, losses);
    found.extend(lower_cased(page, lead, after));
    let longest = found.iter().map(|completion| completion.length).max()?;
    let alone = |it: &Completion| it.price + cost_alone(it.char);
    let reach = if byte < 0xE0 { MOST_FROM_CONTEXT_OF_A_LETTER } else { MOST_FROM_CONTEXT };
    let most = found.iter().map(alone).min()? + reach;
    found.retain(|it| alone(it) <= most);

    // Each completion is weighed up to the same place in the text.
    let after = &Vec::from_iter(within_context(preview(page, &rest[longest..])));
    let mut text = Vec::with_capacity(3 * CONTEXT);
    let mut cost = |char: char, length: usize, price: Cost| {
        text.clear();
        text.extend_from_slice(context);
        text.push(char);
        text.extend(rest[length..longest].chars());
        text.extend_from_slice(after);
        // Scraps of several scripts are slower to weigh than words.
        effort.spend(2 * text.len());
        let place = price_of_place(before, char, &rest[..length], &rest[length..], after);
        Weigher::new().weigh_chars(&text).cost + price + place
    };
    let costs = found.iter().map(|it| (cost(it.char, it.length, it.price), *it));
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
        None if !rest.starts_with(['€', '\u{80}']) => return None,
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
    let capital = matches!(lead, 'â'..='ù').then(|| char::from(lead as u8 - 0x20));
    let capital = capital.filter(|&it| lead.is_lowercase() && LONE_LEADS.contains(it));
    let trail = after.chars().next().filter(|it| !it.is_ascii() && *it <= '™');
    let pair = capital.filter(|_| page == CodePage::WESTERN).zip(trail);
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
    let between = |is: fn(char) -> bool| {
        [before.last(), after.first()].iter().all(|it| it.is_some_and(|&it| is(it)))
    };
    let brackets =
        BRACKETS.iter().position(|&(opening, closing)| char == opening || char == closing);
    let misplaced = match (char, brackets) {
        (_, Some(at)) if char == BRACKETS[at].1 && open_brackets(before) >> at & 1 != 0 => -1,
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

/// Those of `chars` that count as context.
fn within_context(chars: impl Iterator<Item = char>) -> impl Iterator<Item = char> {
    chars.scan(CONTEXT, |room, char| {
        *room = room.checked_sub(char.len_utf8())?;
        Some(char)
    })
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

/// The characters that `text` may have started with, whose first byte is `lead`, if it has lost no
/// more than so many bytes.
fn completions(page: CodePage, lead: u8, text: &str, losses: u8) -> Vec<Completion> {
    /// The bits of a character so far, and how many bytes of the text they account for.
    #[derive(Clone, Copy)]
    struct Start {
        code: u32,
        length: usize,
        price: Cost,
        losses: u8,
    }

    let (size, length) = (lead.leading_ones(), text.chars().next().map_or(0, char::len_utf8));
    let mut starts = vec![Start { code: u32::from(lead) & 0x7F >> size, length, price: 0, losses }];
    let mut options = Vec::with_capacity(MOST_UNDEFINED);
    for _ in 1..size {
        let mut longer = Vec::with_capacity(8 * starts.len());
        for alike in starts.chunk_by(|one, next| one.length == next.length) {
            next_bytes(page, lead, &text[alike[0].length..], &mut options);
            for start in alike {
                for &(byte, taken, loss) in &options {
                    let Some(losses) = start.losses.checked_sub(loss.is_some().into()) else {
                        break;
                    };
                    let (length, price) = (start.length + taken, start.price + loss.unwrap_or(0));
                    let code = start.code << 6 | u32::from(byte & 0x3F);
                    longer.push(Start { code, length, price, losses });
                }
            }
        }
        starts = longer;
    }
    let finish = |Start { code, length, price, .. }| {
        let char = char::from_u32(code).filter(|char| char.len_utf8() == size as usize)?;
        Some(Completion { char, length, price, is_sure: true })
    };
    let mut found = Vec::with_capacity(starts.len());
    found.extend(starts.into_iter().filter_map(finish));
    found
}

/// Lists each byte that may come next where `rest` stands: the byte, how much of `rest` is in its
/// place, and the price if it was lost. One that was not comes first.
fn next_bytes(page: CodePage, lead: u8, rest: &str, all: &mut Vec<(u8, usize, Option<Cost>)>) {
    let trail = |char| page.byte(char).filter(|&byte| is_trail(byte));
    let next = rest.chars().next();
    all.clear();
    all.extend(next.and_then(|char| Some((trail(char)?, char.len_utf8(), None))));

    for (stand_in, lost) in STAND_INS.iter().filter(|(stand_in, _)| opens(rest, stand_in)) {
        let price = match *stand_in {
            " " | "(TM)" => prices::SPACE_FOR_NO_BREAK_SPACE,
            _ => prices::STRAIGHTENED_MARK,
        };
        all.extend(lost.chars().filter_map(trail).map(|it| (it, stand_in.len(), Some(price))));
    }
    let vanished_space = match next {
        Some(' ') => prices::MERGED_SPACE,
        Some(_) => prices::VANISHED_SPACE,
        None => prices::TRIMMED_SPACE,
    };
    let vanished_hyphen = prices::VANISHED_SPACE + prices::MERGED_SPACE;
    for (lost, price) in [('\u{A0}', vanished_space), ('\u{AD}', vanished_hyphen)] {
        all.extend(trail(lost).map(|byte| (byte, 0, Some(price))));
    }

    let undefined = Some(page.undefined_trails()).filter(|it| it.len() <= MOST_UNDEFINED);
    let mut add_undefined = |taken, price| {
        all.extend(undefined.unwrap_or_default().iter().map(|&byte| (byte, taken, Some(price))));
    };
    match next {
        // A tool that writes U+FFFD drops nothing.
        Some(it @ char::REPLACEMENT_CHARACTER) => {
            add_undefined(it.len_utf8(), prices::BYTE_BECAME_REPLACEMENT)
        }
        Some('?') => {
            add_undefined(1, prices::BYTE_BECAME_QUESTION_MARK);
            add_undefined(0, prices::BYTE_DROPPED);
        }
        // The model asks nothing for a space after a letter, which a no-break space would account for.
        Some(' ') if lead != 0xE2 => {
            add_undefined(0, prices::BYTE_DROPPED + 2 * prices::MERGED_SPACE)
        }
        _ => add_undefined(0, prices::BYTE_DROPPED),
    }
}

/// `starts_with` without its call to compare memory, which costs far more than these few bytes.
fn opens(text: &str, stand_in: &str) -> bool {
    text.len() >= stand_in.len()
        && text.bytes().zip(stand_in.bytes()).all(|(one, other)| one == other)
}
