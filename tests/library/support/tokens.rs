//! Tokens and trees in a form that can be compared.

use std::cell::RefCell;
use std::io::{self, Read};

use unbake::Options;
use unbake::html::html5ever::tokenizer::{TagKind, Token, TokenSink, TokenSinkResult};
use unbake::html::rcdom::{Handle, NodeData};

/// Writes each token as markup, with text in `«»`, since where text is cut must not matter.
#[derive(Debug, Default)]
pub struct Recorder(pub RefCell<String>);

impl TokenSink for &Recorder {
    type Handle = ();

    fn process_token(&self, token: Token, _line: u64) -> TokenSinkResult<()> {
        let mut record = self.0.borrow_mut();
        let mut add_text = |text: &str| {
            match record.strip_suffix('»').map(str::len) {
                Some(open) => record.truncate(open),
                None => record.push('«'),
            }
            record.extend([text, "»"]);
        };
        match token {
            Token::CharacterTokens(text) if text.is_empty() => {}
            Token::CharacterTokens(text) => add_text(&text),
            Token::NullCharacterToken => add_text("\0"),
            Token::TagToken(tag) => {
                record.extend([if tag.kind == TagKind::EndTag { "</" } else { "<" }, &tag.name]);
                for attribute in &tag.attrs {
                    record.extend([" ", &attribute.name.local, "=", &attribute.value]);
                }
                record.push('>');
            }
            Token::CommentToken(text) => record.extend(["<!--", &text, "-->"]),
            Token::DoctypeToken(_) => record.push_str("<!doctype>"),
            Token::ParseError(_) | Token::EOFToken => {}
        }
        TokenSinkResult::Continue
    }
}

pub fn tokens_of(options: &Options, source: impl Read) -> io::Result<String> {
    let recorder = Recorder::default();
    unbake::html::tokenize(&mut options.reader(source), &recorder)?;
    Ok(recorder.0.take())
}

pub fn tree_of(options: &Options, source: impl Read) -> io::Result<String> {
    Ok(outline(&unbake::html::parse_dom(&mut options.reader(source))?.document))
}

/// A node and all below it, as `name[children]`.
pub fn outline(node: &Handle) -> String {
    let children = String::from_iter(node.children.borrow().iter().map(outline));
    match &node.data {
        NodeData::Element { name, attrs, template_contents, .. } => {
            let attributes = String::from_iter(
                attrs.borrow().iter().map(|it| format!(" {}={}", it.name.local, it.value)),
            );
            let template = template_contents.borrow().as_ref().map(outline).unwrap_or_default();
            format!("{}{attributes}[{children}{template}]", name.local)
        }
        NodeData::Text { contents } => format!("«{}»", contents.borrow()),
        NodeData::Comment { contents } => format!("<!--{contents}-->"),
        NodeData::Doctype { name, .. } => format!("<!doctype {name}>"),
        NodeData::Document | NodeData::ProcessingInstruction { .. } => children,
    }
}
