//! Detection for a caller who wants the raw bytes back.

use std::io::{self, BufRead, BufReader, Chain, Cursor, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::read_buffer::ReadBuffer;
use super::reader::EncodingReader;
use crate::{Detection, Encoding, Options};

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
    /// Like [`sniff`], with these options.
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
        let mut detector = self.detector();
        let (mut held, mut chunk) = (Vec::new(), ReadBuffer::default());
        while !detector.is_final() && held.len() < self.window {
            let bytes =
                chunk.refill(&mut source.by_ref().take((self.window - held.len()) as u64))?;
            detector.feed(bytes, bytes.is_empty());
            held.extend_from_slice(bytes);
        }
        let detection = detector.detection();
        let bytes = Cursor::new(held).chain(source);
        let sole_encoding =
            (detection.is_final && !detection.is_mixed).then_some(detection.encoding);
        Ok((detection, Rewound { bytes, sole_encoding, options: self.clone() }))
    }
}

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
    bytes: Chain<Cursor<Vec<u8>>, Fused<R>>,
    /// The encoding, if it is final and no part so far is in another.
    sole_encoding: Option<Encoding>,
    options: Options,
}

impl<R: Read> Rewound<R> {
    /// Converts the bytes instead, under the options that sniffed them. Call it before reading any.
    pub fn into_utf8(self) -> EncodingReader<Self> {
        self.options.clone().reader(self)
    }

    /// Only decodes the bytes, by `encoding_rs_io`, for a caller who wants just the text that a
    /// browser would see. Call it before reading any.
    ///
    /// All of the input is read in the encoding that was found, by the Encoding Standard's decoder.
    /// Labels stay, undecodable bytes become U+FFFD, and there is no report.
    ///
    /// # Errors
    ///
    /// It gives itself back, for [`into_utf8`](Self::into_utf8), if the encoding is not
    /// [final](Detection::is_final) or not in that standard, or the input has shown itself
    /// [mixed](Detection::is_mixed).
    ///
    /// ```
    /// let (_, rewound) = unbake::sniff(&b"<meta charset=latin1>Gr\xFC\xDFe"[..])?;
    /// let text = std::io::read_to_string(rewound.into_plain_utf8().unwrap())?;
    /// assert_eq!(text, "<meta charset=latin1>Grüße");
    /// # Ok::<(), std::io::Error>(())
    /// ```
    pub fn into_plain_utf8(self) -> Result<impl BufRead, Box<Self>> {
        let Some(encoding) = self.sole_encoding.and_then(Encoding::as_standard) else {
            return Err(Box::new(self));
        };
        let mut decoder = DecodeReaderBytesBuilder::new();
        Ok(BufReader::new(decoder.encoding(Some(encoding)).bom_sniffing(false).build(self)))
    }
}

impl<R: Read> Read for Rewound<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.bytes.read(buffer)
    }
}
