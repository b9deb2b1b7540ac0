//! A resumable scanner for markup, and the declarations that it finds.

mod attributes;
mod declaration;
mod finder;
mod raw_text;
mod scanner;
mod sniff;

pub(crate) use declaration::{Found, meta_declaration};
pub(crate) use finder::Finder;
#[cfg(feature = "html")]
pub(crate) use raw_text::{Context, RawText};
pub(crate) use scanner::{Markup, Scanner, Tag, Token};
pub(crate) use sniff::sniff_type;
