//! Each entry beside its peer, in one run. `UNBAKE_PAGES` names a folder of pages to use in place
//! of `corpora/`.

use std::hint::black_box;
use std::io::{self, BufRead, Read};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::{env, fs};

use divan::Bencher;
use divan::counter::BytesCount;
use encoding_rs::Encoding;
use unbake::html::html5ever::TokenizerResult;
use unbake::html::html5ever::tokenizer::states::RawKind;
use unbake::html::html5ever::tokenizer::{
    BufferQueue, TagKind, Token, TokenSink, TokenSinkResult, Tokenizer,
};
use unbake::{EncodingReader, Options};

/// How much a peer reads at a time.
const CHUNK: usize = 64 << 10;

struct Page {
    bytes: Vec<u8>,
    /// What the peers are told.
    encoding: &'static Encoding,
    text: String,
}

static PAGES: LazyLock<Vec<Page>> = LazyLock::new(|| {
    let corpora = Path::new(env!("CARGO_MANIFEST_DIR")).join("corpora");
    let default = || vec![corpora.join("pages"), corpora.join("reports")];
    let mut paths =
        env::var_os("UNBAKE_PAGES").map_or_else(default, |folder| vec![PathBuf::from(folder)]);
    let mut pages = Vec::new();
    while let Some(path) = paths.pop() {
        if let Ok(entries) = fs::read_dir(&path) {
            paths.extend(entries.flatten().map(|entry| entry.path()));
            continue;
        }
        let bytes = fs::read(&path).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
        let decoded = unbake::decode(&bytes);
        let encoding =
            Encoding::for_label(decoded.report().detection().encoding().name().as_bytes());
        let text = decoded.into_string();
        pages.extend(encoding.map(|encoding| Page { bytes, encoding, text }));
    }
    pages
});

fn main() {
    divan::main();
}

/// Times `run` over all pages.
fn each_page<T>(bencher: Bencher, run: impl Fn(&'static Page) -> T) {
    let bytes = BytesCount::new(PAGES.iter().map(|page| page.bytes.len()).sum::<usize>());
    bencher.counter(bytes).bench_local(|| PAGES.iter().for_each(|page| drop(black_box(run(page)))));
}

/// Times `run` over all pages, already in UTF-8.
fn each_text<T>(bencher: Bencher, run: impl Fn(&'static str) -> T) {
    let bytes = BytesCount::new(PAGES.iter().map(|page| page.text.len()).sum::<usize>());
    bencher
        .counter(bytes)
        .bench_local(|| PAGES.iter().for_each(|page| drop(black_box(run(&page.text)))));
}

fn drain(mut reader: impl BufRead) {
    while let length @ 1.. = black_box(reader.fill_buf().unwrap()).len() {
        reader.consume(length);
    }
}

/// Drops tokens, and enters raw text so that both tokenizers do the same work.
struct Sink;

impl TokenSink for Sink {
    type Handle = ();

    fn process_token(&self, token: Token, _: u64) -> TokenSinkResult<()> {
        match black_box(token) {
            Token::TagToken(tag) if tag.kind == TagKind::StartTag => match &*tag.name {
                "script" => TokenSinkResult::RawData(RawKind::ScriptData),
                "style" => TokenSinkResult::RawData(RawKind::Rawtext),
                _ => TokenSinkResult::Continue,
            },
            _ => TokenSinkResult::Continue,
        }
    }
}

/// Gives html5ever's own tokenizer each text that `feed` passes on.
fn tokenize_alone(feed: impl FnOnce(&dyn Fn(&str))) {
    let (tokenizer, queue) = (Tokenizer::new(Sink, Default::default()), BufferQueue::default());
    feed(&|text| {
        queue.push_back(text.into());
        while !matches!(tokenizer.feed(&queue), TokenizerResult::Done) {}
    });
    tokenizer.end();
}

/// Times `run` on all the pages in one encoding, over and over, as one input of `size` bytes.
fn long_input(bencher: Bencher, name: &str, size: usize, run: impl Fn(&'static Encoding, &[u8])) {
    let Some(page) = PAGES.iter().find(|page| page.encoding.name() == name) else { return };
    let alike = PAGES.iter().filter(|other| other.encoding == page.encoding);
    let unit = Vec::from_iter(alike.flat_map(|page| page.bytes.iter().copied()));
    let input = unit.repeat(size.div_ceil(unit.len()));
    bencher.counter(BytesCount::of_slice(&input)).bench_local(|| run(page.encoding, &input));
}

#[divan::bench_group(max_time = 4)]
mod detect {
    use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

    use super::*;

    #[divan::bench]
    fn unbake(bencher: Bencher) {
        each_page(bencher, |page| unbake::detect(&page.bytes));
    }

    #[divan::bench]
    fn chardetng(bencher: Bencher) {
        each_page(bencher, |page| {
            let mut detector = EncodingDetector::new(Iso2022JpDetection::Allow);
            detector.feed(&page.bytes, true);
            detector.guess(None, Utf8Detection::Allow)
        });
    }
}

#[divan::bench_group(max_time = 4)]
mod decode {
    use super::*;

    #[divan::bench]
    fn unbake(bencher: Bencher) {
        each_page(bencher, |page| unbake::decode(&page.bytes));
    }

    #[divan::bench]
    fn encoding_rs_told(bencher: Bencher) {
        each_page(bencher, |page| page.encoding.decode_without_bom_handling(&page.bytes));
    }
}

#[divan::bench_group(max_time = 2)]
mod stream {
    use super::*;

    const ENCODINGS: [&str; 6] =
        ["Shift_JIS", "GBK", "EUC-KR", "windows-1251", "windows-1252", "UTF-8"];
    const SIZE: usize = 64 << 20;

    #[divan::bench(args = ENCODINGS)]
    fn unbake(bencher: Bencher, name: &str) {
        long_input(bencher, name, SIZE, |_, input| drain(EncodingReader::new(input)));
    }

    #[divan::bench(args = ENCODINGS)]
    fn encoding_rs_told(bencher: Bencher, name: &str) {
        long_input(bencher, name, SIZE, |encoding, mut input| {
            let mut decoder = encoding.new_decoder_without_bom_handling();
            let (mut bytes, mut text) = (vec![0; CHUNK], vec![0; 4 * CHUNK]);
            while let count @ 1.. = input.read(&mut bytes).unwrap() {
                let _ = black_box(decoder.decode_to_utf8(&bytes[..count], &mut text, false));
            }
        });
    }

    #[divan::bench(args = ENCODINGS)]
    fn encoding_rs_io_told(bencher: Bencher, name: &str) {
        long_input(bencher, name, SIZE, |encoding, input| {
            let mut builder = encoding_rs_io::DecodeReaderBytesBuilder::new();
            let reader = builder.encoding(Some(encoding)).build_with_buffer(input, vec![0; CHUNK]);
            drain(io::BufReader::with_capacity(4 * CHUNK, reader.unwrap()));
        });
    }
}

/// A legacy page of 200 MB, streamed into html5ever's tokenizer.
#[divan::bench_group(sample_count = 3, sample_size = 1)]
mod huge_page {
    use super::*;

    const ENCODINGS: [&str; 3] = ["Shift_JIS", "windows-1251", "windows-1252"];
    const SIZE: usize = 200_000_000;

    #[divan::bench(args = ENCODINGS)]
    fn unbake(bencher: Bencher, name: &str) {
        long_input(bencher, name, SIZE, |_, input| {
            unbake::html::tokenize(&mut EncodingReader::new(input), Sink).unwrap();
        });
    }

    #[divan::bench(args = ENCODINGS)]
    fn encoding_rs_told(bencher: Bencher, name: &str) {
        long_input(bencher, name, SIZE, |encoding, mut input| {
            let mut decoder = encoding.new_decoder_without_bom_handling();
            let (mut bytes, mut text) = (vec![0; CHUNK], String::with_capacity(4 * CHUNK));
            tokenize_alone(|push| {
                while let count @ 1.. = input.read(&mut bytes).unwrap() {
                    text.clear();
                    let _ = decoder.decode_to_string(&bytes[..count], &mut text, false);
                    push(&text);
                }
            });
        });
    }
}

#[divan::bench_group(max_time = 4)]
mod utf8_pages {
    use super::*;

    /// Each page by itself pays for its own detection; joined into one long text, they pay once.
    const SHAPES: [&str; 2] = ["pages", "joined"];

    fn in_shape<T>(bencher: Bencher, shape: &str, run: impl Fn(&str) -> T) {
        if shape == "pages" {
            return each_text(bencher, run);
        }
        let text = String::from_iter(PAGES.iter().map(|page| page.text.as_str()));
        bencher.counter(BytesCount::of_str(&text)).bench_local(|| run(&text));
    }

    #[divan::bench(args = SHAPES)]
    fn tokenize_html5ever_alone(bencher: Bencher, shape: &str) {
        in_shape(bencher, shape, |text| tokenize_alone(|push| push(text)));
    }

    #[divan::bench(args = SHAPES)]
    fn tokenize(bencher: Bencher, shape: &str) {
        in_shape(bencher, shape, |text| {
            unbake::html::tokenize(&mut EncodingReader::new(text.as_bytes()), Sink).unwrap()
        });
    }

    #[divan::bench]
    fn text(bencher: Bencher) {
        each_text(bencher, |text| {
            unbake::html::text(&mut EncodingReader::new(text.as_bytes()), io::sink()).unwrap()
        });
    }

    /// As `--check` does it: a conversion, and the gate on its output.
    #[divan::bench]
    fn check(bencher: Bencher) {
        each_text(bencher, |text| {
            let mut gate = unbake::Gate::new(&Options::new());
            io::copy(&mut EncodingReader::new(text.as_bytes()), &mut gate).unwrap();
            gate.finish()
        });
    }

    #[divan::bench]
    fn repair(bencher: Bencher) {
        each_text(bencher, |text| drain(Options::new().repair(true).reader(text.as_bytes())));
    }
}
