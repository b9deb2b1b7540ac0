//! A resumable scanner for markup, and the declarations that it finds.

mod attributes;
mod declaration;
mod directive;
mod finder;
mod group;
mod literal;
mod raw_text;
mod scanner;
mod server_code;
mod sniff;
mod token;

pub(crate) use attributes::attribute;
pub(crate) use declaration::{Found, meta_declaration};
pub(crate) use directive::Directives;
pub(crate) use finder::{Finder, Sighting};
#[cfg(feature = "html")]
pub(crate) use raw_text::RawText;
pub(crate) use raw_text::TreeContext;
pub(crate) use scanner::{Purpose, Scanner};
pub(crate) use server_code::ends_in_code;
pub(crate) use sniff::sniff_type;
pub(crate) use token::{Markup, Tag, Token};
