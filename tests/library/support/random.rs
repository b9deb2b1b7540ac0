//! Random pages, options and chunkings, all from one seed.

use std::{env, thread};

pub use fastrand::Rng;
use unbake::{DeclarationMode, ErrorMode, InputType, Options};

use super::*;

/// Runs `test` on each of `count` seeds, and names the one that fails.
pub fn for_each_seed(count: u64, test: impl Fn(&mut Rng)) {
    struct Running(u64);

    impl Drop for Running {
        fn drop(&mut self) {
            if thread::panicking() {
                eprintln!("replay with UNBAKE_SEED={}", self.0);
            }
        }
    }

    let setting = |name| env::var(name).ok().map(|value| value.parse::<u64>().expect(name));
    let all = 0..count * setting("UNBAKE_EFFORT").unwrap_or(1);
    for seed in setting("UNBAKE_SEED").map_or(all, |seed| seed..seed + 1) {
        let _running = Running(seed);
        test(&mut Rng::with_seed(seed));
    }
}

pub fn pick<T: Copy>(rng: &mut Rng, items: &[T]) -> T {
    items[rng.usize(..items.len())]
}

pub fn one_in(rng: &mut Rng, odds: u32) -> bool {
    rng.u32(..odds) == 0
}

/// Cuts `input` anywhere, into chunks of which some are empty.
pub fn random_chunks<'a>(rng: &mut Rng, mut input: &'a [u8]) -> Vec<&'a [u8]> {
    let longest = pick(rng, &[1, 3, 17, 200, 1500, 10_000]);
    let mut chunks = Vec::new();
    while !input.is_empty() {
        let chunk;
        (chunk, input) = input.split_at(rng.usize(..=longest).min(input.len()));
        chunks.push(chunk);
    }
    chunks
}

/// Pieces that take a tokenizer through its states when they are strung together.
#[rustfmt::skip]
pub const MARKUP: &[&str] = &[
    "<!doctype html>", "<html>", "<head>", "</head>", "<body>", "<title>", "</title>", "<p>", "</p>",
    "<br>", "<b>", "</b>", "<pre>", "</pre>", "<table>", "<td>", "</table>", "<script>", "</script>",
    "<style>", "</style>", "<textarea>", "</textarea>", "<!--", "-->", "<![CDATA[", "]]>", "<svg>",
    "</svg>", "<template>", "</template>", "<a href='", "'>", "<img alt=\"", "\"/>", "<?php", "?>",
    "<", ">", "</", "&amp;", "&not", "&#x3042;", "&", "\r\n", "\r", "\n", " ",
];

#[rustfmt::skip]
const OPENINGS: &[&str] = &[
    "", "", "<!DOCTYPE html>\n<html><head>", "<html lang=en>\r\n", "<body>", "\n<!-- saved -->",
    "<?xml version=\"1.0\"?><rss><description>", "<html xmlns='http://www.w3.org/1999/xhtml'><head>",
];

#[rustfmt::skip]
const DAMAGE: &[&[u8]] = &[
    b"\x81", b"\x81\xAD", b"\xA9", b"\xFF", b"\xE3\x81", b"\xF0\x9F\x8E", b"\x81\x30\x81", b"\x8F\xA1",
    b"\xEF\xBB\xBF", b"\xEF\xBF\xBD", b"\0", b"\x0E", b"\x1B", b"\x1B$B", b"\x1B(B", b"\x1B(J", b"\xD8",
];

fn random_label(rng: &mut Rng, truth: &'static str) -> &'static str {
    match rng.u8(..8) {
        0..4 => truth,
        4 => pick(rng, &["utf-8", "iso-8859-1"]),
        5 => pick(rng, &["cp932", "nonsense", "{{ charset }}", "iso-2022-kr", ""]),
        _ => pick(rng, &all_encodings()),
    }
}

/// A page that may lie, hold broken bytes or mix encodings; and the encoding of most of it.
pub fn random_page(rng: &mut Rng) -> (Vec<u8>, &'static str) {
    let sample = &SAMPLES[rng.usize(..SAMPLES.len())];
    let legacy = pick(rng, &Vec::from_iter(sample.encodings()));
    let wide = pick(rng, &WIDE);
    let truth = pick(rng, &[legacy, legacy, legacy, legacy, legacy, "UTF-8", "UTF-8", wide]);
    let is_unicode = truth != legacy;
    let text = match is_unicode && one_in(rng, 3) {
        true => misread(sample.text, if rng.bool() { legacy } else { "UTF-8" }, "windows-1252"),
        false => sample.text.to_owned(),
    };

    let mut page = Vec::new();
    if is_unicode && one_in(rng, 3) {
        page.extend(encode(&"\u{FEFF}".repeat(rng.usize(1..3)), truth));
    }
    let opening = match rng.u8(..12) {
        0 | 1 => format!("<?xml version='1.0' encoding='{}'?>", random_label(rng, truth)),
        2 => format!("@charset \"{}\";", random_label(rng, truth)),
        _ => pick(rng, OPENINGS).to_owned(),
    };
    page.extend(encode(&opening, truth));
    let is_sound = rng.bool();
    for _ in 0..rng.usize(..40) {
        page.extend(match rng.u8(..20) {
            0..6 => encode(pick(rng, MARKUP), truth),
            6..9 => encode(&ascii(rng.usize(..900)), truth),
            9 => encode(&format!("<meta charset={}>", random_label(rng, truth)), truth),
            10 if !is_sound => pick(rng, DAMAGE).to_vec(),
            11 if !is_sound && one_in(rng, 3) => {
                let other = &SAMPLES[rng.usize(..SAMPLES.len())];
                encode(other.text, other.encodings().next().unwrap())
            }
            12 if !is_sound => Vec::from_iter((0..rng.usize(..9)).map(|_| rng.u8(..))),
            13 => encode(&text, truth),
            // Thin evidence, on which a window fills.
            _ => {
                let start = rng.usize(..text.chars().count());
                encode(&String::from_iter(text.chars().skip(start).take(rng.usize(..9))), truth)
            }
        });
    }
    if one_in(rng, 8) {
        page.truncate(rng.usize(..=page.len()));
    }
    (page, truth)
}

pub fn random_window(rng: &mut Rng) -> usize {
    let odd = rng.usize(1025..3000);
    pick(rng, &[1024, 1024, odd, odd, 1 << 20])
}

/// Inputs to the decision, which edit nothing.
pub fn random_options(rng: &mut Rng, truth: &'static str) -> Options {
    let mut options = keeping().policy(pick(rng, &POLICIES)).window(random_window(rng));
    if one_in(rng, 4) {
        options = options.content_type(format!("text/html; charset={}", random_label(rng, truth)));
    }
    if one_in(rng, 8) {
        let types = [InputType::Html, InputType::Xml, InputType::Css, InputType::Text];
        options = options.input_type(pick(rng, &types));
    }
    if one_in(rng, 8) {
        options = options.url(pick(rng, &["example.jp", "example.ru", "example.pl"]));
    }
    if one_in(rng, 10) {
        let names = [truth, pick(rng, &all_encodings()), pick(rng, &all_encodings())];
        options = options.only(names[rng.usize(..3)..].iter().copied().map(encoding));
    }
    if one_in(rng, 15) {
        options = options.force(encoding(pick(rng, &all_encodings())));
    }
    options
}

pub fn with_random_edits(rng: &mut Rng, options: Options) -> Options {
    use {DeclarationMode::*, ErrorMode::*};

    let options = if one_in(rng, 4) { options.replacement("<?>") } else { options };
    options
        .declaration(pick(rng, &[Keep, Rewrite, Rewrite, Remove]))
        .errors(pick(rng, &[Replace, Replace, Replace, Skip, Strict]))
        .repair(one_in(rng, 3))
        .bom(one_in(rng, 4))
}
