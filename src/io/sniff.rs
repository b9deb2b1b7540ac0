//! Detection for a caller who wants the raw bytes back.

use std::fmt;
use std::io::{self, BufRead, BufReader, Chain, Cursor, Read};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use super::read_buffer::{ReadBuffer, read_buffered};
use super::reader::EncodingReader;
use crate::chunk::leading_boms;
use crate::options::Edits;
use crate::{DeclarationMode, Detection, Encoding, Options};

/// Finds the encoding of `source` with the default [`Options`], and gives its bytes back.
///
/// It reads until the encoding is [final](Detection::is_final), the source ends, or it holds one
/// [window](Options::window).
///
/// # Errors
///
/// Any error of the source but `Interrupted`. The source is gone then, so for one that can give
/// `WouldBlock`, use an [`EncodingReader`].
///
/// ```
/// use std::io::Read;
///
/// let (detection, rewound) = unbake::sniff(&b"<p>Gr\xFC\xDFe"[..])?;
/// assert_eq!(detection.encoding().name(), "windows-1252");
///
/// let mut text = String::new();
/// rewound.into_utf8().read_to_string(&mut text)?;
/// assert_eq!(text, "<p>Grüße");
/// # Ok::<(), std::io::Error>(())
/// ```
pub fn sniff<R: Read>(source: R) -> io::Result<(Detection, Rewound<R>)> {
    Options::new().sniff(source)
}

impl Options {
    /// Like [`sniff`], with these options for the decision. Of those that edit the output, only
    /// [`declaration`](Self::declaration) and [`recode_anyway`](Self::recode_anyway) apply.
    ///
    /// # Errors
    ///
    /// As for [`sniff`].
    ///
    /// ```
    /// let options = unbake::Options::new().content_type("text/html; charset=koi8-r");
    /// let (detection, _rewound) = options.sniff(&b"<p>\xCD\xC9\xD2"[..])?;
    /// assert_eq!(detection.source(), unbake::Source::Header);
    /// # Ok::<(), std::io::Error>(())
    /// ```
    pub fn sniff<R: Read>(&self, source: R) -> io::Result<(Detection, Rewound<R>)> {
        let mut source = Fused { source, ended: false };
        let Edits { declaration, recode_anyway, .. } = self.edits;
        let edits = Edits { declaration, recode_anyway, ..Edits::default() };
        let options = Options { edits, ..self.clone() };
        let mut detector = options.detector();
        let (mut held, mut chunk) = (Vec::new(), ReadBuffer::default());
        while !detector.is_final() && held.len() < self.window {
            let bytes =
                chunk.refill(&mut source.by_ref().take((self.window - held.len()) as u64))?;
            detector.feed(bytes, bytes.is_empty());
            held.extend_from_slice(bytes);
        }
        let detection = detector.detection();
        let bytes = Cursor::new(held).chain(source);
        let is_settled =
            detection.is_final && !detector.reads_spans() && declaration == DeclarationMode::Keep;
        let rewound = Rewound { bytes, settled: is_settled.then_some(detection.encoding), options };
        Ok((detection, rewound))
    }
}

type Bytes<R> = Chain<Cursor<Vec<u8>>, Fused<R>>;

/// A source that is not read again after its end, where a terminal would wait for more.
#[derive(Debug)]
struct Fused<R> {
    source: R,
    ended: bool,
}

impl<R: Read> Read for Fused<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.ended || buffer.is_empty() {
            return Ok(0);
        }
        let count = self.source.read(buffer)?;
        self.ended = count == 0;
        Ok(count)
    }
}

/// The raw bytes of a [sniffed](sniff) source, from byte 0.
#[derive(Debug)]
pub struct Rewound<R> {
    bytes: Bytes<R>,
    settled: Option<Encoding>,
    options: Options,
}

impl<R: Read> Rewound<R> {
    /// Decodes the bytes instead. Call it before reading any.
    ///
    /// The text is always what an [`EncodingReader`] gives. `encoding_rs_io` does the work where
    /// labels are [kept](DeclarationMode::Keep) and one encoding is certain for all of the input, as a
    /// forced one is.
    pub fn into_utf8(self) -> Utf8Reader<R> {
        // It knows only the Encoding Standard's stricter reading of ISO-2022-JP.
        let settled = self.settled.filter(|&encoding| encoding != Encoding::ISO_2022_JP);
        Utf8Reader(match settled.and_then(Encoding::as_standard) {
            Some(encoding) => {
                let decoder = DecodeReaderBytesBuilder::new()
                    .encoding(Some(encoding))
                    .bom_sniffing(false)
                    .build(self.bytes);
                // It loses bytes if its own buffer is under six.
                Route::Settled { text: Box::new(BufReader::new(decoder)), at_start: true }
            }
            None => Route::Open(Box::new(self.options.reader(self.bytes))),
        })
    }
}

impl<R: Read> Read for Rewound<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.bytes.read(buffer)
    }
}

/// The text of a [`Rewound`] source: UTF-8, with U+FFFD for undecodable bytes and no leading BOM.
pub struct Utf8Reader<R>(Route<R>);

enum Route<R> {
    Settled { text: Box<BufReader<DecodeReaderBytes<Bytes<R>, Vec<u8>>>>, at_start: bool },
    Open(Box<EncodingReader<Bytes<R>>>),
}

impl<R: Read> BufRead for Utf8Reader<R> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        match &mut self.0 {
            Route::Open(reader) => reader.fill_buf(),
            Route::Settled { text, at_start } => loop {
                let boms = match text.fill_buf() {
                    Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                    Err(error) => return Err(error),
                    Ok(bytes) if *at_start => leading_boms(bytes),
                    Ok(_) => 0,
                };
                text.consume(boms);
                if boms == 0 {
                    *at_start = false;
                    return Ok(text.buffer());
                }
            },
        }
    }

    fn consume(&mut self, amount: usize) {
        match &mut self.0 {
            Route::Open(reader) => reader.consume(amount),
            Route::Settled { text, .. } => text.consume(amount),
        }
    }
}

impl<R: Read> Read for Utf8Reader<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        read_buffered(self, buffer)
    }
}

impl<R> fmt::Debug for Utf8Reader<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Utf8Reader").finish_non_exhaustive()
    }
}
