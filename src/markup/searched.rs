//! Tells a tag that a program searches for from one that it writes.
//!
//! A pattern for a remote page's meta is about that page, which is still in its old encoding.

use memchr::memchr2_iter;
use memchr::memmem::rfind;

/// The functions and operators of PHP, Perl, ASP and JSP that take a pattern or a needle.
const SEARCHES: [&str; 22] = [
    "preg_",
    "ereg",
    "regex",
    "pattern",
    "replace(",
    "replace (",
    "replaceall(",
    "match(",
    "matches(",
    "strpos(",
    "stripos(",
    "strrpos(",
    "strstr(",
    "stristr(",
    "strtr(",
    "instr(",
    "indexof(",
    "contains(",
    "explode(",
    "split(",
    "=~",
    "!~",
];

/// What opens a regular expression that is kept in a string.
const DELIMITERS: &[u8] = b"/#~!@%|";

/// Whether the tag after `before` is searched for. `is_program` says that the file opens with code,
/// or is named as a program.
pub(super) fn is_searched_for(before: &[u8], is_program: bool) -> bool {
    // This spares an ordinary page all the rest.
    let follows_bracket = |index: usize| before[..index].ends_with(b"<");
    if !is_program && !memchr2_iter(b'?', b'%', before).any(follows_bracket) {
        return false;
    }
    let after = |closing: &[u8]| rfind(before, closing).map_or(0, |index| index + closing.len());
    let code = &before[after(b"?>").max(after(b"%>"))..];
    let opens_code = |opening: &[u8]| rfind(code, opening).is_some();
    let is_code =
        (is_program && code.len() == before.len()) || opens_code(b"<?php") || opens_code(b"<%");
    let statement = last_statement(code).trim_ascii_start();
    // Such a line is a template's, or a here-document's.
    let is_markup = matches!(statement, [b'<', next, ..] if !b"?%".contains(next));
    is_code && !is_markup && (is_in_search(statement) || is_in_regular_expression(statement))
}

/// The last line, with those before it that it continues.
fn last_statement(code: &[u8]) -> &[u8] {
    let ends_statement = |&index: &usize| {
        code[index] == b'\n'
            && !matches!(code[..index].trim_ascii_end().last(), Some(b'(' | b',' | b'.' | b'='))
    };
    &code[(0..code.len()).rev().find(ends_statement).map_or(0, |index| index + 1)..]
}

/// Whether a search has begun, and its brackets have not closed.
fn is_in_search(statement: &[u8]) -> bool {
    let statement = statement.to_ascii_lowercase();
    SEARCHES.iter().any(|search| {
        let start = rfind(&statement, search.as_bytes());
        start.is_some_and(|start| {
            let count = |bracket| statement[start..].iter().filter(|&&it| it == bracket).count();
            count(b'(') > count(b')') || (count(b'(') == 0 && !statement[start..].contains(&b';'))
        })
    })
}

/// As in `$pattern = '/<head>` and `s{<head>`.
fn is_in_regular_expression(statement: &[u8]) -> bool {
    let quote = statement.iter().position(|byte| b"\"'".contains(byte));
    match (statement, quote.map(|index| statement.split_at(index))) {
        ([b's' | b'm', b'/' | b'{' | b'|' | b'!' | b'#', ..], _) => true,
        (_, Some((code, [_, first, rest @ ..]))) => {
            let opens = DELIMITERS.contains(first) || (*first == b'{' && !rest.starts_with(b"$"));
            opens && code.contains(&b'$') && code.trim_ascii_end().ends_with(b"=")
        }
        _ => false,
    }
}
