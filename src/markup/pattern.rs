//! Patterns for a line of text, in which the [table of formats](super::formats) is written.
//!
//! A pattern matches the start of a line, after any indentation, in any letter case. It is written
//! in lower case.
//!
//! | in a pattern | matches |
//! |---|---|
//! | a space | any blanks; or none, but not within a word |
//! | `~` | any text that does not end within a word |
//! | `?>`, `?:` | such text, with no `>` or no `:` in it |
//! | `'` | a quote of either kind |
//! | `^` | such a quote, a backtick, or nothing |
//! | `&` | a name |
//! | `@` | a name, which is the label |
//! | `?@` | an at sign |
//! | `$` | the end of the line |

use std::ops::Range;

use memchr::memchr2_iter;

use crate::chunk::distance_to;

pub(super) fn matches_any(patterns: &[&str], line: &[u8]) -> bool {
    let line = line.trim_ascii_start();
    // Most patterns fail at their first byte.
    let first = line.first().map(u8::to_ascii_lowercase);
    let may_match = |pattern: &&&str| match pattern.as_bytes()[0] {
        b'~' | b'&' | b'$' => true,
        b'?' => first == Some(b'@'),
        wanted => Some(wanted) == first,
    };
    let mut is_found = false;
    for pattern in patterns.iter().filter(may_match) {
        for_each_label(pattern, line, &mut |_| is_found = true);
    }
    is_found
}

/// Calls `found` with the place of the label, for each way in which `pattern` matches.
pub(super) fn for_each_label(pattern: &str, line: &[u8], found: &mut dyn FnMut(Range<usize>)) {
    match_from(pattern.as_bytes(), line, after_blanks(line, 0), 0..0, found);
}

fn match_from(
    mut pattern: &[u8],
    line: &[u8],
    mut at: usize,
    mut label: Range<usize>,
    found: &mut dyn FnMut(Range<usize>),
) {
    while let [wanted, rest @ ..] = pattern {
        let is_quote = || matches!(line.get(at), Some(b'"' | b'\''));
        at = match wanted {
            b' ' if splits_word(line, at) => return,
            b' ' => after_blanks(line, at),
            b'~' => return match_after_text(rest, line, at..line.len(), label, found),
            b'?' if matches!(rest, [b'>' | b':', ..]) => {
                let end = line.len().min(at + distance_to(rest[0], &line[at..]) + 1);
                return match_after_text(&rest[1..], line, at..end, label, found);
            }
            b'?' if rest.first() == Some(&b'@') => {
                if line.get(at) != Some(&b'@') {
                    return;
                }
                (pattern, at) = (&rest[1..], at + 1);
                continue;
            }
            b'\'' if is_quote() => at + 1,
            b'^' => at + usize::from(is_quote() || line.get(at) == Some(&b'`')),
            b'&' | b'@' if line.get(at).is_some_and(u8::is_ascii_alphanumeric) => {
                let length = line[at..].iter().take_while(|&&byte| in_name(byte)).count();
                let dots = line[at..at + length].iter().rev().take_while(|&&it| it == b'.').count();
                if *wanted == b'@' {
                    label = at..at + length - dots;
                }
                at + length
            }
            b'$' if at == line.len() => at,
            b'\'' | b'&' | b'@' | b'$' => return,
            _ if line.get(at).is_some_and(|byte| byte.eq_ignore_ascii_case(wanted)) => at + 1,
            _ => return,
        };
        pattern = rest;
    }
    found(label);
}

/// Tries `pattern`, which opens with a letter or a sign, at each place in `starts`.
fn match_after_text(
    pattern: &[u8],
    line: &[u8],
    starts: Range<usize>,
    label: Range<usize>,
    found: &mut dyn FnMut(Range<usize>),
) {
    memchr2_iter(pattern[0], pattern[0].to_ascii_uppercase(), &line[starts.clone()])
        .map(|index| starts.start + index)
        .filter(|&at| !splits_word(line, at))
        .for_each(|at| match_from(pattern, line, at, label.clone(), found));
}

fn splits_word(line: &[u8], at: usize) -> bool {
    let in_word = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_';
    line[..at].last().is_some_and(in_word) && line.get(at).is_some_and(in_word)
}

fn after_blanks(line: &[u8], at: usize) -> usize {
    line.len() - line[at..].trim_ascii_start().len()
}

fn in_name(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || b"._-".contains(&byte)
}
