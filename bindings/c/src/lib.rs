//! The functions of `unbake.h`, which is their manual and states what a caller must uphold.
//!
//! This file turns pointers into Rust values and back, and has all of the unsafe code. A pointer
//! that may be NULL arrives as an `Option`, which has the same layout.

#![allow(clippy::missing_safety_doc, reason = "the contract of each function is in unbake.h")]

mod failure;
mod job;
mod work;

use std::ffi::{CStr, c_char, c_int};
use std::mem::MaybeUninit;
use std::panic::{self, AssertUnwindSafe};
use std::{ptr, slice};

use crate::failure::{Failure, Status};
use crate::job::Job;
use crate::work::Work;

/// A place for a result, which the caller need not have initialised.
type Out<'a, T> = Option<&'a mut MaybeUninit<T>>;

#[unsafe(no_mangle)]
pub extern "C" fn unbake_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

#[unsafe(no_mangle)]
pub extern "C" fn unbake_new(task: c_int) -> Box<Job> {
    Box::new(Job::new(task))
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn unbake_set(
    job: Option<&mut Job>,
    name: *const c_char,
    value: *const c_char,
) -> Status {
    let Some(job) = job else { return Status::Misuse };
    job.attempt(|work, _| {
        if name.is_null() || value.is_null() {
            return Err(Failure::misuse("an option's name or value is NULL"));
        }
        // SAFETY: Neither is NULL, so each is a C string.
        let (name, value) = unsafe { (CStr::from_ptr(name), CStr::from_ptr(value)) };
        work.set(&name.to_string_lossy(), value)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn unbake_feed(
    job: Option<&mut Job>,
    input: *const u8,
    input_length: usize,
    last: c_int,
    text: Out<*const c_char>,
    text_length: Out<usize>,
) -> Status {
    let takes_text = text.is_some() && text_length.is_some();
    let (status, released) = job.map_or((Status::Misuse, "\0"), |job| {
        job.lend_text(|work, released| {
            if work.gives_text() && !takes_text {
                return Err(Failure::misuse("this task gives text, but the place for it is NULL"));
            }
            // SAFETY: The caller has `input_length` bytes at `input`, which outlive this call.
            work.feed(unsafe { bytes(input, input_length) }?, last != 0, released)
        })
    });
    if let Some(text) = text {
        text.write(released.as_ptr().cast());
    }
    if let Some(text_length) = text_length {
        text_length.write(released.len() - 1);
    }
    status
}

#[unsafe(no_mangle)]
pub extern "C" fn unbake_free(job: Option<Box<Job>>) {
    // There is no one to tell of a panic here.
    let _ = panic::catch_unwind(AssertUnwindSafe(|| drop(job)));
}

#[unsafe(no_mangle)]
pub extern "C" fn unbake_error(job: Option<&Job>) -> *const c_char {
    job.map_or(c"the job is NULL", |job| job.failure().map_or(c"", |it| &it.message)).as_ptr()
}

#[unsafe(no_mangle)]
pub extern "C" fn unbake_error_offset(job: Option<&Job>) -> u64 {
    job.and_then(Job::failure).map_or(0, |failure| failure.offset)
}

#[unsafe(no_mangle)]
pub extern "C" fn unbake_warning_kind(job: Option<&mut Job>, index: usize) -> *const c_char {
    string(job, |work| Some(work.warnings()?.get(index)?.kind()))
}

#[unsafe(no_mangle)]
pub extern "C" fn unbake_warning_message(job: Option<&mut Job>, index: usize) -> *const c_char {
    string(job, |work| Some(work.warnings()?.get(index)?.message().to_owned()))
}

#[unsafe(no_mangle)]
pub extern "C" fn unbake_encoding(job: Option<&mut Job>) -> *const c_char {
    string(job, |work| Some(work.detection()?.encoding().name()))
}

#[unsafe(no_mangle)]
pub extern "C" fn unbake_source(job: Option<&mut Job>) -> *const c_char {
    string(job, |work| Some(work.detection()?.source()))
}

#[unsafe(no_mangle)]
pub extern "C" fn unbake_confidence(job: Option<&mut Job>) -> f64 {
    number(job, |work| Some(work.detection()?.confidence()))
}

#[unsafe(no_mangle)]
pub extern "C" fn unbake_is_final(job: Option<&mut Job>) -> c_int {
    number(job, |work| Some(work.detection()?.is_final().into()))
}

#[unsafe(no_mangle)]
pub extern "C" fn unbake_language(job: Option<&mut Job>) -> *const c_char {
    string(job, |work| Some(work.detection()?.language()?.to_owned()))
}

#[unsafe(no_mangle)]
pub extern "C" fn unbake_replaced(job: Option<&mut Job>) -> u64 {
    number(job, |work| Some(work.report()?.replaced()))
}

#[unsafe(no_mangle)]
pub extern "C" fn unbake_repairs(job: Option<&mut Job>) -> u64 {
    number(job, |work| Some(work.report()?.repairs()))
}

#[unsafe(no_mangle)]
pub extern "C" fn unbake_verdict(job: Option<&mut Job>) -> *const c_char {
    string(job, |work| Some(work.assessment()?.verdict()))
}

#[unsafe(no_mangle)]
pub extern "C" fn unbake_json(job: Option<&mut Job>) -> *const c_char {
    string(job, Work::json)
}

/// The `length` bytes at `start`, which must be readable unless this can tell that they are not.
unsafe fn bytes<'a>(start: *const u8, length: usize) -> Result<&'a [u8], Failure> {
    if length == 0 {
        Ok(&[])
    } else if start.is_null() {
        Err(Failure::misuse("the input is NULL, but its length is not 0"))
    } else if isize::try_from(length).is_err() {
        // As when the -1 of a failed `read` is passed on.
        Err(Failure::misuse("the input's length is negative, or too large for any buffer"))
    } else {
        // SAFETY: The pointer and the length are fit for a slice, and the caller vouches for the rest.
        Ok(unsafe { slice::from_raw_parts(start, length) })
    }
}

/// The answer, lent by the job, or NULL.
fn string<T: ToString>(
    job: Option<&mut Job>,
    question: impl FnOnce(&Work) -> Option<T>,
) -> *const c_char {
    job.and_then(|job| job.lend_answer(question)).map_or(ptr::null(), CStr::as_ptr)
}

/// The answer, or 0.
fn number<T: Default>(job: Option<&mut Job>, question: impl FnOnce(&Work) -> Option<T>) -> T {
    job.and_then(|job| job.ask(question)).unwrap_or_default()
}
