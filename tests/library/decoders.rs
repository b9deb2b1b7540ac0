//! The table decoders against `encoding_rs`.

use std::env;
use std::process::Command;

use crate::support::*;

#[track_caller]
fn assert_decodes(name: &str, input: &[u8], chunks: Vec<&[u8]>) {
    let (outcome, expected) = (by_transcoder(&forcing(name), chunks), oracle(input, name));
    assert_eq!(outcome.report.detection().encoding().name(), name);
    assert_eq!(outcome.report.replaced(), expected.errors.len() as u64, "{name}");
    assert_eq!(outcome.report.first_replaced(), expected.errors.first().copied(), "{name}");
    assert_same(&outcome.text, &expected.replacing("\u{FFFD}"));
}

/// Every byte pair, each followed by `gap`. A gap of ASCII puts the decoder back in step.
fn every_pair(gap: &[u8]) -> Vec<u8> {
    (0..=u16::MAX).flat_map(|pair| [&pair.to_be_bytes(), gap].concat()).collect()
}

/// Runs of ASCII, of likely characters and of noise, after the 1024 bytes that are always held.
fn random_input(rng: &mut Rng, runs: usize) -> Vec<u8> {
    #[rustfmt::skip]
    const SEQUENCES: &[&[u8]] = &[
        b"\x81\x30\x81\x30", b"\x95\x32\x82\x36", b"\x81\x30\x81", b"\x81\x30", b"\x8F\xB0\xA1",
        b"\x8E\xB1", b"\x88\x62", b"\x87\x45", b"\xF0\x9F\x8E\x82", b"\x3C\xD8\x82\xDF", b"\0\0",
        b"\xD8\x3C", b"\x1B$B", b"\x1B(B", b"\x1B(I", b"\x1B$", b"\xEF\xBB\xBF", b"\x80",
    ];
    let mut input = ascii(1024).into_bytes();
    for _ in 0..runs {
        let length = rng.usize(..40);
        match rng.u8(..5) {
            0 => input.extend(ascii(length).bytes()),
            1 => input.extend((0..length).map(|_| rng.u8(0xB0..0xC8))),
            2 => input.extend((0..length / 4).map(|_| rng.u8(..))),
            _ => input.extend(pick(rng, SEQUENCES)),
        }
    }
    input
}

#[test]
fn there_are_42_encodings() {
    let names = all_encodings();
    assert_eq!(names.len(), 42);
    assert!(names.into_iter().all(|name| encoding(name).name() == name));
}

#[test]
fn every_byte_at_every_place_in_a_group() {
    for name in SINGLE_BYTE {
        let input = Vec::from_iter((0..=255).flat_map(|byte| {
            (0..16).flat_map(move |_| [byte].into_iter().chain(*b"sixteen of ascii"))
        }));
        assert_decodes(name, &input, vec![&input]);
    }
}

#[test]
fn every_pair_in_every_encoding() {
    let input = every_pair(b"");
    for name in all_encodings() {
        assert_decodes(name, &input, vec![&input]);
    }
}

#[test]
fn random_input_split_anywhere() {
    for name in all_encodings() {
        for_each_seed(30, |rng| {
            let runs = pick(rng, &[5, 50, 50, 3000]);
            let input = random_input(rng, runs);
            assert_decodes(name, &input, random_chunks(rng, &input));
        });
    }
}

/// A process fills a pair table once it has decoded 512 KiB in that encoding, so this test runs
/// again in a process of its own, which stays under that at first.
#[test]
fn two_byte_encodings_before_and_after_their_table_is_filled() {
    const ALONE: &str = "UNBAKE_TEST_RUNS_ALONE";
    if env::var_os(ALONE).is_none() {
        let name = "decoders::two_byte_encodings_before_and_after_their_table_is_filled";
        let mut command = Command::new(env::current_exe().unwrap());
        let output = command.args(["--exact", name]).env(ALONE, "1").output().unwrap();
        let printed = String::from_utf8_lossy(&output.stdout);
        return assert!(output.status.success() && printed.contains("1 passed"), "{printed}");
    }
    let pairs = every_pair(b" ");
    for name in TWO_BYTE {
        let check = |seeds| {
            assert_decodes(name, &pairs, vec![&pairs]);
            for_each_seed(seeds, |rng| {
                let input = random_input(rng, 60);
                assert_decodes(name, &input, random_chunks(rng, &input));
            });
        };
        check(60);
        let plenty = pairs.repeat(3);
        assert_decodes(name, &plenty, vec![&plenty]);
        check(300);
    }
}

#[test]
fn utf32_refuses_surrogates_large_values_and_a_cut_unit() {
    let units = [0x41, 0xD800, 0x1F382, 0x11_0000].map(u32::to_be_bytes);
    let input = [units.as_flattened(), &[0, 0]].concat();
    assert_eq!(convert(&forcing("UTF-32BE"), input), "A\u{FFFD}🎂\u{FFFD}\u{FFFD}");
}
