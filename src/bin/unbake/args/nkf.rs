//! nkf's flags, as unbake's. They run together with their values, as in `-Sw80m0`, which no other
//! parser reads.

use std::ffi::OsString;

use super::tool::{Habits, Tool, locale_encoding};
use super::values;
use crate::outcome::Failure;

/// A BOM names the rest.
const GUESSED: &str = "--only=shift_jis,euc-jp,iso-2022-jp,utf-8";
const ONLY_UTF8: &str = "asks nkf for another encoding, and unbake writes only UTF-8";
const UNKNOWN: &str = "is not among the flags of nkf's that unbake has";

#[derive(Clone, Copy, PartialEq, Eq)]
enum Meaning {
    /// The same as this flag of unbake's.
    Flag(&'static str),
    /// What unbake does anyway.
    Nothing,
    KeepKana,
    WidenKana,
    KeepEncodedWords,
    Refused(&'static str),
}
use Meaning::{Flag, KeepEncodedWords, KeepKana, Nothing, Refused, WidenKana};

/// The flags that may run together, each before those that it starts with.
const SHORT: [(&str, Meaning); 25] = [
    ("w80", Flag("--to-code=UTF-8N")),
    ("w8", Flag("--to-code=UTF-8-BOM")),
    ("w16", Refused(ONLY_UTF8)),
    ("w32", Refused(ONLY_UTF8)),
    ("w", Flag("-w")),
    ("s", Refused(ONLY_UTF8)),
    ("e", Refused(ONLY_UTF8)),
    ("j", Refused(ONLY_UTF8)),
    ("S", Flag("--ic=shift_jis")),
    ("E", Flag("--ic=euc-jp")),
    ("J", Flag("--ic=iso-2022-jp")),
    ("W16L", Flag("--ic=utf-16le")),
    ("W16B", Flag("--ic=utf-16be")),
    ("W16", Flag("--ic=utf-16")),
    ("W32L", Flag("--ic=utf-32le")),
    ("W32B", Flag("--ic=utf-32be")),
    ("W32", Flag("--ic=utf-32")),
    ("W8", Flag("--ic=utf-8")),
    ("W", Flag("--ic=utf-8")),
    ("x", KeepKana),
    ("X", WidenKana),
    ("m0", KeepEncodedWords),
    ("g", Flag("-g")),
    ("b", Nothing),
    ("u", Flag("--line-buffered")),
];

/// Those that take no value. `--force` is unbake's own, since a skip advises it.
const LONG: [(&str, Meaning); 15] = [
    ("--utf8", Flag("-w")),
    ("--sjis-input", Flag("--ic=shift_jis")),
    ("--euc-input", Flag("--ic=euc-jp")),
    ("--jis-input", Flag("--ic=iso-2022-jp")),
    ("--utf8-input", Flag("--ic=utf-8")),
    ("--guess", Flag("-g")),
    ("--guess=1", Flag("-g")),
    ("--guess=2", Flag("-g")),
    ("--fb-skip", Nothing),
    ("--no-best-fit-chars", Nothing),
    ("--help", Flag("--help")),
    ("--version", Flag("--version")),
    ("-v", Flag("--version")),
    ("-V", Flag("--version")),
    ("--force", Flag("--force")),
];

/// The whole command line of a command that was started as nkf.
pub fn translate(given: Vec<OsString>) -> Result<(Vec<OsString>, Habits), Failure> {
    let mut habits = Habits {
        tool: Tool::Nkf,
        widens_kana: true,
        refuses_encoded_words: true,
        ..Habits::default()
    };
    let mut flags =
        Vec::from([GUESSED, "--type=text", "--declaration=keep", "--no-bom"].map(String::from));
    let mut given = given.into_iter().peekable();
    // nkf takes all that follows a file for files.
    let is_flag = |word: &OsString| word.len() > 1 && word.as_encoded_bytes().starts_with(b"-");
    while let Some(word) = given.next_if(is_flag).filter(|word| word != "--") {
        let word = word.to_string_lossy();
        habits.details_guess |= matches!(&*word, "--guess" | "--guess=2");
        let name = word.split('=').next().unwrap_or_default();
        if ["--ic", "--oc", "--overwrite", "--in-place"].contains(&name) {
            flags.extend(without_suffix(&word));
            continue;
        }
        for (name, meaning) in meanings(&word) {
            match meaning {
                Flag(flag) => flags.push(flag.to_owned()),
                Nothing => {}
                KeepKana | WidenKana => habits.widens_kana = meaning == WidenKana,
                KeepEncodedWords => habits.refuses_encoded_words = false,
                Refused(why) => return Err(refusal(&name, why)),
            }
        }
    }
    let has = |names: &[&str]| flags.iter().any(|it| names.iter().any(|name| it.starts_with(name)));
    let locale = locale_encoding();
    if !has(&["-w", "--to-code", "--oc", "-g", "--help", "--version"]) {
        values::target(&locale)
            .map_err(|_| refusal(&format!("the locale's {locale}"), ONLY_UTF8))?;
    }
    // nkf drops what it cannot read. From the only copy, that takes `--force`.
    if !has(&["--overwrite", "--in-place"]) || has(&["--force"]) {
        flags.push("--errors=skip".into());
    }
    flags.push("--".into());
    Ok((Vec::from_iter(flags.into_iter().map(OsString::from).chain(given)), habits))
}

/// The command line of unbake itself, with each word that only nkf could mean put as unbake's.
pub fn translate_among_own(given: Vec<OsString>) -> Result<Vec<OsString>, Failure> {
    let mut arguments: Vec<OsString> = Vec::new();
    let mut given = given.into_iter().peekable();
    while let Some(word) = given.next_if(|word| word != "--") {
        // Of unbake's flags, only this one takes a value that starts with a hyphen.
        let is_value = arguments.last().is_some_and(|flag| flag == "--backup");
        match word.to_str().filter(|_| !is_value) {
            Some(word) if word.starts_with("--in-place=") => {
                arguments.extend(without_suffix(word).into_iter().map(OsString::from));
            }
            // Beside `-w`, a `-s` or a `-c` is not taken for iconv's.
            Some(word) if word.starts_with("--ic=") => arguments.extend(["-w".into(), word.into()]),
            Some(word) if is_foreign(word) => {
                arguments.push("-w".into());
                for (name, meaning) in meanings(word) {
                    match meaning {
                        Flag(flag) => arguments.push(flag.into()),
                        Nothing | KeepKana | KeepEncodedWords => {}
                        _ if name == "-q" => arguments.push(name.into()),
                        WidenKana => return Err(refusal(&name, UNKNOWN)),
                        Refused(why) => return Err(refusal(&name, why)),
                    }
                }
            }
            _ => arguments.push(word),
        }
    }
    arguments.extend(given);
    Ok(arguments)
}

/// Whether `word` is short flags, one of which is not unbake's.
fn is_foreign(word: &str) -> bool {
    let Some(letters) = word.strip_prefix('-').filter(|letters| !letters.starts_with('-')) else {
        return false;
    };
    let rest = letters.trim_start_matches(['c', 'g', 'h', 'l', 'q', 's', 'V', 'w']);
    // What follows the others is their value.
    !rest.is_empty() && !rest.starts_with(['f', 'o', 't'])
}

/// Each flag in `word`, with its name. A flag that is refused is the last.
fn meanings(word: &str) -> Vec<(String, Meaning)> {
    if let Some(&(name, meaning)) = LONG.iter().find(|(name, _)| *name == word) {
        return vec![(name.to_owned(), meaning)];
    }
    let (mut rest, mut meanings) = (&word[1..], Vec::new());
    while let Some(&(name, meaning)) = SHORT.iter().find(|(name, _)| rest.starts_with(name)) {
        meanings.push((format!("-{name}"), meaning));
        rest = &rest[name.len()..];
    }
    meanings.extend((!rest.is_empty()).then(|| (format!("-{rest}"), Refused(UNKNOWN))));
    meanings
}

/// unbake's `--in-place` takes no value.
fn without_suffix(word: &str) -> Vec<String> {
    match word.strip_prefix("--in-place=") {
        Some(suffix) => vec!["--in-place".into(), format!("--backup={suffix}")],
        None => vec![word.to_owned()],
    }
}

fn refusal(name: &str, why: &str) -> Failure {
    Failure::error(format!("{name} {why}"))
}
