//! What a right conversion can still break on a site.

use std::cell::{Cell, OnceCell};
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use unbake::html::html5ever::tokenizer::{Tag, TagKind, Token, TokenSink, TokenSinkResult};
use unbake::{Detection, Encoding, InputType, Options, Source};

use super::excerpt;

/// How much of a file is searched: tokenizing is ten times as slow as converting.
const SEARCHED_BYTES: u64 = 8 << 20;
/// The tokenizer holds a whole token, so a larger one ends the search.
const LARGEST_TOKEN: usize = 1 << 20;

/// The first hazard of each kind in a page.
#[derive(Default)]
pub struct PageHazards {
    /// The element and the label of a `charset` attribute that is not UTF-8.
    legacy_charset: OnceCell<(String, String)>,
    has_bare_form: Cell<bool>,
}

impl PageHazards {
    /// Reads the start of a converted page. A page beyond the tokenizer's limits is still a good
    /// conversion, so errors only end the search.
    pub fn search(page: impl Read) -> Self {
        let hazards = Self::default();
        let options = Options::new()
            .force(Encoding::UTF_8)
            .input_type(InputType::Html)
            .max_token_size(LARGEST_TOKEN);
        let _ = unbake::html::tokenize(&mut options.reader(page.take(SEARCHED_BYTES)), &hazards);
        hazards
    }

    pub fn warnings(self, detection: &Detection, changed: bool) -> impl Iterator<Item = String> {
        let charset = self.legacy_charset.into_inner().map(|(element, label)| {
            format!("<{element} charset=\"{label}\"> will misread its file once that is UTF-8")
        });
        // A browser submits a form in the page's encoding, and takes no page for UTF-8 unasked.
        let was_utf8 =
            detection.encoding() == Encoding::UTF_8 && detection.source() != Source::Fallback;
        let form = (self.has_bare_form.get() && changed && !was_utf8).then(|| {
            "a <form> with no accept-charset will now submit UTF-8 to its handler".to_owned()
        });
        charset.into_iter().chain(form)
    }

    fn inspect(&self, tag: &Tag) {
        let attribute = |name: &str| tag.attrs.iter().find(|found| &*found.name.local == name);
        match &*tag.name {
            "form" if attribute("accept-charset").is_none() => self.has_bare_form.set(true),
            element @ ("script" | "link") => {
                if let Some(charset) = attribute("charset").filter(|found| is_legacy(&found.value))
                {
                    self.legacy_charset
                        .get_or_init(|| (element.to_owned(), excerpt(&charset.value)));
                }
            }
            _ => {}
        }
    }
}

impl TokenSink for &PageHazards {
    type Handle = ();

    fn process_token(&self, token: Token, _line: u64) -> TokenSinkResult<()> {
        if let Token::TagToken(tag @ Tag { kind: TagKind::StartTag, .. }) = &token {
            self.inspect(tag);
        }
        TokenSinkResult::Continue
    }
}

fn is_legacy(label: &str) -> bool {
    Encoding::for_label(label).is_some_and(|encoding| encoding != Encoding::UTF_8)
}

/// The warning for an `.htaccess` file that makes Apache send a legacy label, which a browser
/// believes over any meta.
pub fn server_charset(path: &Path) -> io::Result<Option<String>> {
    if path.file_name().is_none_or(|name| name != ".htaccess") {
        return Ok(None);
    }
    let mut content = Vec::new();
    File::open(path)?.take(SEARCHED_BYTES).read_to_end(&mut content)?;
    Ok(String::from_utf8_lossy(&content).split(['\r', '\n', '\u{FEFF}']).find_map(|line| {
        let mut words = line.split_whitespace();
        let (directive, label) = (words.next()?, words.next()?);
        let mut known = ["AddDefaultCharset", "AddCharset"].into_iter();
        let directive = known.find(|name| name.eq_ignore_ascii_case(directive))?;
        // "On" means ISO-8859-1.
        (is_legacy(label) || label.eq_ignore_ascii_case("on"))
            .then(|| format!("{directive} {label} will make browsers misread the converted pages"))
    }))
}
