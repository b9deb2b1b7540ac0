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
        /// CSV, Markdown, scripts and other text, which has no declarations.
        Text = "text",
    }
}

impl InputType {
    /// The type that a file's extension implies, in any letter case.
    ///
    /// ```
    /// use unbake::InputType;
    ///
    /// assert_eq!(InputType::for_path("site/INDEX.HTM"), Some(InputType::Html));
    /// assert_eq!(InputType::for_path("logo.png"), None);
    /// ```
    #[must_use]
    pub fn for_path(path: impl AsRef<Path>) -> Option<Self> {
        match path.as_ref().extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "html" | "htm" | "shtml" | "shtm" | "php" | "phtml" | "asp" | "aspx" | "jsp" => {
                Some(Self::Html)
            }
            "xml" | "xhtml" | "xht" | "rss" | "atom" | "rdf" | "svg" | "xsl" | "xslt" | "opml" => {
                Some(Self::Xml)
            }
            "css" => Some(Self::Css),
            "txt" | "text" | "md" | "markdown" | "csv" | "tsv" | "js" | "mjs" | "cjs" | "json"
            | "srt" | "vtt" => Some(Self::Text),
            _ => None,
        }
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
