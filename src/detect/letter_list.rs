//! Lists of letters, such as `[àáâãäå]` in a script or `öäüÄÖÜ` in a manual.
//!
//! A list is no word in any language, though it looks more like one in an alphabet that has no
//! ASCII. It is known by its bytes, which in most code pages put the letters in order from 0xC0.

/// Fewer letters look like a list by chance too often.
const SHORTEST: usize = 4;
/// What a capital and its small letter differ by.
const CASE_BIT: u8 = 0x20;
/// Letters this near in the code page are neighbours, and one step in this many may be longer.
const NEAR: u8 = 2;
const STEPS_FOR_A_LEAP: usize = 6;
/// From this length on it is enough that the letters rise, but for one step in this many.
const SHORTEST_RISING: usize = 6;
const STEPS_FOR_A_FALL: usize = 7;
/// A longer step leaves the alphabet.
const LONGEST_RISE: u32 = 0x3F;

/// `count` is how many bytes of `word` are not ASCII.
pub(super) fn is_list_of_letters(word: &[u8], count: u8) -> bool {
    let count = usize::from(count);
    let letters = || word.iter().copied().filter(|byte| !byte.is_ascii());
    if count < SHORTEST || letters().any(|byte| byte < 0xC0) {
        return false;
    }
    let set = letters().fold(0_u64, |set, byte| set | 1 << (byte - 0xC0));
    let paired = (set & set.rotate_left(CASE_BIT.into())).count_ones() as usize;
    // One letter may lack a capital, as `ß` does.
    (paired >= SHORTEST && paired + 1 >= count) || are_in_order(letters().map(u32::from))
}

/// Whether there are enough `codes` for a list, and they rise as those of a list do.
pub(crate) fn are_in_order(mut codes: impl Iterator<Item = u32>) -> bool {
    let Some(mut previous) = codes.next() else { return false };
    let (mut count, mut leaps, mut falls) = (1, 0, 0);
    for code in codes {
        let step = code.wrapping_sub(std::mem::replace(&mut previous, code));
        count += 1;
        leaps += usize::from(!(1..=NEAR.into()).contains(&step));
        falls += usize::from(!(1..=LONGEST_RISE).contains(&step));
    }
    (count >= SHORTEST && leaps <= count / STEPS_FOR_A_LEAP)
        || (count >= SHORTEST_RISING && falls <= count / STEPS_FOR_A_FALL)
}

/// Whether `word` goes on a list that sets its letters apart, as in `à á â` or `ä Ä`.
pub(super) fn follows_in_list(previous: &[u8], word: &[u8]) -> bool {
    let (&[previous @ 0xA0..=0xFF], &[letter @ 0xA0..=0xFF]) = (previous, word) else {
        return false;
    };
    letter ^ previous == CASE_BIT || (1..=NEAR).contains(&letter.wrapping_sub(previous))
}
