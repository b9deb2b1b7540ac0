//! UTF-16 that was read as windows-1252, so that NUL or a control code stands beside each letter.

use super::code_pages::CodePage;
use super::undone::Undone;
use crate::detect::is_misread_wide;
use crate::model::cost_of;

/// With no BOM, fewer code units than this could be letters that NUL parts.
const FEWEST_UNITS: usize = 4;
/// The code units of alphabets are below this. With no BOM, all but one in four must be.
const ALPHABETS: u16 = 0x900;

/// All of `passage`, which has a NUL, as UTF-16, if it can be that.
pub(super) fn undo(passage: &str) -> Option<Undone> {
    let has_bom = is_misread_wide(passage.as_bytes());
    if !has_bom && memchr::memchr(0, &passage.as_bytes()[..passage.len().min(256)]).is_none() {
        return None;
    }
    let bytes: Vec<u8> =
        passage.chars().map(|it| CodePage::WESTERN.byte(it)).collect::<Option<_>>()?;
    // In little-endian order a passage may be cut between a line feed and its NUL.
    let little = bytes.strip_prefix(&[0]).unwrap_or(&bytes).chunks(2);
    let little =
        little.map(|pair| u16::from_le_bytes([pair[0], pair.get(1).copied().unwrap_or(0)]));
    let (pairs, rest) = bytes.as_chunks();
    let big = pairs.iter().map(|&pair| u16::from_be_bytes(pair)).filter(|_| rest.is_empty());
    let readings = [Vec::from_iter(little), Vec::from_iter(big)].into_iter().filter_map(|units| {
        let others = units.iter().filter(|&&unit| unit >= ALPHABETS).count();
        let is_likely = match has_bom {
            true => units.first() == Some(&0xFEFF) && units.len() > 1,
            false => units.len() >= FEWEST_UNITS && 4 * others <= units.len(),
        };
        let text = String::from_utf16(&units).ok().filter(|_| is_likely)?;
        Some(text).filter(|text| !text.contains(|it: char| it.is_control() && !it.is_whitespace()))
    });
    // Out of step by a byte, the other order still reads ASCII rightly, and garbles all else.
    let text = readings.min_by_key(|text| cost_of(text.chars()))?;
    let misread = bytes.iter().filter(|byte| !byte.is_ascii()).count();
    Some(Undone { restored: text.chars().count(), text, misread, ..Undone::default() })
}
