//! Tells gzip, and formats that are not text, by their first bytes.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Gzip,
    /// Named with its article, as in "a PNG image".
    Refused(&'static str),
    Text,
}

/// In a pattern `?` is any byte, `#` a digit, `$` a line end and `^` a control byte that text does
/// not hold. A signature made of letters is followed far enough to tell it from a sentence.
const SIGNATURES: &[(Format, &[&[u8]])] = {
    use Format::{Gzip, Refused};
    &[
        (Gzip, &[b"\x1F\x8B"]),
        (Refused("a WARC archive"), &[b"WARC/#.#$", b"WARC/#.##$"]),
        (
            Refused("a PDF document"),
            &[b"%PDF-#.#$", b"%PDF-#.#^", b"%PDF-#.#%", b"%PDF-#.# $", b"%PDF-#.# %"],
        ),
        (Refused("a PNG image"), &[b"\x89PNG\r\n\x1A\n"]),
        (Refused("a JPEG image"), &[b"\xFF\xD8\xFF"]),
        (Refused("a GIF image"), &[b"GIF8#a?^", b"GIF8#a??????\0"]),
        (Refused("a WebP image"), &[b"RIFF????WEBP"]),
        (Refused("a BMP image"), &[b"BM????\0\0\0\0"]),
        (Refused("a TIFF image"), &[b"II*\0", b"MM\0*"]),
        (Refused("an ICO image"), &[b"\0\0\x01\0"]),
        (Refused("a zip archive"), &[b"PK\x03\x04", b"PK\x05\x06", b"PK\x07\x08"]),
        (Refused("a 7z archive"), &[b"7z\xBC\xAF\x27\x1C"]),
        (Refused("a RAR archive"), &[b"Rar!\x1A\x07"]),
        (Refused("zstd data"), &[b"\x28\xB5\x2F\xFD"]),
        (Refused("xz data"), &[b"\xFD7zXZ\0"]),
        (Refused("bzip2 data"), &[b"BZh#1AY&SY"]),
        (Refused("LZ4 data"), &[b"\x04\x22\x4D\x18"]),
        (Refused("an Office document"), &[b"\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1"]),
        (Refused("an SQLite database"), &[b"SQLite format 3\0"]),
        (Refused("a WOFF font"), &[b"wOFF\0", b"wOFFOTTO", b"wOF2\0", b"wOF2OTTO"]),
        (Refused("an OpenType font"), &[b"OTTO\0", b"\0\x01\0\0\0"]),
        (Refused("MP3 audio"), &[b"ID3^\0"]),
        (Refused("WAV audio"), &[b"RIFF????WAVE"]),
        (Refused("Ogg media"), &[b"OggS\0"]),
        (Refused("MP4 media"), &[b"\0\0\0?ftyp"]),
        (Refused("WebM media"), &[b"\x1A\x45\xDF\xA3"]),
        (Refused("a Flash movie"), &[b"FWS????\0", b"CWS????\0"]),
        (Refused("an ELF program"), &[b"\x7FELF"]),
        (Refused("a Windows program"), &[b"MZ\x90\0"]),
        (Refused("a WebAssembly module"), &[b"\0asm"]),
    ]
};

/// The format of an input that starts with `start`, or `None` while later bytes could change it.
pub fn identify(start: &[u8]) -> Option<Format> {
    let mut answer = Some(Format::Text);
    for (format, patterns) in SIGNATURES {
        for pattern in patterns.iter().filter(|pattern| fits(pattern, start)) {
            if start.len() >= pattern.len() {
                return Some(*format);
            }
            answer = None;
        }
    }
    answer
}

fn fits(pattern: &[u8], start: &[u8]) -> bool {
    pattern.iter().zip(start).all(|(&wanted, &byte)| match wanted {
        b'?' => true,
        b'#' => byte.is_ascii_digit(),
        b'$' => matches!(byte, b'\r' | b'\n'),
        b'^' => is_binary(byte),
        _ => byte == wanted,
    })
}

/// The "binary data byte" of the MIME Sniffing Standard.
fn is_binary(byte: u8) -> bool {
    matches!(byte, 0x00..=0x08 | 0x0B | 0x0E..=0x1A | 0x1C..=0x1F)
}

/// How many bytes `looks_compressed` wants to see.
pub const COMPRESSION_SAMPLE: usize = 256;

/// Brotli and deflate have no signature, but about one byte in ten of them is a control byte.
pub fn looks_compressed(start: &[u8]) -> bool {
    let sample = &start[..start.len().min(COMPRESSION_SAMPLE)];
    let controls = sample.iter().filter(|&&byte| byte != 0 && is_binary(byte)).count();
    let is_utf16 = sample.starts_with(b"\xFF\xFE") || sample.starts_with(b"\xFE\xFF");
    !is_utf16 && controls * 32 > sample.len()
}
