//! Parsers for the values of flags.

use clap::ValueEnum;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use unbake::{DeclarationMode, Encoding, ErrorMode, InputType, Options, Policy};

/// The prescan needs this many bytes at once.
const SMALLEST_WINDOW: usize = 1024;
const TOO_LARGE: &str = "that is more than this machine can address";

/// A value that a script may pass empty to mean none, as in `--type "$type"`.
#[derive(Clone, Copy, Debug)]
pub struct OrEmpty<T>(pub Option<T>);

/// What `--generate` prints.
#[derive(Clone, Copy, Debug, ValueEnum)]
pub enum Generated {
    Man,
    Bash,
    Zsh,
    Fish,
    Powershell,
}

/// iconv's `-t`, and nkf's `--oc`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Target {
    pub ignores_errors: bool,
    /// Whether the name asks for a BOM or for none; `None` for plain `UTF-8`.
    pub bom: Option<bool>,
}

const UNKNOWN_ENCODING: &str = "unknown encoding; unbake -l lists those that can be read";

/// It stays a label, since `UTF-16` names two encodings. iconv allows suffixes such as
/// `//IGNORE` here, and gives them no effect.
pub fn forced(label: &str) -> Result<String, &'static str> {
    let label = label.split_once("//").map_or(label, |(label, _)| label);
    // nkf's names say whether there is a BOM, which the input shows anyway.
    let label = match &*bare_label(label) {
        "utf8n" | "utf8bom" | "utf8sig" => "utf-8",
        "utf16lebom" => "utf-16le",
        "utf16bebom" => "utf-16be",
        _ => label.trim_end_matches('/'),
    };
    Options::new().set("encoding", label).map(|_| label.to_owned()).map_err(|_| UNKNOWN_ENCODING)
}

/// A label in lower case, without its punctuation.
pub fn bare_label(label: &str) -> String {
    label.replace(|it: char| !it.is_ascii_alphanumeric(), "").to_ascii_lowercase()
}

pub fn encoding(label: &str) -> Result<Encoding, &'static str> {
    label.parse().map_err(|_| UNKNOWN_ENCODING)
}

pub fn suffix(value: &str) -> Result<String, &'static str> {
    // To nkf, a `*` stands for the file's name.
    match value.is_empty() || value.contains(std::path::is_separator) || value.contains('*') {
        true => Err("expected the end of a file's name, such as .orig"),
        false => Ok(value.to_owned()),
    }
}

pub fn target(value: &str) -> Result<Target, &'static str> {
    let (label, suffixes) = value.split_once("//").unwrap_or((value, ""));
    let bom = match &*bare_label(label) {
        "utf8bom" | "utf8sig" => Some(true),
        "utf8n" => Some(false),
        _ if Encoding::for_label(label) == Some(Encoding::UTF_8) => None,
        _ => return Err("unbake writes only UTF-8; GNU iconv can take that to another encoding"),
    };
    let mut target = Target { ignores_errors: false, bom };
    for suffix in suffixes.to_ascii_uppercase().split(['/', ',']) {
        match suffix {
            "IGNORE" => target.ignores_errors = true,
            // UTF-8 has every character, so there is never anything to transliterate.
            "TRANSLIT" | "" => {}
            _ => return Err("the suffixes are //IGNORE and //TRANSLIT"),
        }
    }
    Ok(target)
}

pub fn window(value: &str) -> Result<OrEmpty<usize>, &'static str> {
    if value.trim().is_empty() {
        return Ok(OrEmpty(None));
    }
    match usize::try_from(size(value)?) {
        Err(_) => Err(TOO_LARGE),
        Ok(..SMALLEST_WINDOW) => Err("the smallest window is 1024 bytes"),
        Ok(size) => Ok(OrEmpty(Some(size))),
    }
}

pub fn size(value: &str) -> Result<u64, &'static str> {
    const EXPECTED: &str = "expected a size such as 4096, 64K or 8M";
    let value = value.trim();
    let unit = value.trim_start_matches(|c: char| c.is_ascii_digit());
    let digits = &value[..value.len() - unit.len()];
    let scale = match unit.trim_start().to_ascii_lowercase().as_str() {
        "" | "b" => 1,
        "k" | "kb" | "kib" => 1 << 10,
        "m" | "mb" | "mib" => 1 << 20,
        "g" | "gb" | "gib" => 1 << 30,
        _ => return Err(EXPECTED),
    };
    let count: u64 = digits.parse().map_err(|_| EXPECTED)?;
    count.checked_mul(scale).ok_or(TOO_LARGE)
}

pub fn policy() -> impl TypedValueParser<Value = OrEmpty<Policy>> {
    use Policy::{Browser, Declared, Verify};
    one_or_none_of([Verify, Declared, Browser].map(|policy| (policy.as_str(), policy)))
}

pub fn input_type() -> impl TypedValueParser<Value = OrEmpty<InputType>> {
    use InputType::{Css, Html, Text, Xml};
    one_or_none_of([Html, Xml, Css, Text].map(|kind| (kind.as_str(), kind)))
}

pub fn error_mode() -> impl TypedValueParser<Value = ErrorMode> {
    use ErrorMode::{Replace, Skip, Strict};
    one_of([Replace, Skip, Strict].map(|mode| (mode.as_str(), mode)))
}

pub fn declaration_mode() -> impl TypedValueParser<Value = DeclarationMode> {
    use DeclarationMode::{Keep, Remove, Rewrite};
    one_of([Rewrite, Remove, Keep].map(|mode| (mode.as_str(), mode)))
}

fn one_or_none_of<T: Copy + Send + Sync + 'static>(
    choices: impl IntoIterator<Item = (&'static str, T)>,
) -> impl TypedValueParser<Value = OrEmpty<T>> {
    let choices = choices.into_iter().map(|(name, value)| (name, OrEmpty(Some(value))));
    one_of(choices.chain([("", OrEmpty(None))]))
}

fn one_of<T: Copy + Send + Sync + 'static>(
    choices: impl IntoIterator<Item = (&'static str, T)>,
) -> impl TypedValueParser<Value = T> {
    let choices = Vec::from_iter(choices);
    let names = choices.iter().map(|(name, _)| PossibleValue::new(name).hide(name.is_empty()));
    PossibleValuesParser::new(names).try_map(move |given| {
        let choice = choices.iter().find(|(name, _)| *name == given);
        choice.map(|&(_, value)| value).ok_or("not one of the choices")
    })
}
