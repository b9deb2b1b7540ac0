//! Every row against its reference, and the ways of using a row against each other.

use fastrand::Rng;

use super::step::Meaning;
use super::{CharDecoder, Decoder, Encoding, Fault, Stepper};
use crate::chunk::Buffer;

/// What a `CharDecoder` makes of the bytes.
fn chars(encoding: Encoding, bytes: &[u8]) -> Vec<Option<char>> {
    let mut chars = Vec::new();
    CharDecoder::new(encoding).decode(bytes, true, |char| chars.push(char));
    chars
}

/// What a `Decoder` makes of the chunks, with U+FFFD for each error; and where the errors are.
fn stream<'a>(encoding: Encoding, chunks: impl Iterator<Item = &'a [u8]>) -> (String, Vec<u64>) {
    stream_excusing(encoding, chunks, &[])
}

/// The same, without the errors at the `excused` offsets.
fn stream_excusing<'a>(
    encoding: Encoding,
    chunks: impl Iterator<Item = &'a [u8]>,
    excused: &[u64],
) -> (String, Vec<u64>) {
    let (mut decoder, mut out, mut errors) = (Decoder::new(encoding, 0), Buffer::default(), vec![]);
    for (chunk, last) in chunks.map(|chunk| (chunk, false)).chain([(&[][..], true)]) {
        let decoded = decoder.decode(chunk, last, &mut out, &mut |fault, out| {
            if let Fault::Malformed(offset) = fault
                && !excused.contains(&offset)
            {
                errors.push(offset);
                out.push_char(char::REPLACEMENT_CHARACTER);
            }
            Ok(())
        });
        out.push(&chunk[decoded.unwrap()]);
    }
    (String::from_utf8(out.to_vec()).unwrap(), errors)
}

/// What a `Decoder` makes of the bytes, less its errors at sound escapes. Only it sees that they had
/// no text between them.
fn but_for_escapes(encoding: Encoding, bytes: &[u8]) -> String {
    let (mut stepper, mut offset, mut escapes) = (Stepper::new(encoding), 0, Vec::new());
    while let Some(step) = stepper.next(&bytes[offset..], true) {
        escapes
            .extend((step.meaning == Meaning::Shift && step.length > 0).then_some(offset as u64));
        offset += step.length;
    }
    stream_excusing(encoding, [bytes].into_iter(), &escapes).0
}

fn crc32(bytes: &[u8]) -> u32 {
    let shift = |crc: u32, _| crc >> 1 ^ if crc & 1 == 1 { 0xEDB8_8320 } else { 0 };
    let table = Vec::from_iter((0..256).map(|byte| (0..8).fold(byte, shift)));
    !bytes.iter().fold(!0, |crc, &byte| crc >> 8 ^ table[usize::from(crc as u8 ^ byte)])
}

fn hex(digits: &str) -> Vec<u8> {
    let pairs = (0..digits.len()).step_by(2).map(|at| &digits[at..at + 2]);
    pairs.map(|pair| u8::from_str_radix(pair, 16).unwrap()).collect()
}

/// `corpora/codecs/digests.py` explains the lines.
#[test]
fn every_byte_and_pair_decodes_as_in_python_or_iconv() {
    let (mut covered, mut wrong) = (Vec::new(), Vec::new());
    for line in include_str!("digests.tsv").lines() {
        let [name, prefix, first, last, digest] = Vec::from_iter(line.split('\t'))[..] else {
            panic!("{line}");
        };
        let (encoding, prefix) = (name.parse().unwrap(), hex(prefix));
        let (alphabet, mut texts) = (hex(first)[0]..=hex(last)[0], Vec::new());
        let mut add = |tail: &[u8]| match Option::<String>::from_iter(chars(
            encoding,
            &[&prefix, tail].concat(),
        )) {
            Some(text) => texts.extend(text.bytes().chain([0xFE])),
            None => texts.push(0xFF),
        };
        alphabet.clone().for_each(|byte| add(&[byte]));
        alphabet.clone().for_each(|lead| alphabet.clone().for_each(|trail| add(&[lead, trail])));
        wrong.extend((crc32(&texts).to_be_bytes()[..] != hex(digest)).then_some(line));
        covered.push(encoding);
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
    let lacks_reference = |it: &Encoding| it.as_standard().is_none() && !covered.contains(it);
    let rest = Vec::from_iter(Encoding::all().filter(lacks_reference));
    assert_eq!(rest, [Encoding::UTF_32LE, Encoding::UTF_32BE]);
}

/// Runs of ASCII, of likely characters, of escapes and of noise.
fn random_input(rng: &mut Rng) -> Vec<u8> {
    #[rustfmt::skip]
    const SEQUENCES: &[&[u8]] = &[
        b"\x81\x30\x81\x30", b"\x81\x30\x81", b"\x8F\xB0\xA1", b"\x8E\xB1", b"\x8E\xA3\xA1\xC4",
        b"\x88\x62", b"\x82\xF5", b"\xA4\xF7", b"\xF0\x9F\x8E\x82", b"\x3C\xD8\x82\xDF", b"\0\0",
        b"\x1B$B", b"\x1B(B", b"\x1B(I", b"\x1B$(D", b"\x1B$(Q", b"\x1B.F", b"\x1BN", b"\x1B$", b"\x0E",
        b"\x0F", b"\n", b"~{", b"~}", b"~", b"+", b"+2Dzf", b"-", b"\x80", b"\x93", b"\xFF",
    ];
    let mut input = Vec::new();
    for _ in 0..rng.usize(..200) {
        let length = rng.usize(..90);
        match rng.u8(..7) {
            0 | 1 => input.extend((0..length).map(|_| rng.alphanumeric() as u8)),
            2 => input.extend((0..length).map(|_| rng.u8(0xB0..0xC8))),
            3 => {
                input.extend((0..length / 2).flat_map(|_| [rng.u8(0x89..0x98), rng.u8(0x40..0xFD)]))
            }
            4 => input.extend((0..length / 8).map(|_| rng.u8(..))),
            _ => input.extend(SEQUENCES[rng.usize(..SEQUENCES.len())]),
        }
    }
    input
}

#[test]
fn neither_chunks_nor_the_kind_of_decoder_matter() {
    for encoding in Encoding::all() {
        for seed in 0..40 {
            let rng = &mut Rng::with_seed(seed);
            let input = random_input(rng);
            let whole = stream(encoding, [&input[..]].into_iter());
            for size in [1, rng.usize(2..9), rng.usize(9..300)] {
                assert!(stream(encoding, input.chunks(size)) == whole, "{encoding} {seed} {size}");
            }
            let by_steps = chars(encoding, &input).into_iter().map(|it| it.unwrap_or('\u{FFFD}'));
            assert!(
                String::from_iter(by_steps) == but_for_escapes(encoding, &input),
                "{encoding} {seed}"
            );
        }
    }
}

#[test]
fn decoded_text_maps_back_to_bytes_that_decode_to_it() {
    for encoding in Encoding::all() {
        for seed in 0..10 {
            let input = random_input(&mut Rng::with_seed(seed));
            // Dropping the errors could leave an ESC in front of what makes it an escape.
            let sound = chars(encoding, &input).into_iter().flatten();
            let text = String::from_iter(sound.filter(|&char| char != '\x1B'));
            let mut bytes = Vec::new();
            assert_eq!(encoding.encode(&text, &mut bytes), Ok(()), "{encoding} {seed}");
            let (again, errors) = stream(encoding, [&bytes[..]].into_iter());
            assert!(again == text && errors.is_empty(), "{encoding} {seed}");
        }
    }
}

#[test]
fn the_inverse_writes_what_browsers_do_and_more() {
    let encode = |name: &str, text| {
        let mut bytes = Vec::new();
        name.parse::<Encoding>().unwrap().encode(text, &mut bytes).map(|()| bytes)
    };
    assert_eq!(encode("Shift_JIS", "髙≒\u{E000}").unwrap(), b"\xFB\xFC\x81\xE0\xF0\x40");
    assert_eq!(encode("Big5", "十Ê\u{304}").unwrap(), b"\xA4\x51\x88\x62");
    assert_eq!(encode("GBK", "中\u{80}").unwrap(), b"\xD6\xD0\x81\x30\x81\x30");
    assert_eq!(encode("ISO-2022-JP", "aあい").unwrap(), b"a\x1B$B$\"$$\x1B(B");
    assert_eq!(encode("IBM437", "é€"), Err('€'));
}

#[test]
fn a_row_of_the_standard_has_its_name_and_its_labels() {
    for encoding in Encoding::all() {
        assert!(encoding.as_standard().is_none_or(|standard| standard.name() == encoding.name()));
        for label in encoding.labels().chain([encoding.name()]) {
            let quoted = format!("'{label}'");
            assert_eq!((label.parse(), quoted.parse()), (Ok(encoding), Ok(encoding)), "{label}");
        }
    }
    assert_eq!(Encoding::all().filter(|encoding| encoding.as_standard().is_some()).count(), 39);
}
