//! Tells text from other content, where a file's name does not.

use std::io::{self, Cursor, Read};
use std::path::Path;

use unbake::{Encoding, InputType, Options, Report};

use crate::input::{self, Input};
use crate::messages::{Progress, warnings};

/// How much of a file is looked at.
const SAMPLE: u64 = 4096;
/// In text, fewer than one byte in this many is a control code. In compressed data one in ten is.
const BYTES_PER_CONTROL: usize = 32;

/// The file from its start, unless it is binary, packed or cannot be opened.
pub fn open_text(path: &Path) -> Option<impl Read + use<>> {
    let mut input = open(path).filter(|it| !it.is_gzip())?;
    let mut start = Vec::with_capacity(SAMPLE as usize);
    input.by_ref().take(SAMPLE).read_to_end(&mut start).ok()?;
    is_text(&start).then(|| Cursor::new(start).chain(input))
}

/// Whether a file, once it is unpacked, is known to need no conversion.
pub fn is_utf8(path: &Path) -> bool {
    open(path).is_some_and(|input| {
        let mut reader = as_plain_text().reader(input);
        io::copy(&mut reader, &mut io::sink()).is_ok()
            && reader.get_mut().finish().is_ok()
            && !is_legacy(&reader.report())
    })
}

fn open(path: &Path) -> Option<Input> {
    let source = input::source(path, &Progress::hidden()).ok()?;
    Input::open(source, false, None, |_| as_plain_text()).ok()
}

/// Plain text has no labels, so ASCII is then UTF-8 whatever it says of itself.
pub fn as_plain_text() -> Options {
    Options::new().input_type(InputType::Text)
}

pub fn is_legacy(report: &Report) -> bool {
    report.detection().encoding() != Encoding::UTF_8 || report.replaced() > 0
}

fn is_text(start: &[u8]) -> bool {
    // DOS pads a file to a whole record.
    let padding = start.iter().rev().take_while(|byte| matches!(byte, 0 | 0x1A)).count();
    let unpadded = &start[..start.len() - padding];
    let controls = unpadded.iter().filter(|byte| matches!(byte, 1..=8 | 0x10..=0x1A | 0x1C..=0x1F));
    if !unpadded.contains(&0) && controls.count() * BYTES_PER_CONTROL <= unpadded.len() {
        return !unpadded.is_empty();
    }
    as_plain_text().decode(start).is_ok_and(|decoded| {
        let detection = decoded.report().detection();
        // Only UTF-16 and UTF-32 have a use for those bytes.
        detection.encoding().is_unicode()
            && detection.encoding() != Encoding::UTF_8
            && !warnings::is_weak(detection)
            && !decoded.text().trim_end_matches('\0').contains('\0')
    })
}
