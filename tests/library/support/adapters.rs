//! One way to run an input through each adapter.

use std::io::{self, BufRead, ErrorKind, Read};

use bytes::Bytes;
use unbake::{Error, Options, Report, Transcoder};

use super::Scripted;

#[derive(Debug)]
pub struct Outcome {
    pub text: String,
    pub report: Report,
    pub error: Option<Error>,
}

/// Adds to `text` all that the transcoder can give now.
pub fn drain(transcoder: &mut Transcoder, text: &mut String) -> Result<(), Error> {
    while let Some(chunk) = transcoder.pull()? {
        assert!(!chunk.is_empty());
        text.push_str(str::from_utf8(&chunk).expect("whole characters"));
    }
    Ok(())
}

/// What the next bytes release.
pub fn released(transcoder: &mut Transcoder, bytes: impl AsRef<[u8]>) -> String {
    let mut text = String::new();
    transcoder.push(Bytes::copy_from_slice(bytes.as_ref()));
    drain(transcoder, &mut text).unwrap();
    text
}

pub fn by_transcoder<'a>(options: &Options, chunks: impl IntoIterator<Item = &'a [u8]>) -> Outcome {
    let (mut transcoder, mut text) = (options.transcoder(), String::new());
    let pushed = chunks.into_iter().try_for_each(|chunk| {
        transcoder.push(Bytes::copy_from_slice(chunk));
        drain(&mut transcoder, &mut text)
    });
    transcoder.finish();
    let error = pushed.and_then(|()| drain(&mut transcoder, &mut text)).err();
    Outcome { text, report: transcoder.report(), error }
}

/// Reads to the end or to an error, `size` bytes at a time, and goes on after `WouldBlock`.
pub fn read_all(mut reader: impl Read, size: usize) -> (Vec<u8>, Option<Error>) {
    let (mut bytes, mut buffer) = (Vec::new(), vec![0; size]);
    loop {
        match reader.read(&mut buffer) {
            Ok(0) => return (bytes, None),
            Ok(count) => bytes.extend_from_slice(&buffer[..count]),
            Err(error) if error.kind() == ErrorKind::WouldBlock => {}
            Err(error) => return (bytes, Some(inner_error(error))),
        }
    }
}

pub fn by_read(options: &Options, source: Scripted<'_>, size: usize) -> Outcome {
    let mut reader = options.reader(source);
    let (bytes, error) = read_all(&mut reader, size);
    Outcome { text: String::from_utf8(bytes).unwrap(), report: reader.report(), error }
}

pub fn by_buf_read(options: &Options, source: Scripted<'_>) -> Outcome {
    let (mut reader, mut text) = (options.reader(source), String::new());
    let error = loop {
        let length = match reader.fill_buf() {
            Ok([]) => break None,
            Ok(chunk) => {
                text.push_str(str::from_utf8(chunk).expect("whole characters"));
                chunk.len()
            }
            Err(error) => break Some(inner_error(error)),
        };
        reader.consume(length);
    };
    Outcome { text, report: reader.report(), error }
}

#[cfg(feature = "stream")]
pub fn by_stream(options: &Options, chunks: &[&[u8]]) -> Outcome {
    use futures_util::{FutureExt, StreamExt, stream};

    let items = chunks.iter().map(|chunk| Ok::<_, io::Error>(Bytes::copy_from_slice(chunk)));
    let (mut stream, mut text, mut error) =
        (options.stream(stream::iter(items)), String::new(), None);
    while let Some(item) = stream.next().now_or_never().expect("the source is always ready") {
        match item {
            Ok(chunk) => text.push_str(str::from_utf8(&chunk).expect("whole characters")),
            Err(failure) => error = Some(inner_error(failure)),
        }
    }
    Outcome { text, report: stream.report(), error }
}

/// The visible text.
pub fn text_of(options: &Options, source: impl Read) -> String {
    let mut text = Vec::new();
    unbake::html::text(&mut options.reader(source), &mut text).unwrap();
    String::from_utf8(text).unwrap()
}

#[track_caller]
pub fn inner_error(error: io::Error) -> Error {
    assert_eq!(error.kind(), ErrorKind::InvalidData, "{error}");
    error.downcast().unwrap()
}
