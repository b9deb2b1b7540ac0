//! Which parts of a message a reader is shown, and which are files that came with it.

use super::part::Part;
use crate::InputType;
use crate::chunk::find_ignoring_case;
use crate::text::VisibleText;

impl<'a> Part<'a> {
    /// The main document, if this is a page that a browser or a word processor has saved
    /// (RFC 2557).
    ///
    /// Mail with pictures has the same structure, but is from or to someone.
    pub(super) fn saved_page(&self) -> Option<&Self> {
        let has = |part: &Self, name| part.head.get(name).is_some();
        let is_addressed = self.head.get("from").is_some_and(|from| from.contains(&b'@'))
            || ["to", "cc", "received", "newsgroups"].into_iter().any(|name| has(self, name));
        let is_related = self.essence == "multipart/related";
        let mut main = if is_related { self.root()? } else { self };
        while is_related && let Some(inner) = main.parts().next_back() {
            main = inner;
        }
        let is_located = has(self, "content-location")
            || has(self, "snapshot-content-location")
            || has(main, "content-location");
        let is_saved = is_located || is_related && !has(self, "subject");
        (is_saved && !is_addressed && main.children.is_empty()).then_some(main)
    }

    /// The texts and forwarded messages that make up this message's body, in order.
    pub(super) fn shown(&self) -> Vec<&Self> {
        match self.children.is_empty() && self.is_text() {
            true => Vec::from_iter((!self.is_attachment(true)).then_some(self)),
            false => self.shown_within(true),
        }
    }

    fn shown_within(&self, is_first: bool) -> Vec<&Self> {
        match &*self.essence {
            _ if self.is_attachment(is_first) => Vec::new(),
            _ if self.is_message() => Vec::from_iter((!self.children.is_empty()).then_some(self)),
            _ if self.is_html() || self.essence == "text/plain" => vec![self],
            "multipart/related" => self.root().map_or(Vec::new(), |root| root.shown_within(true)),
            // The last is the richest (RFC 2046, section 5.1.4).
            "multipart/alternative" => {
                let mut choices = self.parts().rev().map(|part| part.shown_within(true));
                choices
                    .find(|parts| parts.iter().any(|part| part.shows_anything()))
                    .unwrap_or_default()
            }
            _ => {
                self.parts().enumerate().flat_map(|(at, part)| part.shown_within(at == 0)).collect()
            }
        }
    }

    /// HTML may be nothing but a title and pictures.
    fn shows_anything(&self) -> bool {
        const TITLE_END: &[u8; 8] = b"</title>";
        let bytes = self.transfer.decode(self.body).bytes;
        let title_end = self.is_html().then(|| find_ignoring_case(&bytes, TITLE_END)).flatten();
        let rest = &bytes[title_end.map_or(0, |at| at + TITLE_END.len())..];
        !self.visible_bytes(rest).trim_ascii().is_empty()
    }

    /// The visible text of this part's `bytes`, still in their own encoding.
    pub(super) fn visible_bytes(&self, bytes: &[u8]) -> Vec<u8> {
        let input_type = if self.is_html() { InputType::Html } else { InputType::Text };
        VisibleText::new(input_type).feed(bytes, true).to_vec()
    }

    /// Whether it is text for people to read, and no data with labels or bytes that matter.
    pub(super) fn is_prose(&self) -> bool {
        match self.essence.strip_prefix("text/") {
            Some(subtype) => matches!(subtype, "plain" | "html" | "enriched" | "markdown"),
            None => self.is_text(),
        }
    }

    /// Whether it is text of some kind. A multipart in which no part was found is read as text.
    pub(super) fn is_text(&self) -> bool {
        self.is_html()
            || self.essence.starts_with("text/")
            || self.essence.starts_with("multipart/") && self.children.is_empty()
    }

    /// As in RFC 8621, section 4.1.4: a part with a file's name is one, unless it comes first.
    pub(super) fn is_attachment(&self, is_first: bool) -> bool {
        let (disposition, parameters) = self.head.parameters("content-disposition");
        let has_name = parameters.contains_key("filename") || self.parameters.contains_key("name");
        disposition == "attachment" || has_name && !is_first
    }

    pub(super) fn is_encrypted(&self) -> bool {
        self.essence == "multipart/encrypted" || self.essence.ends_with("pkcs7-mime")
    }

    /// The part of a `multipart/related` to which the others belong (RFC 2387, section 3.2).
    fn root(&self) -> Option<&Self> {
        let id = |value: &[u8]| String::from_utf8_lossy(value).trim_matches(['<', '>']).to_owned();
        let start = self.parameters.get("start").map(|start| id(start.as_bytes()));
        let is_start =
            |part: &&Self| start.is_some() && part.head.get("content-id").map(id) == start;
        self.parts().find(is_start).or(self.parts().next())
    }
}
