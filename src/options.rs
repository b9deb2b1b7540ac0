//! The settings that every entry takes.

use std::path::Path;

use crate::content_type::ContentType;
use crate::named::named_enum;
use crate::{Encoding, InputType};

/// The first bytes of the input, which are held for the prescan (HTML Standard, "prescan a byte
/// stream to determine its encoding").
pub(crate) const HEAD: usize = 1024;

named_enum! {
    /// Whom to believe when there is neither a forced encoding nor a BOM.
    #[derive(Default)]
    pub enum Policy {
        /// The header and each label in the document are claims. A claim stands unless the bytes
        /// speak strongly against it. Between claims the bytes choose, then browser order.
        #[default]
        Verify = "verify",
        /// Nokogiri's order: ignore the header; believe the XML declaration, else the first usable
        /// meta, else guess.
        Declared = "declared",
        /// A browser's order: the header, UTF-16 `<?x`, the first meta by Chromium's scan, the XML
        /// declaration, else guess. Here a BOM also beats a forced encoding.
        Browser = "browser",
    }
}

named_enum! {
    /// What becomes of bytes that the encoding cannot decode. They are counted in every mode.
    #[derive(Default)]
    pub enum ErrorMode {
        /// Write U+FFFD, or the text given to [`Options::replacement`].
        #[default]
        Replace = "replace",
        /// Write nothing, but for U+FFFD where the neighbours would otherwise join into markup.
        Skip = "skip",
        /// Give the text before them, then an [`Error`](crate::Error). Without
        /// [`repair`](Options::repair), all of the input is then read in one encoding.
        Strict = "strict",
    }
}

named_enum! {
    /// What becomes of the declarations in the document.
    #[derive(Default)]
    pub enum DeclarationMode {
        /// Leave them, and refuse nothing: only the encoding changes.
        Keep = "keep",
        /// Make each say UTF-8, and add a meta to an HTML document that lacks an early one.
        #[default]
        Rewrite = "rewrite",
        /// Drop the declaring metas, the XML declaration's `encoding`, and `@charset`. Rewrite
        /// any other label.
        Remove = "remove",
    }
}

/// What is known about the input, and what to make of the output.
///
/// The entries, such as [`reader`](Self::reader) and [`decode`](Self::decode), take `&self`, so
/// one value serves many inputs.
///
/// ```
/// use unbake::Options;
///
/// let options = Options::new().content_type("text/html; charset=latin1");
/// let decoded = options.decode(b"<meta charset=latin1>caf\xE9")?;
/// assert_eq!(decoded.text(), "<meta charset=utf-8>café");
/// # Ok::<(), unbake::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Options {
    pub(crate) forced: Option<Encoding>,
    pub(crate) policy: Policy,
    pub(crate) input_type: Option<InputType>,
    pub(crate) content_type: ContentType,
    pub(crate) path_type: Option<InputType>,
    pub(crate) extension: Option<String>,
    pub(crate) tld: Option<String>,
    pub(crate) lang: Option<String>,
    pub(crate) window: usize,
    pub(crate) line_buffered: bool,
    pub(crate) prefer: Vec<Encoding>,
    pub(crate) only: Vec<Encoding>,
    /// `only` holds the byte orders of an encoding that was forced without one.
    pub(crate) forces_either_order: bool,
    pub(crate) edits: Edits,
    pub(crate) min_chars: u64,
    #[cfg(feature = "html")]
    pub(crate) limits: Limits,
}

/// The ways in which the output may differ from the plain decoding.
#[derive(Clone, Debug, Default)]
pub(crate) struct Edits {
    pub(crate) errors: ErrorMode,
    pub(crate) replacement: Option<String>,
    pub(crate) declaration: DeclarationMode,
    pub(crate) recode_anyway: bool,
    pub(crate) repair: bool,
    pub(crate) bom: bool,
}

/// The most that html5ever is given.
#[cfg(feature = "html")]
#[derive(Clone, Copy, Debug)]
pub(crate) struct Limits {
    pub(crate) depth: usize,
    pub(crate) attributes: usize,
    pub(crate) token_size: usize,
}

impl Default for Options {
    fn default() -> Self {
        Self::new()
    }
}

impl Options {
    /// The defaults: verify every claim, replace undecodable bytes, and make labels say UTF-8.
    pub fn new() -> Self {
        Self {
            forced: None,
            policy: Policy::default(),
            input_type: None,
            content_type: ContentType::default(),
            path_type: None,
            extension: None,
            tld: None,
            lang: None,
            window: 1 << 20,
            line_buffered: false,
            prefer: Vec::new(),
            only: Vec::new(),
            forces_either_order: false,
            edits: Edits::default(),
            min_chars: 1,
            #[cfg(feature = "html")]
            limits: Limits { depth: 5_000, attributes: 5_000, token_size: 256 << 20 },
        }
    }

    /// Reads the input as `encoding`, whatever it says. Under [`Policy::Browser`] a BOM still wins,
    /// and [`repair`](Self::repair) still reads mixed parts in their own encodings.
    pub fn force(mut self, encoding: Encoding) -> Self {
        self.forced = Some(encoding);
        if std::mem::take(&mut self.forces_either_order) {
            self.only.clear();
        }
        self
    }

    /// Sets whom to believe. The default is [`Policy::Verify`].
    pub fn policy(mut self, policy: Policy) -> Self {
        self.policy = policy;
        self
    }

    /// Sets the kind of document. Otherwise it comes from the media type, else from the
    /// [`path`](Self::path); else the input is markup if its first 1024 bytes hold a tag that
    /// is not quoted by data. [`InputType::Text`], stated here, has no labels of any format.
    pub fn input_type(mut self, input_type: InputType) -> Self {
        self.input_type = Some(input_type);
        self
    }

    /// Gives the value of the Content-Type header, for its `charset` and its media type.
    pub fn content_type(mut self, header: impl AsRef<[u8]>) -> Self {
        self.content_type = ContentType::parse(header.as_ref());
        self
    }

    /// Gives the file's name, for the format that its extension implies. A final `.gz` is passed
    /// over.
    pub fn path(mut self, path: impl AsRef<Path>) -> Self {
        let path = path.as_ref();
        let packed = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gz"));
        let path = path.file_stem().filter(|_| packed).map_or(path, Path::new);
        self.path_type = InputType::for_path(path);
        self.extension = path.extension().and_then(|it| it.to_str()).map(str::to_owned);
        self
    }

    /// Gives the page's URL or host. Its top-level domain tips a close guess.
    pub fn url(mut self, url: impl AsRef<str>) -> Self {
        self.tld = top_level_domain(url.as_ref().trim());
        self
    }

    /// Gives the expected language as a BCP 47 tag, such as `ja` or `zh-TW`. It tips a close guess,
    /// and lets the gate find text in the wrong script.
    pub fn lang(mut self, tag: impl AsRef<str>) -> Self {
        let tag = tag.as_ref().trim();
        self.lang = (!tag.is_empty()).then(|| tag.to_ascii_lowercase().replace('_', "-"));
        self
    }

    /// Names encodings that the input is likely to be in, such as those of the files beside it.
    /// They tip a close guess, and are weighed even if they are rare. They never outweigh a label,
    /// sound UTF-8, or text that plainly reads better in another encoding.
    ///
    /// ```
    /// let options = unbake::Options::new().prefer(["cp1251".parse()?]);
    /// assert_eq!(options.decode(b"\xC0\xE8\xE4").unwrap().text(), "Аид");
    /// # Ok::<(), unbake::ParseError>(())
    /// ```
    pub fn prefer(mut self, encodings: impl IntoIterator<Item = Encoding>) -> Self {
        self.prefer = encodings.into_iter().collect();
        self
    }

    /// Sets the most input that is held while the encoding is in doubt, which is also how far into
    /// the input declarations count. The default is 1 MiB; less than 1024 bytes means 1024.
    pub fn window(mut self, bytes: usize) -> Self {
        self.window = bytes.max(HEAD);
        self
    }

    /// Decides at each line end on the evidence so far, and holds nothing back past it. This suits
    /// a log that is followed as it grows. A first line is little to go by, but a later one can
    /// still be read in another encoding. Off by default.
    pub fn line_buffered(mut self, line_buffered: bool) -> Self {
        self.line_buffered = line_buffered;
        self
    }

    /// Lets a claim or a guess name only these encodings; an empty list allows all. A forced
    /// encoding, a BOM and the UTF-8 fallback for plain ASCII are not affected.
    pub fn only(mut self, encodings: impl IntoIterator<Item = Encoding>) -> Self {
        if !self.forces_either_order {
            self.only = encodings.into_iter().collect();
        }
        self
    }

    /// Sets what becomes of undecodable bytes. The default is [`ErrorMode::Replace`].
    pub fn errors(mut self, mode: ErrorMode) -> Self {
        self.edits.errors = mode;
        self
    }

    /// Sets the text that [`ErrorMode::Replace`] writes in place of U+FFFD. In markup it is
    /// escaped.
    pub fn replacement(mut self, text: impl Into<String>) -> Self {
        self.edits.replacement = Some(text.into());
        self
    }

    /// Sets what becomes of the labels by which the input names its encoding: metas, coding lines, a
    /// dump's `SET NAMES` and the like. The default is [`DeclarationMode::Rewrite`].
    pub fn declaration(mut self, mode: DeclarationMode) -> Self {
        self.edits.declaration = mode;
        self
    }

    /// Converts even a file that recoding breaks, and gives the cause as a warning. Off by default,
    /// and such a file is then [refused](crate::ErrorKind::Refused) before its first wrong byte: a
    /// dump with binary data or with text that its table cannot hold, PHP's serialized strings, RTF.
    pub fn recode_anyway(mut self, anyway: bool) -> Self {
        self.edits.recode_anyway = anyway;
        self
    }

    /// Undoes earlier misreadings, such as `Ã©` for `é`, and may hold 64 KiB for that. It also has
    /// the parts of a mixed input read in their own encodings under any other options. Off by default.
    pub fn repair(mut self, repair: bool) -> Self {
        self.edits.repair = repair;
        self
    }

    /// Starts the output with a BOM, unless the output is empty. Off by default.
    pub fn bom(mut self, bom: bool) -> Self {
        self.edits.bom = bom;
        self
    }

    /// Sets the fewest visible characters that the gate counts as a page. The default is 1.
    pub fn min_chars(mut self, chars: u64) -> Self {
        self.min_chars = chars;
        self
    }

    /// Sets how many elements [`html::parse`](crate::html::parse) lets stand open at once, since
    /// html5ever's time grows with its square. Formatting elements such as `b` count twice. The
    /// default is 5,000.
    #[cfg(feature = "html")]
    pub fn max_depth(mut self, elements: usize) -> Self {
        self.limits.depth = elements;
        self
    }

    /// Sets how many attributes html5ever is given in one tag, since its time grows with their
    /// square. The default is 5,000.
    #[cfg(feature = "html")]
    pub fn max_attributes(mut self, attributes: usize) -> Self {
        self.limits.attributes = attributes;
        self
    }

    /// Sets how many bytes html5ever is given for one tag or comment, since it holds each whole.
    /// The default is 256 MiB; more than 512 MiB means 512 MiB, to keep clear of its own limit.
    /// Sizes are tested every 16 KiB, so a token up to 32 KiB over the limit can pass.
    #[cfg(feature = "html")]
    pub fn max_token_size(mut self, bytes: usize) -> Self {
        self.limits.token_size = bytes.min(512 << 20);
        self
    }

    /// Whether the caller has said that the input is in no format at all.
    pub(crate) fn is_plain_text(&self) -> bool {
        self.input_type == Some(InputType::Text)
    }

    /// Whether a claim or a guess may name `encoding`.
    pub(crate) fn allows(&self, encoding: Encoding) -> bool {
        self.only.is_empty() || self.only.iter().any(|allowed| allowed.decodes_like(encoding))
    }
}

fn top_level_domain(url: &str) -> Option<String> {
    let after_scheme = url.split_once("//").filter(|(scheme, _)| !scheme.contains(['/', '?', '#']));
    let authority = after_scheme.map_or(url, |(_, rest)| rest).split(['/', '?', '#']).next()?;
    let host = authority.rsplit('@').next()?.split(':').next()?;
    let (_, domain) = host.trim_end_matches('.').rsplit_once('.')?;
    Some(domain.to_lowercase())
}
