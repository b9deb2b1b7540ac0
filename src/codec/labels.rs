//! From a label to its encoding.

use std::collections::BTreeMap;
use std::str::FromStr;
use std::sync::LazyLock;

use super::Encoding;
use crate::named::ParseError;

/// What may stand before the number of a code page.
const VENDORS: [&str; 6] = ["windows", "win", "xcp", "cp", "ms", "ibm"];

/// The encoding for the key of each name and label, and for the bare number of each code page.
static BY_KEY: LazyLock<BTreeMap<String, Encoding>> = LazyLock::new(|| {
    let mut by_key = BTreeMap::new();
    for encoding in (0..Encoding::COUNT).map(Encoding::at) {
        for key in encoding.labels().chain([encoding.name()]).map(|label| key(label.as_bytes())) {
            let number = without_vendor(&key).filter(|rest| rest.starts_with(char::is_numeric));
            by_key.extend(number.map(|number| (number.to_owned(), encoding)));
            by_key.insert(key, encoding);
        }
    }
    by_key
});

impl Encoding {
    /// The encoding that a page or a header means by a label, or `None` for an unknown label.
    ///
    /// Labels mean what the Encoding Standard says, so `iso-8859-1` is windows-1252 and `gb2312`
    /// is GBK. What people type is accepted too: `cp949`, `latin-1`, `utf_8`, stray quotes.
    /// The labels of ISO-2022-CN name the standard's "replacement" encoding, which decodes any
    /// input to one U+FFFD.
    ///
    /// No label names UTF-7, since it can hide a `<script>` from an earlier filter. To force it,
    /// [parse](#impl-FromStr-for-Encoding) its name.
    #[must_use]
    pub fn for_label(label: impl AsRef<[u8]>) -> Option<Self> {
        Self::for_any_label(label.as_ref()).filter(|&encoding| encoding != Self::UTF_7)
    }

    /// What a browser takes the label to mean.
    pub(crate) fn for_standard_label(label: &[u8]) -> Option<Self> {
        encoding_rs::Encoding::for_label(label).map(Self::standard)
    }

    fn for_any_label(label: &[u8]) -> Option<Self> {
        let standard = Self::for_standard_label(label);
        let first_word = || label.trim_ascii().split(|byte| b";, ".contains(byte)).next();
        (standard.filter(|&encoding| encoding != Self::REPLACEMENT))
            .or_else(|| Self::for_informal_label(label))
            .or_else(|| Self::for_informal_label(first_word()?))
            .or(standard)
    }

    fn for_informal_label(label: &[u8]) -> Option<Self> {
        let key = key(label);
        // IANA gives each name a second form after `cs`, and glibc and Java leave out the `ISO`.
        (Self::for_key(&key).or_else(|| Self::for_key(key.strip_prefix("cs")?)))
            .or_else(|| key.starts_with("8859").then(|| Self::for_key(&format!("iso{key}")))?)
    }

    fn for_key(key: &str) -> Option<Self> {
        let of_vendor = || {
            let rest = without_vendor(key)?;
            // A vendor's "Greek" or "Latin 2" is its own code page, and not ISO's.
            let is_numbered = rest.starts_with(char::is_numeric);
            BY_KEY.get(rest).filter(|it| is_numbered || !it.name().starts_with("ISO-8859"))
        };
        BY_KEY.get(key).or_else(of_vendor).copied()
    }
}

/// Parses what a user chose, as the command's `--from` does.
///
/// It takes the same labels as [`for_label`](Encoding::for_label), and UTF-7 too, so do not give it
/// a label from a page. A label that has no decoder is an error.
///
/// ```
/// use unbake::Encoding;
///
/// assert_eq!("cp437".parse::<Encoding>()?.name(), "IBM437");
/// assert!("iso-2022-cn".parse::<Encoding>().is_err());
/// # Ok::<(), unbake::ParseError>(())
/// ```
impl FromStr for Encoding {
    type Err = ParseError;

    fn from_str(label: &str) -> Result<Self, ParseError> {
        (Self::for_any_label(label.as_bytes()).filter(|&encoding| encoding != Self::REPLACEMENT))
            .ok_or_else(|| ParseError::new("encoding", label, &[]))
    }
}

/// A label's letters and digits, in lower case.
fn key(label: &[u8]) -> String {
    let kept = label.iter().filter(|byte| byte.is_ascii_alphanumeric());
    kept.map(|byte| char::from(byte.to_ascii_lowercase())).collect()
}

fn without_vendor(key: &str) -> Option<&str> {
    VENDORS.iter().find_map(|vendor| key.strip_prefix(vendor))
}
