//! Saved web pages (MHTML), mail messages and mailboxes.
//!
//! A [`Content`] knows them by their first lines, and passes any other input on as it is. So one
//! path serves every file: read the content's bytes with the content's options.
//!
//! ```
//! use std::io::Read;
//! use unbake::mime::{Content, Goal};
//!
//! let file = b"Subject: =?koi8-r?B?8NLJ18XU?=\nMIME-Version: 1.0\n\
//!     Content-Type: text/html; charset=latin1\nContent-Transfer-Encoding: quoted-printable\n\n\
//!     <p>Le caf=E9 est ferm=E9.";
//! let body = unbake::http::Body::from_reader(&file[..])?;
//! let mut content = Content::new(body, &unbake::Options::new(), Goal::Text)?;
//! let mut bytes = Vec::new();
//! content.read_to_end(&mut bytes)?;
//! assert_eq!(content.options().text(&bytes)?.text(), "Привет\nLe café est fermé.\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// Each module uses only those above it.
mod head;
mod recognition;
mod transfer;

mod encoded_words;
mod messages;
mod part;

mod decoder;
mod selection;

mod check;
mod convert;
mod text;

mod content;

pub use content::{Content, Goal, is_mime};
