//! What kind of document the input is.

use std::path::Path;

use crate::named::named_enum;

named_enum! {
    /// The kind of document, which says where declarations can stand.
    pub enum InputType {
        /// HTML, which declares by a meta or an XML declaration.
        Html = "html",
        /// XML, feeds and XHTML, where a tag such as `<script/>` closes itself.
        Xml = "xml",
        /// A style sheet, which declares by `@charset`.
        Css = "css",
        /// CSV, Markdown, scripts and other text, whose tags are only quoted.
        Text = "text",
    }
}

const EXTENSIONS: &[(InputType, &str)] = &[
    (InputType::Html, "html htm shtml shtm stm hta"),
    // Server pages.
    (InputType::Html, "php php3 php4 php5 phtml asp asa aspx ascx master jsp jspf cfm cfml cshtml"),
    // Templates and includes.
    (InputType::Html, "inc ssi tpl tmpl thtml ctp dwt lbi erb rhtml ejs twig liquid njk vm ftl tt"),
    (InputType::Html, "j2 jinja jinja2 hbs handlebars mustache"),
    (InputType::Xml, "xml xhtml xht rss atom rdf svg xsl xslt xsd opml wml jspx"),
    (InputType::Css, "css scss less"),
    (InputType::Text, "txt text md markdown csv tsv js mjs cjs json"),
    // Subtitles and lyrics.
    (InputType::Text, "srt vtt ass ssa sub sbv smi sami lrc"),
];

/// Languages as extensions. Those that more often name a format are missing, such as `br` and `ps`.
const LANGUAGES: &str = "af ar az be bg bn bs ca cn cs cy cz da de dk ee el en eo es et eu fa fi \
    fr ga gl he hi hr hu hy id is it iw ja jp ka kk ko kr lb lt lv mk mn ms mt nb nl nn no pl pt \
    ro ru se sk sl sq sr sv ta tg th tr tw ua uk ur uz vi zh";

fn is_listed(word: &str, list: &str) -> bool {
    list.split(' ').any(|listed| listed == word)
}

/// As in `ja` and `pt-br`.
fn is_language(extension: &str) -> bool {
    let (language, region) = extension.split_once(['-', '_']).unwrap_or((extension, ""));
    is_listed(language, LANGUAGES) && region.len() <= "hant".len()
}

impl InputType {
    /// The type that a file's extension implies, in any letter case. A language may follow the
    /// extension, as a server that negotiates content has it.
    ///
    /// ```
    /// use unbake::InputType;
    ///
    /// assert_eq!(InputType::for_path("site/INDEX.HTM"), Some(InputType::Html));
    /// assert_eq!(InputType::for_path("index.html.ja"), Some(InputType::Html));
    /// assert_eq!(InputType::for_path("logo.png"), None);
    /// ```
    #[must_use]
    pub fn for_path(path: impl AsRef<Path>) -> Option<Self> {
        let path = path.as_ref();
        let extension = |path: &Path| Some(path.extension()?.to_str()?.to_ascii_lowercase());
        let last = extension(path)?;
        Self::for_extension(&last).or_else(|| {
            let stem = path.file_stem().filter(|_| is_language(&last))?;
            Self::for_extension(&extension(stem.as_ref())?)
        })
    }

    fn for_extension(extension: &str) -> Option<Self> {
        let mut rows = EXTENSIONS.iter();
        rows.find(|(_, list)| is_listed(extension, list)).map(|&(input_type, _)| input_type)
    }

    /// The type that a media type implies. `essence` is in lower case, without parameters.
    pub(crate) fn for_media_type(essence: &str) -> Option<Self> {
        match essence.split_once('/')? {
            ("text", "html") => Some(Self::Html),
            ("text", "css") => Some(Self::Css),
            (_, subtype) if subtype == "xml" || subtype.ends_with("+xml") => Some(Self::Xml),
            ("text", _) => Some(Self::Text),
            (_, subtype) if subtype.ends_with("json") || subtype.ends_with("script") => {
                Some(Self::Text)
            }
            _ => None,
        }
    }

    pub(crate) fn is_markup(self) -> bool {
        matches!(self, Self::Html | Self::Xml)
    }
}
