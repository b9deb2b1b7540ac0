//! `Unbake::Native`: unbake's entries as Ruby methods, for the Ruby in `lib` to wrap.
//!
//! Reports cross as the command's JSON.

#![forbid(unsafe_code)]

mod body;

use std::cell::RefCell;
use std::panic::{self, AssertUnwindSafe};

use magnus::prelude::*;
use magnus::{Error, ExceptionClass, RArray, RModule, RString, Ruby, function, kwargs, method};
use serde::Serialize;

use crate::body::Body;

type Result<T> = std::result::Result<T, Error>;

#[magnus::wrap(class = "Unbake::Native::Settings", free_immediately, size)]
struct Settings(unbake::Options);

impl Settings {
    fn new(ruby: &Ruby, options: Vec<(String, String)>) -> Result<Self> {
        let set = |options: unbake::Options, (name, value): &(String, String)| match name.as_str() {
            "path" => Ok(options.path(value)),
            _ => options.set(name, value),
        };
        let options = options.iter().try_fold(unbake::Options::new(), set);
        options.map(Self).map_err(|error| Error::new(ruby.exception_arg_error(), error.to_string()))
    }

    fn detect(ruby: &Ruby, this: &Self, bytes: RString) -> Result<String> {
        guarded(ruby, || to_json(ruby, &this.0.detect(&bytes.to_bytes())))
    }

    fn decode(ruby: &Ruby, this: &Self, bytes: RString) -> Result<(RString, String)> {
        guarded(ruby, || {
            let bytes = bytes.to_bytes();
            let decoded = this.0.decode(&bytes).map_err(|error| refusal(ruby, &error))?;
            Ok((ruby.str_new(decoded.text()), to_json(ruby, decoded.report())?))
        })
    }

    fn text(ruby: &Ruby, this: &Self, bytes: RString) -> Result<RString> {
        guarded(ruby, || {
            let bytes = bytes.to_bytes();
            Ok(ruby.str_new(this.0.text(&bytes).map_err(|error| refusal(ruby, &error))?.text()))
        })
    }

    fn repair(ruby: &Ruby, this: &Self, text: String) -> Result<RString> {
        guarded(ruby, || Ok(ruby.str_new(this.0.repair_text(&text).text())))
    }

    fn repair_all(ruby: &Ruby, this: &Self, cells: Vec<String>) -> Result<RArray> {
        guarded(ruby, || {
            let mended = this.0.repair_all(cells.iter().map(String::as_str));
            Ok(ruby.ary_from_iter(mended.map(|cell| ruby.str_new(&cell))))
        })
    }

    fn check(ruby: &Ruby, this: &Self, page: RString) -> Result<String> {
        guarded(ruby, || to_json(ruby, &this.0.check_page(page.to_bytes())))
    }

    fn transcoder(&self) -> Transcoder {
        Transcoder(RefCell::new(self.0.transcoder()))
    }
}

#[magnus::wrap(class = "Unbake::Native::Transcoder", free_immediately, size)]
struct Transcoder(RefCell<unbake::Transcoder>);

impl Transcoder {
    /// The text that the bytes release. An error with text before it waits for the next call,
    /// in which the library repeats it.
    fn feed(ruby: &Ruby, this: &Self, bytes: RString, last: bool) -> Result<String> {
        guarded(ruby, || {
            let mut text = String::new();
            let outcome = this.0.borrow_mut().feed(&bytes.to_bytes(), last, &mut text);
            match outcome {
                Err(error) if text.is_empty() => Err(refusal(ruby, &error)),
                _ => Ok(text),
            }
        })
    }

    fn report(ruby: &Ruby, this: &Self) -> Result<String> {
        guarded(ruby, || to_json(ruby, &this.0.borrow().report()))
    }
}

fn to_json(ruby: &Ruby, value: &impl Serialize) -> Result<String> {
    serde_json::to_string(value).map_err(|error| failure(ruby, error.to_string()))
}

/// Runs `call`. Left to magnus, a panic would be Ruby's `fatal`, which ends the program.
fn guarded<T>(ruby: &Ruby, call: impl FnOnce() -> Result<T>) -> Result<T> {
    panic::catch_unwind(AssertUnwindSafe(call))
        .unwrap_or_else(|_| Err(failure(ruby, "unbake met a bug of its own".to_owned())))
}

fn failure(ruby: &Ruby, message: String) -> Error {
    error_class(ruby).map_or_else(|missing| missing, |class| Error::new(class, message))
}

fn refusal(ruby: &Ruby, error: &unbake::Error) -> Error {
    let encoding = error.encoding().map(unbake::Encoding::name);
    let details = kwargs!(ruby, "offset" => error.offset(), "encoding" => encoding);
    let exception =
        error_class(ruby).and_then(|class| class.new_instance((error.to_string(), details)));
    exception.map_or_else(|failed| failed, Error::from)
}

fn error_class(ruby: &Ruby) -> Result<ExceptionClass> {
    ruby.class_object().const_get::<_, RModule>("Unbake")?.const_get("Error")
}

#[magnus::init(name = "native")]
fn init(ruby: &Ruby) -> Result<()> {
    let native = ruby.define_module("Unbake")?.define_module("Native")?;

    let settings = native.define_class("Settings", ruby.class_object())?;
    settings.define_singleton_method("new", function!(Settings::new, 1))?;
    settings.define_method("detect", method!(Settings::detect, 1))?;
    settings.define_method("decode", method!(Settings::decode, 1))?;
    settings.define_method("text", method!(Settings::text, 1))?;
    settings.define_method("repair", method!(Settings::repair, 1))?;
    settings.define_method("repair_all", method!(Settings::repair_all, 1))?;
    settings.define_method("check", method!(Settings::check, 1))?;
    settings.define_method("transcoder", method!(Settings::transcoder, 0))?;

    let body = native.define_class("Body", ruby.class_object())?;
    body.define_singleton_method("of_file", function!(Body::of_file, 0))?;
    body.define_singleton_method("of_reply", function!(Body::of_reply, 2))?;
    body.define_method("read", method!(Body::read, 0))?;

    let transcoder = native.define_class("Transcoder", ruby.class_object())?;
    transcoder.define_method("feed", method!(Transcoder::feed, 2))?;
    transcoder.define_method("report", method!(Transcoder::report, 0))
}
