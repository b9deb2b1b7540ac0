//! Each kernel against its plain loop, on every instruction set that this processor has.

use std::array;
use std::sync::atomic::AtomicU32;

use fastrand::Rng;

use super::letter_pairs::LetterPairs;
use super::pairs::DecodePairs;
use super::search::{Caseless, Find, NonAscii};
use super::simd::Kernel;
use super::single_byte::DecodeBytes;
use super::span::SpanTo;
use super::triggers::{CONTROLS, TriggerSearch, WideControl};
use super::utf8::Utf8Len;
use super::{ByteSearch, ByteTable, PairTable, Span, arch};

#[derive(Clone, Copy, Debug)]
enum Way {
    Plain,
    Fastest,
    #[cfg(target_arch = "x86_64")]
    WithoutAvx2,
}

impl Way {
    const VECTORS: &[Self] = &[
        Self::Fastest,
        #[cfg(target_arch = "x86_64")]
        Self::WithoutAvx2,
    ];

    fn run<K: Kernel>(self, kernel: K) -> K::Output {
        match self {
            Self::Plain => kernel.plain(),
            Self::Fastest => arch::run(kernel),
            #[cfg(target_arch = "x86_64")]
            Self::WithoutAvx2 => arch::run_without_avx2(kernel),
        }
    }
}

fn for_each_case(test: impl Fn(&mut Rng, Way, u64)) {
    for &way in Way::VECTORS {
        (0..1000).for_each(|seed| test(&mut Rng::with_seed(seed), way, seed));
    }
}

/// Runs of ASCII between runs of what `other` gives.
fn runs(rng: &mut Rng, other: impl Fn(&mut Rng) -> Vec<u8>) -> Vec<u8> {
    let (mut input, ascii, others) = (Vec::new(), 1 << rng.u8(1..10), 1 << rng.u8(1..6));
    for _ in 0..rng.usize(..40) {
        input.extend((0..rng.usize(..ascii)).map(|_| rng.u8(1..0x80)));
        (0..rng.usize(..others)).for_each(|_| input.extend(other(rng)));
    }
    input
}

#[test]
fn searches_find_the_first_match() {
    for_each_case(|rng, way, seed| {
        let words: [&[u8]; 6] = [b"cHARset", b"chArsxt", b"c\x08arset", b"c", b"\xE3", b"\x80"];
        let input = runs(rng, |rng| words[rng.usize(..words.len())].to_vec());
        let byte = rng.u8(..);
        let search = match byte.checked_sub(0x80) {
            None => ByteSearch::new(1 << byte, 0),
            Some(high) => ByteSearch::new(0, 1 << high),
        };
        let some = ByteSearch::new(1 << rng.u8(..128), rng.u128(..));
        for bytes in [&input[..], &input[input.len().saturating_sub(rng.usize(..200))..]] {
            assert_eq!(way.run(Find(&search, bytes)), memchr::memchr(byte, bytes), "{seed}");
            assert_eq!(way.run(Find(&some, bytes)), Find(&some, bytes).plain(), "{seed}");
            assert_eq!(way.run(Find(NonAscii, bytes)), Find(NonAscii, bytes).plain(), "{seed}");
            assert_eq!(
                way.run(Find(WideControl, bytes)),
                Find(WideControl, bytes).plain(),
                "{seed}"
            );
            let word = Find(Caseless(b"charset"), bytes);
            assert_eq!(way.run(word), word.plain(), "{seed}");
        }
    });
}

#[test]
fn triggers_are_the_bytes_of_the_set_and_those_in_a_pattern() {
    for_each_case(|rng, way, seed| {
        let input = runs(rng, |rng| vec![rng.u8(0x80..)]);
        let input = Vec::from_iter(
            input.into_iter().map(|byte| byte.max(CONTROLS - u8::from(seed % 9 == 0))),
        );
        let pattern = [rng.u16(..), 1 << rng.u8(8..16), rng.u16(..), rng.u16(..), rng.u16(..)];
        let high = 1_u128 << rng.u8(..128);
        let search = TriggerSearch::new(high, &[pattern]);
        assert_eq!(way.run(Find(&search, &input)), Find(&search, &input).plain(), "{seed}");

        let is_match = |&at: &usize| {
            let near = |place: usize| *input.get((at + place).wrapping_sub(1)).unwrap_or(&b' ');
            let is_in_set =
                input[at] < CONTROLS || (input[at] >= 0x80 && high >> (input[at] - 0x80) & 1 != 0);
            is_in_set || (0..5).all(|place| pattern[place] >> (near(place) >> 4) & 1 != 0)
        };
        let from = rng.usize(..=input.len());
        assert_eq!(search.find(&input, from), (from..input.len()).find(is_match), "{seed}");
    });
}

#[test]
fn a_search_finds_its_match_at_every_place() {
    for (&way, length) in Way::VECTORS.iter().flat_map(|way| (0..330).map(move |it| (way, it))) {
        for place in 0..length {
            let mut bytes = vec![b' '; length + 2];
            bytes[place..place + 3].copy_from_slice(b"\xE9Ab");
            assert_eq!(way.run(Find(NonAscii, &bytes[..length])), Some(place));
            assert_eq!(way.run(Find(Caseless(b"ab"), &bytes)), Some(place + 1));
        }
    }
}

#[test]
fn a_span_notes_the_last_of_each_mark_before_its_needle() {
    for_each_case(|rng, way, seed| {
        let rare = 1 << rng.u8(2..9);
        let byte = |_| *b">\"'".get(rng.usize(..rare)).unwrap_or(&b'a');
        let bytes = Vec::from_iter((0..seed % 200).map(byte));
        let kernel = SpanTo::<b'>', b'"', b'\''>(&bytes);
        let expected = memchr::memchr(b'>', &bytes).map(|length| {
            let after = |mark| memchr::memrchr(mark, &bytes[..length]).map_or(0, |at| at + 1);
            Span { length, after_last: b"\"'".map(after) }
        });
        assert_eq!([way.run(kernel), kernel.plain()], [expected; 2], "{seed}");
    });
}

#[test]
fn a_pair_of_letters_is_found_wherever_it_stands() {
    for_each_case(|rng, way, seed| {
        let rare = 1 << rng.u8(3..7);
        let byte = |_| *b"dDyYlL".get(rng.usize(..rare)).unwrap_or(&b' ');
        let bytes = Vec::from_iter((0..seed % 100).map(byte));
        let kernel = LetterPairs(&bytes, &[*b"dd", *b"yl"]);
        assert_eq!(way.run(kernel), kernel.plain(), "{seed}");
    });
}

#[test]
fn a_set_has_exactly_its_bytes() {
    for byte in 0..128 {
        let (ascii, high) = (ByteSearch::new(1 << byte, 0), ByteSearch::new(0, 1 << byte));
        let members = |set: ByteSearch| Vec::from_iter((0..=255).filter(|&it| set.contains(it)));
        assert_eq!((members(ascii), members(high)), (vec![byte], vec![byte + 128]));
    }
}

fn utf8_len_by_std(bytes: &[u8]) -> usize {
    str::from_utf8(bytes).map_or_else(|error| error.valid_up_to(), str::len)
}

#[test]
fn utf8_is_checked_as_std_checks_it() {
    for_each_case(|rng, way, seed| {
        let mut input = Vec::new();
        while input.len() < 14_000 {
            let last = ['\u{7FF}', '\u{FFFF}', char::MAX][rng.usize(..3)];
            input.extend(runs(rng, |rng| rng.char('\u{80}'..=last).to_string().into()));
        }
        for _ in 0..rng.u8(..3) {
            let at = rng.usize(..input.len());
            input[at] = rng.u8(..);
        }
        let bytes = &input[..rng.usize(input.len() / 2..input.len())];
        assert_eq!(way.run(Utf8Len::<false>(bytes)), utf8_len_by_std(bytes), "{way:?} {seed}");
        let mut text = Vec::from_iter(bytes.iter().map(|&byte| byte.max(CONTROLS)));
        let at = rng.usize(..text.len());
        text[at] = rng.u8(..=CONTROLS);
        let end = text.iter().position(|&byte| byte < CONTROLS).unwrap_or(text.len());
        assert_eq!(
            way.run(Utf8Len::<true>(&text)),
            utf8_len_by_std(&text[..end]),
            "{way:?} {seed}"
        );
    });
}

#[test]
fn each_kind_of_sequence_is_checked_at_each_edge_of_a_line_and_a_stretch() {
    const LEADS: &[u8] = b"a\x80\xBF\xC0\xC1\xC2\xDF\xE0\xE1\xED\xEF\xF0\xF1\xF4\xF5\xFF";
    const SECONDS: &[u8] = b"a\x80\x8F\x90\x9F\xA0\xBF\xC2";
    const ENDS: [&[u8; 3]; 5] = [b"aaa", b"\x80aa", b"\x80\x80a", b"\x80\x80\x80", b"\x80\xC2\x80"];
    let mut bytes = vec![b' '; 13_000];
    let aligned = bytes.as_ptr().align_offset(64);
    let edges = [4096 - 64, 4096, 4096 + 32, 4096 + 64, 8192 - 64, 12_288 - 64];
    for at in edges.into_iter().flat_map(|edge| aligned + edge - 4..=aligned + edge) {
        for pair in LEADS.iter().flat_map(|&lead| SECONDS.iter().map(move |&next| [lead, next])) {
            for end in ENDS {
                bytes[at..at + 5].copy_from_slice(&[&pair[..], end].concat());
                for way in Way::VECTORS {
                    assert_eq!(
                        way.run(Utf8Len::<false>(&bytes)),
                        utf8_len_by_std(&bytes),
                        "{at} {pair:X?}"
                    );
                }
            }
        }
        bytes.fill(b' ');
    }
}

#[test]
fn single_bytes_decode_as_in_the_plain_loop() {
    for_each_case(|rng, way, seed| {
        let rare = 1 << rng.u8(1..12);
        let chars = array::from_fn(|byte| match rng.usize(..rare) {
            _ if byte < 0x80 => Some(char::from(byte as u8)),
            0 => Some(rng.char('\u{800}'..'\u{D000}')),
            1 if rare > 100 => None,
            _ => Some(rng.char('\u{80}'..'\u{800}')),
        });
        let (table, input) = (ByteTable::new(&chars), runs(rng, |rng| vec![rng.u8(0x80..)]));
        let size = rng.usize(..6 * input.len() + 1);
        let [vector, plain] = [way, Way::Plain].map(|way| {
            let mut output = vec![0; size];
            let (read, written) =
                way.run(DecodeBytes { table: &table, input: &input, output: &mut output });
            output.truncate(written);
            (read, output)
        });
        assert!(vector == plain, "{way:?} {seed}");
        let text = input[..plain.0].iter().map(|&byte| chars[usize::from(byte)].unwrap());
        assert!(String::from_iter(text).as_bytes() == plain.1, "{seed}");
    });
}

#[test]
fn pairs_decode_as_in_the_plain_loop() {
    let entries = (0..1_u32 << 16).map(|pair| {
        let mut bytes = [0; 4];
        let char = char::from_u32(pair / 2 + 0x800).filter(|_| pair >= 0x8000 && pair % 997 != 0);
        char.map(|char| char.encode_utf8(&mut bytes));
        AtomicU32::new(u32::from_le_bytes(bytes))
    });
    let table: Box<PairTable> = Box::<[_]>::from_iter(entries).try_into().unwrap();
    for_each_case(|rng, way, seed| {
        let input = runs(rng, |rng| match rng.u16(..2000) {
            0 => vec![0],
            _ => vec![rng.u8(0x80..), rng.u8(..)],
        });
        let [vector, plain] = [way, Way::Plain].map(|way| {
            let mut output = vec![0; 2 * input.len() + 100];
            let (read, written) =
                way.run(DecodePairs { table: &table, input: &input, output: &mut output });
            output.truncate(written);
            (read, output)
        });
        // Near the end of the input each stops where it suits it.
        let near_end = |read: usize| read + 128 > input.len();
        assert!(vector == plain || near_end(vector.0) && near_end(plain.0), "{way:?} {seed}");
        let (shorter, longer) = if vector.0 < plain.0 { (vector, plain) } else { (plain, vector) };
        assert!(longer.1.starts_with(&shorter.1), "{way:?} {seed}");
        let text = str::from_utf8(&shorter.1).unwrap();
        assert_eq!(text.chars().map(|char| char.len_utf8().min(2)).sum::<usize>(), shorter.0);
    });
}
