//! What a whole input decodes to in a known encoding. The fuzz targets include this file too.

use encoding_rs::DecoderResult;
use unbake::{InputType, Options};

#[derive(Debug, Default)]
pub struct Expected {
    /// The text before, between and after the errors.
    runs: Vec<String>,
    /// Where the first undecodable sequence starts.
    pub first_error: Option<u64>,
}

impl Expected {
    /// The whole text, less leading BOMs.
    pub fn replacing(&self, replacement: &str) -> String {
        self.runs.join(replacement).trim_start_matches('\u{FEFF}').to_owned()
    }

    pub fn errors(&self) -> u64 {
        self.runs.len() as u64 - 1
    }

    pub fn before_first_error(&self) -> &str {
        self.runs[0].trim_start_matches('\u{FEFF}')
    }
}

pub fn oracle(input: &[u8], name: &str) -> Expected {
    oracle_under(&Options::new(), input, name)
}

/// `options` edit nothing. Their policy says how strictly ISO-2022-JP is read.
pub fn oracle_under(options: &Options, input: &[u8], name: &str) -> Expected {
    let known = encoding_rs::Encoding::for_label(name.as_bytes()).filter(|it| it.name() == name);
    match (name, known) {
        ("UTF-32LE", _) => utf32(input, u32::from_le_bytes),
        ("UTF-32BE", _) => utf32(input, u32::from_be_bytes),
        ("ISO-2022-JP", _) | (_, None) => forced(options, input, name),
        (_, Some(encoding)) => standard(input, encoding),
    }
}

/// For what `encoding_rs` lacks. The tests in `src/codec` hold these decoders to Python and iconv.
fn forced(options: &Options, input: &[u8], name: &str) -> Expected {
    const MARK: &str = "\u{10FFFF}\u{10FFFE}";
    let options = options.clone().force(name.parse().unwrap()).input_type(InputType::Text);
    let decoded = options.replacement(MARK).decode(input).unwrap();
    let runs = decoded.text().split(MARK).map(str::to_owned).collect();
    Expected { runs, first_error: decoded.report().first_replaced() }
}

pub fn standard(input: &[u8], encoding: &'static encoding_rs::Encoding) -> Expected {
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
                expected.first_error.get_or_insert((read - usize::from(length + after)) as u64);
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
                expected.first_error.get_or_insert(index as u64 * 4);
            }
        }
    }
    expected.runs.push(run);
    expected
}
