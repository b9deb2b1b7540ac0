//! Looks for hazards in text as it streams by.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::LazyLock;

use memchr::{memchr, memchr_iter, memchr2, memchr2_iter, memrchr2};
use regex::bytes::Regex;
use unbake::{Encoding, InputType};

use super::hazard::{Hazard, HazardKind};
use super::{backslashes, labels};

/// The most that are reported for one file.
const MOST_HAZARDS: usize = 100;
/// It bounds the memory, and is more than a program has different characters before a backslash.
const MOST_BACKSLASHES: usize = 4096;
/// How many bytes of a long line are shown on each side of a hazard.
const CONTEXT: usize = 60;
/// How far after its keyword a label can stand.
const LABEL_REACH: usize = 160;
/// How much must have arrived after a place before it is searched: enough for a `form` tag.
const LOOKAHEAD: usize = 2048;

/// The attribute of a JSP directive whose `charset` also names the encoding of the source.
const CONTENT_TYPE: &[u8] = b"contentType";

/// Extensions of files that only talk about encodings.
const PROSE: &str =
    "txt text md markdown rst adoc csv tsv log po pot srt vtt ass ssa sub sbv smi sami lrc";

static SIGNS: LazyLock<Regex> =
    LazyLock::new(|| labels::pattern(&format!(r"{}|<form[\s>]|<!--|-->", labels::KEYWORDS)));
static ACCEPT_CHARSET: LazyLock<Regex> = LazyLock::new(|| labels::pattern("accept-charset"));

/// The search of one file, in constant memory.
pub struct Search {
    /// Text that is not searched yet, after some that is.
    held: Vec<u8>,
    /// Where in `held` the search goes on.
    searched: usize,
    /// A place in `held`, and the number of its line.
    counted: (usize, u64),
    in_comment: bool,
    seeks_forms: bool,
    seeks_backslashes: bool,
    /// Whether this is a JSP page that has not named its encoding so far.
    lacks_directive: bool,
    found: Vec<Hazard>,
    /// The first place of each character before a backslash, and of each before an escaped quote.
    /// Which of them matter depends on the encoding, which is known only at the end.
    backslashes: BTreeMap<(char, bool), Hazard>,
}

impl Search {
    /// `None` if the file is not a page, a script or settings.
    pub fn new(path: &Path, input_type: InputType) -> Option<Self> {
        let extension = path.extension().unwrap_or_default();
        let is_prose = PROSE.split(' ').any(|prose| extension.eq_ignore_ascii_case(prose));
        let is_markup = matches!(input_type, InputType::Html | InputType::Xml);
        (is_markup || !is_prose).then(|| Self {
            held: Vec::new(),
            searched: 0,
            counted: (0, 1),
            in_comment: false,
            seeks_forms: is_markup,
            seeks_backslashes: backslashes::can_matter_in(path),
            lacks_directive: extension.eq_ignore_ascii_case("jsp"),
            found: Vec::new(),
            backslashes: BTreeMap::new(),
        })
    }

    pub fn push(&mut self, text: &[u8]) {
        if self.found.len() >= MOST_HAZARDS && !self.seeks_backslashes {
            return;
        }
        self.held.extend_from_slice(text);
        // Waiting for twice as much keeps tiny pushes from moving the same bytes again and again.
        if self.held.len() >= self.searched + 2 * LOOKAHEAD {
            self.search(self.held.len() - LOOKAHEAD);
            let done = self.searched - CONTEXT;
            self.line_at(self.searched);
            self.held.drain(..done);
            (self.searched, self.counted.0) = (CONTEXT, CONTEXT);
        }
    }

    /// `recoded_from` is the file's old encoding, if browsers and programs now get another.
    pub fn finish(mut self, recoded_from: Option<Encoding>) -> Vec<Hazard> {
        self.search(self.held.len());
        self.found.retain(|hazard| hazard.kind != HazardKind::Form || recoded_from.is_some());
        if self.lacks_directive && recoded_from.is_some_and(|old| old != Encoding::UTF_8) {
            let text = r#"<%@ page pageEncoding="UTF-8" %>"#.to_owned();
            let kind = HazardKind::Directive;
            self.found.insert(0, Hazard { kind, line: Some(1), gist: text.clone(), text });
        }
        if let Some(encoding) = recoded_from.filter(|_| !self.backslashes.is_empty()) {
            let guarded = backslashes::characters_with_one(encoding);
            self.backslashes.retain(|(character, _), _| guarded.contains(character));
            self.found.extend(self.backslashes.into_values());
            self.found.sort_by_key(|hazard| hazard.line);
        }
        self.found
    }

    /// Searches for what starts before `end`.
    fn search(&mut self, end: usize) {
        let (start, counted) = (self.searched, self.counted);
        if self.seeks_backslashes {
            self.search_backslashes(start, end);
            self.counted = counted;
        }
        while self.found.len() < MOST_HAZARDS
            && let Some(sign) = SIGNS.find_at(&self.held, self.searched)
            && sign.start() < end
        {
            let sign = sign.range();
            self.searched = sign.end;
            match self.held[sign.start..sign.end] {
                [b'<', b'!', ..] => self.in_comment = true,
                [b'-', ..] => self.in_comment = false,
                [b'<', ..] => self.note_form(sign.start),
                _ => self.note_label(sign.start, sign.end),
            }
        }
        self.searched = self.searched.max(end);
    }

    fn note_form(&mut self, start: usize) {
        let ahead = self.ahead(start, LOOKAHEAD);
        let mut ends = memchr_iter(b'>', ahead).filter(|&end| !b"?%-".contains(&ahead[end - 1]));
        let tag = &ahead[..ends.next().unwrap_or(ahead.len())];
        if self.seeks_forms && !self.in_comment && !ACCEPT_CHARSET.is_match(tag) {
            // One form says it for the page.
            self.seeks_forms = false;
            let hazard = self.hazard(HazardKind::Form, start, start + "<form".len());
            self.found.push(hazard);
        }
    }

    fn note_label(&mut self, keyword_start: usize, keyword_end: usize) {
        let before = &self.held[keyword_start.saturating_sub(CONTEXT)..keyword_start];
        let in_name = |byte: &&u8| byte.is_ascii_alphanumeric() || b"_-".contains(byte);
        let start = keyword_start - before.iter().rev().take_while(in_name).count();
        let name = &self.held[start..keyword_end];
        let is_in_type = || before.windows(CONTENT_TYPE.len()).any(|word| word == CONTENT_TYPE);
        self.lacks_directive = self.lacks_directive && name != b"pageEncoding" && !is_in_type();
        let after = self.ahead(keyword_end, LABEL_REACH);
        let Some(length) = labels::legacy_label(name, after) else { return };

        let line_start = match memrchr2(b'\n', b'\r', before) {
            Some(line_end) => Some(&before[line_end + 1..]),
            None => (before.len() < CONTEXT).then_some(before),
        };
        let is_comment = line_start.is_some_and(labels::is_comment);
        // Python and Ruby take their encoding from a comment in the first two lines, and Vim from
        // one in the last lines too.
        let is_magic = name == b"fileencoding"
            || (name.ends_with(b"coding") && self.line_at(keyword_start) <= 2);
        if !is_comment || is_magic {
            self.searched = keyword_end + length;
            let hazard = self.hazard(HazardKind::Label, start, self.searched);
            self.found.push(hazard);
        }
    }

    fn search_backslashes(&mut self, mut from: usize, end: usize) {
        while let Some(index) = self.held.get(from..end).and_then(|text| memchr(b'\\', text)) {
            let at = from + index;
            from = at + 1;
            let before = String::from_utf8_lossy(&self.held[at.saturating_sub(4)..at]);
            let Some(character) = before.chars().next_back().filter(|it| !it.is_ascii()) else {
                continue;
            };
            let ends_string = matches!(self.held.get(from), Some(b'"' | b'\''));
            let key = (character, ends_string);
            if self.backslashes.len() < MOST_BACKSLASHES && !self.backslashes.contains_key(&key) {
                let start = at.saturating_sub(character.len_utf8());
                let hazard =
                    self.hazard(HazardKind::Backslash, start, from + usize::from(ends_string));
                self.backslashes.insert(key, hazard);
            }
        }
    }

    fn ahead(&self, start: usize, most: usize) -> &[u8] {
        &self.held[start..self.held.len().min(start + most)]
    }

    fn hazard(&mut self, kind: HazardKind, start: usize, end: usize) -> Hazard {
        let line = Some(self.line_at(start));
        let before = &self.held[start.saturating_sub(CONTEXT)..start];
        let before = &before[memrchr2(b'\n', b'\r', before).map_or(0, |index| index + 1)..];
        let after = self.ahead(end, CONTEXT);
        let after = memchr2(b'\n', b'\r', after).unwrap_or(after.len());
        let shown = |bytes| {
            let cut_or_blank = |it: char| it == char::REPLACEMENT_CHARACTER || it.is_whitespace();
            String::from_utf8_lossy(bytes).trim_matches(cut_or_blank).to_owned()
        };
        let text = shown(&self.held[start - before.len()..end + after]);
        Hazard { kind, line, text, gist: shown(&self.held[start..end]) }
    }

    /// A place before the one last asked for is taken to be on the same line.
    fn line_at(&mut self, place: usize) -> u64 {
        let (from, line) = self.counted;
        if let Some(text) = self.held.get(from..place) {
            let is_crlf = |&index: &usize| self.held[from + index..].starts_with(b"\r\n");
            let ends = memchr2_iter(b'\n', b'\r', text).filter(|index| !is_crlf(index)).count();
            self.counted = (place, line + ends as u64);
        }
        self.counted.1
    }
}
