//! UTF-8 that was read in pairs of bytes: as Shift_JIS, GBK and their like, or as UTF-16.
//!
//! A tool writes a stand-in for a pair that its encoding lacks, and both bytes are gone. But UTF-8
//! shows where each character starts. So those whose bytes all survived come back as they were,
//! and U+FFFD marks the others.

use super::prices;
use super::recode::{Assumed, SHIFT_JIS, is_trail, utf8_sequence};
use super::undone::Undone;
use crate::Encoding;

/// Takes the place of lost bytes. UTF-8 never has it.
const HOLE: u8 = 0xFF;
/// A lost pair leaves no more of the next character than this.
const MOST_ORPHANS: usize = 3;
/// Fewer ideographs than this are ASCII in UTF-16 too often by chance.
const FEWEST_UNITS: usize = 6;

/// Whether `char` is what a tool writes for a pair that `assumed` lacks. So is `?`, but only the
/// bytes around it can tell.
fn is_stand_in(char: char, assumed: Encoding) -> bool {
    char == char::REPLACEMENT_CHARACTER || (char == '・' && assumed == SHIFT_JIS)
}

fn is_private(char: char) -> bool {
    ('\u{E000}'..='\u{F8FF}').contains(&char)
}

/// `word` as the UTF-8 that was read as `assumed`.
pub(super) fn undo(word: &str, assumed: Encoding) -> Option<Undone> {
    if assumed.unit_width() == 2 {
        return undo_utf16(word, assumed);
    }
    let (mut undone, mut bytes) = (Undone::default(), Vec::with_capacity(word.len()));
    let (mut errors, mut in_sound_stretch) = (0, false);
    for char in word.chars() {
        let is_encoded =
            !is_stand_in(char, assumed) && Assumed::MultiByte(assumed).encode(char, &mut bytes);
        if is_encoded || is_stand_in(char, assumed) || is_private(char) {
            bytes.extend((!is_encoded).then_some(HOLE));
            undone.misread += usize::from(is_encoded && !char.is_ascii());
            in_sound_stretch = false;
            continue;
        }
        errors += read(&bytes, &mut undone);
        bytes.clear();
        undone.keep(char, if in_sound_stretch { 0 } else { prices::SOUND_STRETCH_AMID_GARBLING });
        in_sound_stretch = true;
    }
    errors += read(&bytes, &mut undone);
    if errors > 0 {
        // Bytes are gone with no mark, so those on each side may have joined into a false character.
        undone.price += prices::ERROR_IN_MISREAD_UTF8 * errors;
        (undone.text, undone.is_partial) = (word.into(), true);
    }
    Some(undone)
}

/// Adds the characters of `bytes` to `undone`, and counts the errors that no loss explains.
fn read(mut bytes: &[u8], undone: &mut Undone) -> i32 {
    let is_hole = |byte: &&u8| matches!(**byte, HOLE | b'?');
    let trails = |bytes: &[u8]| bytes.iter().take_while(|&&byte| is_trail(byte)).count();
    let (mut errors, mut follows_hole) = (0, false);
    while let Some(&first) = bytes.first() {
        let holes = bytes.iter().take(4).take_while(is_hole).count();
        let orphans = trails(&bytes[holes..]);
        let sequence = utf8_sequence(bytes).filter(|_| orphans == 0);
        if let Some((char, length)) = sequence {
            undone.push(char);
            undone.restored += usize::from(length > 1);
            (bytes, follows_hole) = (&bytes[length..], false);
            continue;
        }
        let (length, is_explained) = if holes + orphans > 0 {
            (holes + orphans, (holes > 0 || follows_hole) && orphans <= MOST_ORPHANS)
        } else {
            // The start of a character, whose end was lost or cut off.
            let start = 1 + trails(&bytes[1..]);
            let is_start =
                str::from_utf8(&bytes[..start]).is_err_and(|it| it.error_len().is_none());
            follows_hole = bytes[start..].first().as_ref().is_some_and(is_hole);
            let is_cut = start == bytes.len() && undone.restored > 0 && first >= 0xE0;
            undone.price += if is_cut { prices::ERROR_AT_A_LOSS } else { 0 };
            (start + usize::from(follows_hole), is_start && (follows_hole || is_cut))
        };
        undone.push(char::REPLACEMENT_CHARACTER);
        undone.price += prices::LOST_WITH_A_PAIR;
        undone.losses += 1;
        errors += i32::from(!is_explained);
        bytes = &bytes[length..];
    }
    errors
}

/// `word` as the UTF-8 that was read as UTF-16, or as the ASCII in UTF-16 that was read in the wrong
/// byte order. It must be several words, with no control codes.
fn undo_utf16(word: &str, assumed: Encoding) -> Option<Undone> {
    let order = if assumed == Encoding::UTF_16LE { u16::to_le_bytes } else { u16::to_be_bytes };
    let body = word.strip_suffix(char::REPLACEMENT_CHARACTER).unwrap_or(word);
    let bytes = body.encode_utf16().flat_map(order).filter(|&byte| byte != 0);
    let text = String::from_utf8(bytes.collect()).ok()? + &word[body.len()..];
    let misread = body.chars().filter(|char| !char.is_ascii()).count();
    let is_text = misread >= FEWEST_UNITS
        && text.trim().contains(' ')
        && !text.contains(|char: char| char.is_control() && !"\t\r\n".contains(char));
    let likeliest = Vec::from_iter(text.chars());
    is_text.then(|| Undone {
        restored: likeliest.len(),
        text,
        likeliest,
        misread,
        ..Undone::default()
    })
}

/// Whether the first characters of `word` may be UTF-8 that was read as `assumed`. This asks
/// `encoding_rs`, which is slower than [`undo`] but has no table to build, and nearly always says no
/// at once.
pub(super) fn may_hide_utf8(word: &str, assumed: Encoding) -> bool {
    const TELLING: usize = 8;
    let Some(encoding) = assumed.as_standard().filter(|_| assumed.unit_width() == 1) else {
        return true;
    };
    let (mut encoder, mut bytes) = (encoding.new_encoder(), Vec::with_capacity(8 * TELLING));
    word.chars().skip_while(|char| char.is_ascii_alphanumeric()).take(TELLING).all(|char| {
        if is_stand_in(char, assumed) || is_private(char) {
            bytes.push(HOLE);
            return true;
        }
        let mut utf8 = [0; 4];
        let utf8 = char.encode_utf8(&mut utf8);
        let (result, _) =
            encoder.encode_from_utf8_to_vec_without_replacement(utf8, &mut bytes, false);
        result == encoding_rs::EncoderResult::InputEmpty
            && read(&[&bytes[..], &[HOLE]].concat(), &mut Undone::default()) == 0
    })
}
