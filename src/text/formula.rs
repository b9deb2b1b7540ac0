//! Writes MathML on one line, as people type formulas: `1/2`, `10^3`, `√(a+b)`.
//!
//! Whether a part needs brackets shows only at its end, so a formula is held until it closes.

use super::element::TagName;
use super::layout::{Gap, Layout};
use crate::markup::Tag;

/// Past either limit, what is held is written with spaces between its terms.
const MOST_HELD: usize = 64 << 10;
const MOST_DEPTH: usize = 64;

#[derive(Debug, Default)]
pub(super) struct Formula {
    /// The open elements, with `math` first.
    open: Vec<Node>,
    /// The text since the last tag.
    text: Vec<u8>,
    /// The bytes of text so far, and one for each tag.
    size: usize,
}

#[derive(Debug)]
struct Node {
    name: TagName,
    terms: Vec<Term>,
    /// What an `mfenced` puts before, between and after its terms, or an `mfrac` between them.
    marks: [String; 3],
}

#[derive(Clone, Debug, Default)]
struct Term {
    text: String,
    shape: TermShape,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum TermShape {
    /// A number, a letter, an operator, or anything in brackets.
    #[default]
    Symbol,
    /// A name such as `sin`, or words.
    Word,
    /// Terms side by side.
    Row,
    /// A fraction, a root or a power, whose end would run into a term after it.
    Stack,
    /// In `mmultiscripts`, the scripts after this stand before the base.
    Prescripts,
}

impl Formula {
    pub(super) fn is_open(&self) -> bool {
        !self.open.is_empty()
    }

    pub(super) fn write(&mut self, text: &[u8], layout: &mut Layout) {
        self.size = self.size.saturating_add(text.len());
        if self.size > MOST_HELD {
            self.spill(layout);
            layout.flowing(text);
        } else {
            self.text.extend_from_slice(text);
        }
    }

    /// Goes past a tag within the formula, or the one that opens it.
    pub(super) fn pass(&mut self, tag: &Tag<'_>, layout: &mut Layout) {
        let name = tag.name.rsplit(|&byte| byte == b':').next().unwrap_or_default();
        self.size = match self.open.len() {
            0 => 0,
            MOST_DEPTH.. => usize::MAX,
            _ => self.size.saturating_add(1),
        };
        if self.size > MOST_HELD {
            self.spill(layout);
            layout.gap(Gap::Space);
            self.open.truncate(usize::from(!(tag.is_end && name == b"math")));
            return;
        }
        self.end_text();
        if !tag.is_end {
            let (name, marks) = (TagName::new(name), marks(name, tag));
            self.open.push(Node { name, terms: Vec::new(), marks });
        }
        if (tag.is_end || tag.self_closing)
            && let Some(depth) = self.open.iter().rposition(|node| node.name.bytes() == name)
        {
            self.close_to(depth, layout);
        }
    }

    /// Ends a formula that was left open.
    pub(super) fn finish(&mut self, layout: &mut Layout) {
        self.end_text();
        self.close_to(0, layout);
    }

    fn end_text(&mut self) {
        let text = std::mem::take(&mut self.text);
        let words = Vec::from_iter(text.split(u8::is_ascii_whitespace).filter(|it| !it.is_empty()));
        let Some(node) = self.open.last_mut().filter(|_| !words.is_empty()) else { return };
        // The invisible operators: function application, times, separator and plus.
        let text = String::from_utf8_lossy(&words.join(&b' '))
            .replace(['\u{2061}', '\u{2063}', '\u{2064}'], " ")
            .replace('\u{2062}', "");
        let is_word = text.chars().nth(1).is_some() && text.chars().any(char::is_alphabetic);
        node.terms
            .push(Term { text, shape: if is_word { TermShape::Word } else { TermShape::Symbol } });
    }

    fn close_to(&mut self, depth: usize, layout: &mut Layout) {
        while self.open.len() > depth
            && let Some(node) = self.open.pop()
        {
            let term = node.into_term();
            match self.open.last_mut() {
                Some(parent) => parent.terms.push(term),
                None => layout.flowing(term.text.as_bytes()),
            }
        }
    }

    fn spill(&mut self, layout: &mut Layout) {
        for term in self.open.iter_mut().flat_map(|node| node.terms.drain(..)) {
            layout.flowing(term.text.as_bytes());
            layout.gap(Gap::Space);
        }
        layout.flowing(&std::mem::take(&mut self.text));
    }
}

fn marks(name: &[u8], tag: &Tag<'_>) -> [String; 3] {
    let given = |attribute, default: &str| match tag.attribute(attribute) {
        // A mark is one character. A reference is not decoded here.
        Some(value) if !value.starts_with(b"&") => {
            String::from_iter(String::from_utf8_lossy(value).trim().chars().next())
        }
        _ => default.into(),
    };
    let has_no_bar = || {
        let thickness = tag.attribute("linethickness").unwrap_or_default();
        thickness.starts_with(b"0") && !thickness.iter().any(|digit| matches!(digit, b'1'..=b'9'))
    };
    match name {
        b"mfenced" => [given("open", "("), given("separators", ","), given("close", ")")],
        // A binomial coefficient has none.
        b"mfrac" => ["", if has_no_bar() { " " } else { "/" }, ""].map(String::from),
        _ => Default::default(),
    }
}

impl Node {
    fn into_term(self) -> Term {
        let [before, between, after] = &self.marks;
        let stack = |text| Term { text, shape: TermShape::Stack };
        let listed =
            |between: &str| Vec::from_iter(self.terms.iter().map(|it| &*it.text)).join(between);
        match (self.name.bytes(), &self.terms[..]) {
            (b"mfrac", [over, under]) => stack(over.grouped() + between + &under.grouped()),
            (b"msup" | b"mover", [base, over]) => stack(base.grouped() + &over.as_script('^')),
            (b"msub" | b"munder", [base, under]) => stack(base.grouped() + &under.as_script('_')),
            (b"msubsup" | b"munderover", [base, under, over]) => {
                stack(base.grouped() + &under.as_script('_') + &over.as_script('^'))
            }
            (b"mmultiscripts", [base, scripts @ ..]) => {
                let mut sides = scripts.split(|it| it.shape == TermShape::Prescripts).map(|side| {
                    let marks = ['_', '^'].into_iter().cycle();
                    String::from_iter(side.iter().zip(marks).map(|(it, mark)| it.as_script(mark)))
                });
                let following = sides.next().unwrap_or_default();
                let preceding = String::from_iter(sides.map(|side| side + " "));
                stack(preceding + &base.grouped() + &following)
            }
            (b"mprescripts", _) => Term { shape: TermShape::Prescripts, ..Term::default() },
            (b"mroot", [base, index]) => {
                stack(format!("{}^(1/{})", base.grouped(), index.grouped()))
            }
            (b"msqrt", terms) => stack(format!("√{}", row(terms).grouped())),
            (b"mfenced", _) => {
                Term { text: format!("{before}{}{after}", listed(between)), shape: TermShape::Row }
            }
            (b"mtable", _) => Term { text: listed("; "), shape: TermShape::Row },
            (b"mtr" | b"mlabeledtr", _) => Term { text: listed(" "), shape: TermShape::Row },
            // The others are the same formula in TeX or the like, or are shown on a click.
            (b"semantics" | b"maction", [first, ..]) => first.clone(),
            (b"mspace" | b"mphantom", _) => Term { text: " ".into(), ..Term::default() },
            (
                b"math" | b"mrow" | b"mstyle" | b"mpadded" | b"menclose" | b"mtd" | b"none" | b"mi"
                | b"mn" | b"mo" | b"ms" | b"mtext",
                terms,
            ) => row(terms),
            // In other XML, `math` may be a record with fields.
            _ => Term { text: format!(" {} ", listed(" ")), shape: TermShape::Row },
        }
    }
}

/// Terms side by side, with a space wherever two would read as one.
fn row(terms: &[Term]) -> Term {
    use TermShape::{Row, Stack, Word};
    let mut terms = terms.iter().filter(|term| !term.text.is_empty());
    let mut row = terms.next().cloned().unwrap_or_default();
    let mut last_shape = row.shape;
    for term in terms {
        let ends_value = row.text.ends_with(char::is_alphanumeric);
        let starts_value = term.text.starts_with(char::is_alphanumeric);
        let is_apart = match (last_shape, term.shape) {
            (Stack, _) => starts_value || term.text.starts_with(['(', '√']),
            (Word, _) | (_, Word) => ends_value && starts_value,
            _ => ends_value && term.text.starts_with(char::is_numeric),
        };
        // Some tools write each digit of a number as a term.
        let is_number = |term: &Term| term.text.bytes().all(|byte| byte.is_ascii_digit());
        let goes_on = last_shape == TermShape::Symbol && term.text.len() == 1 && is_number(term);
        row.text.extend((is_apart && !goes_on).then_some(' '));
        let is_divisor = term.shape == Stack && row.text.ends_with(['/', '÷', '∕', ':']);
        row.text += &if is_divisor { term.grouped() } else { term.text.clone() };
        (row.shape, last_shape) = (Row, term.shape);
    }
    row
}

impl Term {
    /// In brackets, unless it reads as one thing without them.
    fn grouped(&self) -> String {
        let text = self.text.trim();
        match matches!(self.shape, TermShape::Row | TermShape::Stack) && !is_bracketed(text) {
            true => format!("({text})"),
            false => text.into(),
        }
    }

    fn as_script(&self, mark: char) -> String {
        match self.text.trim() {
            // Primes and accents stand where they do by themselves.
            text if text.chars().all(|char| "′″‴'°^ˆ¯‾~˜˙¨".contains(char)) => {
                text.into()
            }
            _ => format!("{mark}{}", self.grouped()),
        }
    }
}

/// Whether the bracket that opens `text` closes at its end.
fn is_bracketed(text: &str) -> bool {
    let mut depth = 0;
    let closing = text.bytes().position(|byte| {
        depth += i32::from(b"([{".contains(&byte)) - i32::from(b")]}".contains(&byte));
        depth <= 0
    });
    closing.is_none_or(|at| at + 1 == text.len()) && depth == 0
}
