//! The faults in a word's shape, which show damage whatever its language is.
//!
//! The model knows few languages, and no formulas or ornaments. But in none of them does a capital
//! follow a small letter, a symbol stand among letters, or the script change within a word.

use crate::detect::are_in_order;

/// Letters that can share a word have the same number.
pub(super) type Script = u32;
pub(super) const LATIN: Script = 0;
pub(super) const GREEK: Script = 1;
const CYRILLIC: Script = 2;
const HALF_WIDTH_KANA: Script = 3;
pub(super) const IDEOGRAPHS: Script = 4;
const THAI: Script = 0xE00;

/// So many accented letters of Latin-1 in a row are more than any language has.
const ACCENTS_IN_A_ROW: usize = 3;

/// Letters that stand among Latin ones: Cyrillic ones that look alike, and the Greek of science.
const BESIDE_LATIN: &str = "аеорсухіјѕαβγδελμπστφωΔΩ";

#[derive(Clone, Copy, PartialEq, Eq)]
enum Class {
    Letter(Script, Case),
    /// What stands before a word, and never after one.
    Opening,
    Closing,
    /// What stands on either side, but not within.
    Quote,
    /// What may stand anywhere: ASCII, apostrophes, dashes, spaces, accents and wide punctuation.
    Neutral,
    Operator,
    Symbol,
    /// A control, private use or U+FFFD.
    Broken,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Case {
    Small,
    Capital,
    Neither,
}

fn class_of(char: char) -> Class {
    match char {
        'a'..='z' | 'ß'..='ö' | 'ø'..='ÿ' => Class::Letter(LATIN, Case::Small),
        'A'..='Z' | 'À'..='Ö' | 'Ø'..='Þ' => Class::Letter(LATIN, Case::Capital),
        '\0'..='\x7F' | '\u{A0}' | '\u{AD}' | '’' | '‘' | '´' | '·' | '…' => Class::Neutral,
        '\u{2B0}'..='\u{2BF}' | '\u{300}'..='\u{36F}' | '\u{2000}'..='―' => Class::Neutral,
        '\u{3000}'..='\u{3004}' | '〈'..='〟' | '・' | '！'..='～' => Class::Neutral,
        '\u{80}'..='\u{9F}' | '\u{E000}'..='\u{F8FF}' | '\u{FFFD}' => Class::Broken,
        '„' | '‚' | '¿' | '¡' | '•' | '©' | 'µ' => Class::Opening,
        '²' | '³' | '¹' | '°' | '™' | '®' | 'ª' | 'º' | '،' | '؟' | '।' => {
            Class::Closing
        }
        '“' | '”' | '«' | '»' | '‹' | '›' => Class::Quote,
        '∀'..='⋿' | '±' | '¬' => Class::Operator,
        '\u{2C0}'..='\u{2FF}' | 'ƒ' => Class::Symbol,
        // Unicode's tables are slow, so the commonest characters come first.
        'а'..='џ' | 'α'..='ω' | 'œ' | 'š' | 'ž' => {
            Class::Letter(block_of(char), Case::Small)
        }
        'ぁ'..='ゖ' | 'ァ'..='ヺ' | 'ー' | '一'..='鿿' | '가'..='힣' => {
            Class::Letter(IDEOGRAPHS, Case::Neither)
        }
        '¢'..='÷' | '†'..='⁰' | '€' | '─'..='➿' => Class::Symbol,
        _ if char.is_lowercase() => Class::Letter(block_of(char), Case::Small),
        _ if char.is_uppercase() => Class::Letter(block_of(char), Case::Capital),
        // The vowel signs and tones of many scripts are not alphabetic to Unicode.
        '\u{590}'..='\u{1CFF}' => Class::Letter(block_of(char), Case::Neither),
        _ if char.is_alphabetic() => Class::Letter(block_of(char), Case::Neither),
        _ => Class::Symbol,
    }
}

fn block_of(letter: char) -> Script {
    match letter {
        ..'\u{370}' | '\u{1D00}'..='\u{1EFF}' => LATIN,
        '\u{370}'..='\u{3FF}' | '\u{1F00}'..='\u{1FFF}' => GREEK,
        '\u{400}'..='\u{52F}' => CYRILLIC,
        '\u{530}'..='\u{58F}' => 0x530,
        '\u{600}'..='\u{6FF}' | '\u{FB50}'..='\u{FEFF}' => 0x600,
        '\u{1200}'..='\u{139F}' => 0x1200,
        'ｦ'..='ﾟ' => HALF_WIDTH_KANA,
        '\u{2E80}'.. => IDEOGRAPHS,
        _ => u32::from(letter) & !0x7F,
    }
}

/// The script of a letter.
pub(super) fn script_of(char: char) -> Option<Script> {
    match class_of(char) {
        Class::Letter(script, _) => Some(script),
        _ => None,
    }
}

/// At how many places `word` is shaped as no sound word is.
pub(super) fn faults(word: impl Iterator<Item = char>) -> i32 {
    faults_up_to(i32::MAX, word)
}

/// The same, but it stops counting at `most`.
pub(super) fn faults_up_to(most: i32, mut word: impl Iterator<Item = char>) -> i32 {
    let mut window = [(' ', Class::Neutral); 3];
    let (mut faults, mut accents, mut has_ended) = (0, 0, false);
    while faults < most && !has_ended {
        let next = word.next();
        let char = next.unwrap_or(' ');
        window = [window[1], window[2], (char, class_of(char))];
        let is_accented = ('À'..='ÿ').contains(&char) && window[2].1 != Class::Symbol;
        accents = if is_accented { accents + 1 } else { 0 };
        let is_plain = window.iter().all(|(char, _)| char.is_ascii());
        faults += i32::from(!is_plain && (accents >= ACCENTS_IN_A_ROW || is_fault(window)));
        has_ended = next.is_none();
    }
    faults
}

/// Whether the last of three characters is out of place.
fn is_fault(window: [(char, Class); 3]) -> bool {
    use {Case::*, Class::*};
    let [first, before, last] = window.map(|(char, _)| char);
    let is_sign = |class| matches!(class, Opening | Closing | Quote | Operator | Symbol);
    match window.map(|(_, class)| class) {
        [.., Broken] => true,
        // Latin words stand in unspaced text, but one ideograph seldom stands in a Latin word.
        [Letter(LATIN, Small), Letter(IDEOGRAPHS, _), Neutral] => last == ' ',
        [Neutral, Letter(IDEOGRAPHS, _), Letter(LATIN, Small)] => first == ' ',
        [Letter(LATIN, _), Letter(IDEOGRAPHS | THAI, _), Letter(LATIN, Small)] => true,
        [_, Letter(IDEOGRAPHS | THAI, _), Letter(LATIN, _)] => !last.is_ascii(),
        [_, Letter(LATIN, _), Letter(IDEOGRAPHS | THAI, _)] => !before.is_ascii(),
        [_, Letter(one, _), Letter(other, _)] if one != other => {
            let is_slip =
                |(letter, beside): (char, Script)| beside == LATIN && BESIDE_LATIN.contains(letter);
            ![(before, other), (last, one)].into_iter().any(is_slip)
        }
        _ if before.is_ascii() && last.is_ascii() => false,
        [_, Letter(_, Small), Letter(_, Capital)] => !before.to_uppercase().eq([last]),
        [Letter(_, Capital), Letter(_, Capital), Letter(_, Small)] => true,
        [_, Letter(IDEOGRAPHS, _), _] | [_, _, Letter(IDEOGRAPHS, _)] => false,
        [Letter(LATIN, Small), Operator, _] if before == '√' => !last.is_ascii(),
        [Letter(..), Closing | Quote, Opening | Operator | Symbol] => !first.is_ascii(),
        // Formulas, as in `√π`.
        [_, Letter(GREEK, _), Operator] | [_, Operator, Letter(GREEK, _)] => false,
        [_, Letter(..), Opening] | [Letter(..), Quote, Letter(..)] => true,
        [_, Closing, Letter(..)] => !first.is_ascii_digit() && before != '°' || !first.is_ascii(),
        // One symbol among ASCII letters is a formula or a unit, as in `m≤n`.
        [_, Letter(..), Operator | Symbol] => !before.is_ascii(),
        [_, Operator | Symbol, Letter(..)] if !last.is_ascii() => true,
        [Letter(..), Operator | Symbol, other] => is_sign(other) && before != last,
        [Operator | Symbol, other, Letter(..)] => is_sign(other) && first != before,
        _ => false,
    }
}

/// Whether a word is a lone letter, or lists letters: in the order of their codes, as `[àáâãäå]` in
/// a script does, or each in both cases. That is no word in any language, and reads better in
/// almost any other alphabet.
pub(super) fn is_list_of_letters(word: &str) -> bool {
    let others = || word.chars().filter(|char| !char.is_ascii());
    let has_both_cases = |letter: char| {
        let is_partner =
            |other: char| other != letter && other.to_lowercase().eq(letter.to_lowercase());
        others().take(64).any(is_partner)
    };
    let has_cases = || {
        let has = |case| move |it| matches!(class_of(it), Class::Letter(_, its) if its == case);
        !others().take(1).any(has(Case::Neither)) && others().take(64).any(has(Case::Capital))
    };
    let is_sorted = || word.chars().is_sorted_by(|a, b| a < b);
    word.chars().nth(1).is_none()
        || are_in_order(word.chars().take_while(char::is_ascii_alphabetic).map(u32::from))
        || (others().nth(3).is_some()
            && (are_in_order(others().map(u32::from))
                || (is_sorted() && word.chars().all(char::is_alphabetic))
                || (has_cases() && others().take(16).all(has_both_cases))))
}
