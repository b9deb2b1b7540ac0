//! Turns HTML in any encoding into correct UTF-8 as it streams.
//!
//! Pages lie about their encoding, hold broken bytes, or were garbled upstream. `unbake` treats
//! each label as a claim, tests it against the bytes with a language model, and holds back only
//! the bytes that are still in dispute, so a parser never sees a garbled prefix.
//!
//! ```
//! use std::io::Read;
//!
//! // The header is silent, and the title comes before the meta.
//! let body = &b"<title>\x82\xA8\x92\x6D\x82\xE7\x82\xB9</title><meta charset=shift_jis>"[..];
//! let options = unbake::Options::new().content_type("text/html");
//!
//! let mut reader = options.reader(body);
//! let mut text = String::new();
//! reader.read_to_string(&mut text)?;
//!
//! assert!(text.starts_with("<title>お知らせ</title>"));
//! assert_eq!(reader.report().detection().source(), unbake::Source::Meta);
//! # Ok::<(), std::io::Error>(())
//! ```
//!
//! # Entries
//!
//! | job | in memory | as it streams |
//! |---|---|---|
//! | convert to UTF-8 | [`decode`] | [`EncodingReader`] for a `Read`, [`Transcoder`] for chunks, `Options::stream` for a `Stream` |
//! | only find the encoding | [`detect()`] | [`sniff`] for a `Read`, [`Detector`] for chunks |
//! | get a page's visible text | [`text()`] | [`Options::text_transcoder`] |
//! | undo mojibake | [`repair`], or [`repair_all`] for a column | [`Options::repair`], while converting |
//! | know whether text is garbled | [`check`] | [`Gate`] |
//!
//! | module | input | gives |
//! |---|---|---|
//! | `html` | an [`EncodingReader`] | html5ever's tokens or tree |
//! | `http` | an HTTP reply, or a gzip file | the page in it |
//! | `warc` | a web archive | its pages |
//! | `mime` | a saved page, or mail | its page, its text, or the same mail in UTF-8 |
//!
//! The functions use the defaults. For other settings, [`Options`] has a method for each: of the same
//! name, but for [`repair_text`](Options::repair_text) and [`check_page`](Options::check_page).
//!
//! A conversion tells what it did in a [`Report`]. The input's own
//! [labels](Options::declaration) are made to say UTF-8, so the output is right for whatever reads it
//! next, and a file that recoding would break is [refused](Options::recode_anyway).
//!
//! # Promises
//!
//! 1. **No garbled prefix.** A byte is released only when no reading that is still possible would
//!    change it. The first 1024 bytes are held, and after them plain ASCII and sound UTF-8 flow.
//! 2. **Bounded memory.** At most one [window](Options::window) of input is held in dispute. If it
//!    fills on thin evidence, it is released in the likeliest encoding. A change of encoding, the search
//!    for declarations and each edit hold a bounded amount besides, so memory never grows with the input.
//! 3. **Each part in its own encoding.** The output is the decoding of the input under the encoding
//!    finally reported, less leading BOMs, but for its labels, the edits that options ask for, and the
//!    parts that the report lists as [mixed](Report::mixed).
//! 4. **Chunking never matters.** The same bytes give the same output and report, however they
//!    arrive.
//! 5. **Never silent.** A weak guess, replaced bytes, a mixed input, an overruled label and a full
//!    window are all among the report's [warnings](Report::warnings).
//!
//! Guesses, confidences and verdicts may improve from release to release.
//!
//! # Features
//!
//! | feature | default | adds |
//! |---|---|---|
//! | `html` | yes | the `html` module, on html5ever 0.40 |
//! | `rcdom` | yes | `html::parse_dom` |
//! | `cli` | yes | the `unbake` command |
//! | `http` | with `cli` | the `http` module: the page within a reply or a gzip file |
//! | `mime` | with `cli` | the `mime` module: saved pages (MHTML), mail and mailboxes |
//! | `warc` | with `cli` | the `warc` module: the pages in a web archive |
//! | `serde` | with `cli` | `Serialize` for every report type, which gives the command's JSON |
//! | `stream` | no | `Options::stream`, on `futures-core` |

#![forbid(unsafe_code)]
#![warn(missing_docs, missing_debug_implementations, unreachable_pub)]

// Each module uses only those above it.
#[cfg(feature = "warc")]
mod in_order;
mod lazy;
mod named;

mod kernels;

mod chunk;

mod prices;

mod model;

mod spans;

mod codec;
mod input_type;

mod content_type;
mod error;
mod options;
mod report;
mod setting;
mod warning;

mod markup;
mod references;

mod detect;

mod mojibake;

mod text;

mod transcode;

mod io;

#[cfg(feature = "http")]
mod container;

#[cfg(feature = "serde")]
mod json;

#[cfg(feature = "html")]
pub mod html;

/// Runs the README's example as a test.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

pub use codec::Encoding;
#[cfg(feature = "mime")]
pub use container::mime;
#[cfg(feature = "warc")]
pub use container::warc;
#[cfg(feature = "http")]
pub use container::{ContainerError, ContainerErrorKind, http};
pub use detect::{Detector, detect};
pub use error::{Error, ErrorKind};
pub use input_type::InputType;
#[cfg(feature = "stream")]
pub use io::EncodingStream;
pub use io::{EncodingReader, Rewound, sniff};
pub use mojibake::{Assessment, Finding, FindingKind, Verdict};
pub use named::ParseError;
pub use options::{DeclarationMode, ErrorMode, Options, Policy};
#[cfg(fitting)]
pub use prices::fitting;
pub use report::{Alternative, Declaration, Detection, MixedEncoding, Report, Source};
pub use text::{Gate, check};
pub use transcode::{Decoded, Transcoder, decode, repair, repair_all, text};
pub use warning::{Warning, WarningKind};
