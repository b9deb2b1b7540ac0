//! Tells compression, archives and formats that are not text by their first bytes.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Format {
    Gzip,
    Zstd,
    /// Named with its article, as in "a WARC archive".
    Archive(&'static str),
    /// Named with its article, as in "a PNG image".
    Binary(&'static str),
    Text,
}

/// Patterns for [`fits`]. One made of letters is followed far enough to tell it from a sentence.
const SIGNATURES: &[(Format, &[&[u8]])] = {
    use Format::{Archive, Binary, Gzip, Zstd};
    &[
        (Gzip, &[b"\x1F\x8B"]),
        (Zstd, &[b"\x28\xB5\x2F\xFD"]),
        // The last is the frame in which a `.warc.zst` keeps its dictionary.
        (Archive("a WARC archive"), &[b"WARC/#.#$", b"WARC/#.##$", b"\x5D\x2A\x4D\x18"]),
        (Archive("an ARC archive"), &[b"filedesc://"]),
        (
            Binary("a PDF document"),
            &[b"%PDF-#.#$", b"%PDF-#.#^", b"%PDF-#.#%", b"%PDF-#.# $", b"%PDF-#.# %"],
        ),
        (Binary("a PNG image"), &[b"\x89PNG\r\n\x1A\n"]),
        (Binary("a JPEG image"), &[b"\xFF\xD8\xFF"]),
        (Binary("a GIF image"), &[b"GIF8#a?^", b"GIF8#a??????\0"]),
        (Binary("a WebP image"), &[b"RIFF????WEBP"]),
        (Binary("a BMP image"), &[b"BM????\0\0\0\0"]),
        (Binary("a TIFF image"), &[b"II*\0", b"MM\0*"]),
        (Binary("an ICO image"), &[b"\0\0\x01\0"]),
        (Binary("a zip archive"), &[b"PK\x03\x04", b"PK\x05\x06", b"PK\x07\x08"]),
        (Binary("a 7z archive"), &[b"7z\xBC\xAF\x27\x1C"]),
        (Binary("a RAR archive"), &[b"Rar!\x1A\x07"]),
        (Binary("xz data"), &[b"\xFD7zXZ\0"]),
        (Binary("bzip2 data"), &[b"BZh#1AY&SY"]),
        (Binary("LZ4 data"), &[b"\x04\x22\x4D\x18"]),
        (Binary("an Office document"), &[b"\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1"]),
        (Binary("an AppleDouble file"), &[b"\0\x05\x16\x07"]),
        (Binary("an AppleSingle file"), &[b"\0\x05\x16\0"]),
        (Binary("an SQLite database"), &[b"SQLite format 3\0"]),
        (Binary("a WOFF font"), &[b"wOFF\0", b"wOFFOTTO", b"wOF2\0", b"wOF2OTTO"]),
        (Binary("an OpenType font"), &[b"OTTO\0", b"\0\x01\0\0\0"]),
        (Binary("MP3 audio"), &[b"ID3^\0"]),
        (Binary("WAV audio"), &[b"RIFF????WAVE"]),
        (Binary("Ogg media"), &[b"OggS\0"]),
        (Binary("MP4 media"), &[b"\0\0\0?ftyp"]),
        (Binary("WebM media"), &[b"\x1A\x45\xDF\xA3"]),
        (Binary("a Flash movie"), &[b"FWS????\0", b"CWS????\0"]),
        (Binary("an ELF program"), &[b"\x7FELF"]),
        (Binary("a Windows program"), &[b"MZ\x90\0"]),
        (Binary("a WebAssembly module"), &[b"\0asm"]),
    ]
};

/// The format of an input that starts with `start`, or `None` while later bytes could change it.
pub(super) fn identify(start: &[u8]) -> Option<Format> {
    let mut is_undecided = false;
    for (format, patterns) in SIGNATURES {
        for pattern in patterns.iter().filter(|pattern| fits(pattern, start)) {
            if start.len() >= pattern.len() {
                return Some(*format);
            }
            is_undecided = true;
        }
    }
    match is_tar(start)? {
        true => Some(Format::Binary("a tar archive")),
        false => (!is_undecided).then_some(Format::Text),
    }
}

/// A tar file starts with a member's name, and only the checksum of that block of 512 bytes marks
/// all its kinds (POSIX, `pax`, "ustar Interchange Format").
/// Text is told sooner, by its first tag or line end, so that a filter need not wait.
fn is_tar(start: &[u8]) -> Option<bool> {
    let field = |from: usize, to: usize| &start[from.min(start.len())..to.min(start.len())];
    let (name, mode) = (field(0, 100), field(100, 108));
    let may_be = !matches!(name, [0, ..])
        && name.iter().take_while(|&&byte| byte != 0).all(|&byte| byte >= b' ' && byte != b'<')
        && name.iter().skip_while(|&&byte| byte != 0).all(|&byte| byte == 0)
        && mode.iter().all(|byte| matches!(byte, b'0'..=b'7' | b' ' | 0));
    if !may_be {
        return Some(false);
    }
    let block = start.get(..512)?;
    let stated = str::from_utf8(&block[148..156]).unwrap_or_default().trim_matches([' ', '\0']);
    let summed = block[..148].iter().chain(&[b' '; 8]).chain(&block[156..]);
    Some(u32::from_str_radix(stated, 8) == Ok(summed.map(|&byte| u32::from(byte)).sum()))
}

/// Whether `start` agrees with `pattern` as far as both go. In a pattern `?` is any byte, `#` a
/// digit, `_` any other byte, `$` a line end and `^` a control byte that text does not hold.
pub(super) fn fits(pattern: &[u8], start: &[u8]) -> bool {
    pattern.iter().zip(start).all(|(&wanted, &byte)| match wanted {
        b'?' => true,
        b'#' => byte.is_ascii_digit(),
        b'_' => !byte.is_ascii_digit(),
        b'$' => matches!(byte, b'\r' | b'\n'),
        b'^' => is_binary_byte(byte),
        _ => byte == wanted,
    })
}

/// The "binary data byte" of the MIME Sniffing Standard.
pub(super) fn is_binary_byte(byte: u8) -> bool {
    matches!(byte, 0x00..=0x08 | 0x0B | 0x0E..=0x1A | 0x1C..=0x1F)
}

/// How many bytes `looks_compressed` wants to see.
pub(super) const COMPRESSION_SAMPLE: usize = 256;

/// Brotli and deflate have no signature, but about one byte in ten of them is a control byte. In
/// UTF-16 as many can be, but they are the same few again and again.
pub(super) fn looks_compressed(start: &[u8]) -> bool {
    let sample = &start[..start.len().min(COMPRESSION_SAMPLE)];
    let controls = sample.iter().filter(|&&byte| byte != 0 && is_binary_byte(byte));
    let kinds = controls.fold(0_u32, |seen, byte| seen | 1 << byte).count_ones() as usize;
    !has_utf16_bom(sample) && kinds * 32 > sample.len()
}

pub(super) fn has_utf16_bom(start: &[u8]) -> bool {
    start.starts_with(b"\xFF\xFE") || start.starts_with(b"\xFE\xFF")
}
