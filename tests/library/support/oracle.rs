//! What `encoding_rs` makes of a whole input. The fuzz targets include this file too.

use encoding_rs::DecoderResult;

#[derive(Debug, Default)]
pub struct Expected {
    /// The text before, between and after the errors.
    runs: Vec<String>,
    /// Where each undecodable sequence starts.
    pub errors: Vec<u64>,
}

impl Expected {
    /// The whole text, less leading BOMs.
    pub fn replacing(&self, replacement: &str) -> String {
        self.runs.join(replacement).trim_start_matches('\u{FEFF}').to_owned()
    }

    pub fn before_first_error(&self) -> &str {
        self.runs[0].trim_start_matches('\u{FEFF}')
    }
}

pub fn oracle(input: &[u8], name: &str) -> Expected {
    match name {
        "UTF-32LE" => utf32(input, u32::from_le_bytes),
        "UTF-32BE" => utf32(input, u32::from_be_bytes),
        _ => standard(input, encoding_rs::Encoding::for_label(name.as_bytes()).unwrap()),
    }
}

fn standard(input: &[u8], encoding: &'static encoding_rs::Encoding) -> Expected {
    let mut decoder = encoding.new_decoder_without_bom_handling();
    let mut room = vec![0; input.len() * 3 + 16];
    let (mut expected, mut read) = (Expected::default(), 0);
    loop {
        let (result, taken, written) =
            decoder.decode_to_utf8_without_replacement(&input[read..], &mut room, true);
        read += taken;
        expected.runs.push(str::from_utf8(&room[..written]).unwrap().to_owned());
        match result {
            DecoderResult::InputEmpty => return expected,
            DecoderResult::Malformed(length, after) => {
                expected.errors.push((read - usize::from(length + after)) as u64);
            }
            DecoderResult::OutputFull => unreachable!("no byte makes more than three"),
        }
    }
}

fn utf32(input: &[u8], value: fn([u8; 4]) -> u32) -> Expected {
    let (mut expected, mut run) = (Expected::default(), String::new());
    for (index, unit) in input.chunks(4).enumerate() {
        match unit.try_into().ok().map(value).and_then(char::from_u32) {
            Some(char) => run.push(char),
            None => {
                expected.runs.push(std::mem::take(&mut run));
                expected.errors.push(index as u64 * 4);
            }
        }
    }
    expected.runs.push(run);
    expected
}
