//! A resumable scanner for markup, and every way in which a file names its encoding.

mod attributes;
mod declaration;
mod directive;
mod finder;
mod formats;
mod group;
mod lines;
mod literal;
mod pattern;
mod raw_text;
mod scanner;
mod searched;
mod server_code;
mod sniff;
mod sql;
mod tags;
mod token;

pub(crate) use attributes::attribute;
pub(crate) use declaration::{Edit, Found, meta_declaration};
pub(crate) use directive::is_legacy_download;
pub(crate) use finder::{Finder, Next, Sighting};
pub(crate) use formats::Kind;
#[cfg(feature = "html")]
pub(crate) use raw_text::RawText;
pub(crate) use raw_text::TreeContext;
pub(crate) use scanner::{Purpose, Scanner};
pub(crate) use server_code::ends_in_code;
pub(crate) use sniff::sniff_type;
pub(crate) use sql::{SqlLexer, SqlPiece};
pub(crate) use token::{Markup, Tag, Token};
