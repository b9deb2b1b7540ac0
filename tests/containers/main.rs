//! Replies, mail and web archives through the library's public API, on input that the tests write.

mod writing;

mod content_type;
mod damage;
mod formats;
mod limits;
mod mime;
mod reading;
mod replies;
mod threads;
