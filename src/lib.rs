//! Streams HTML in any encoding as correct UTF-8.

#![forbid(unsafe_code)]
