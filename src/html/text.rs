//! A page's visible text, and the gate on it.

use std::io::{self, Read, Write};

use super::source::{for_each_chunk, input_type};
use crate::text::VisibleText;
use crate::{Assessment, EncodingReader, InputType, Options};

/// Writes the [visible text](crate::text()) of a page or a feed, as it streams, in constant memory.
///
/// # Errors
///
/// Those of `reader` and of `output`. The text before a reader's error is written.
///
/// ```
/// let page = b"<title>Caf\xE9</title><script>x()</script><p>Fish &amp; <b>chips</b>";
/// let mut text = Vec::new();
/// unbake::html::text(&mut unbake::EncodingReader::new(&page[..]), &mut text)?;
/// assert_eq!(text, "Café\nFish & chips\n".as_bytes());
/// # Ok::<(), std::io::Error>(())
/// ```
pub fn text<R: Read>(reader: &mut EncodingReader<R>, mut output: impl Write) -> io::Result<()> {
    let mut visible = VisibleText::new(input_type(reader)?);
    let read = for_each_chunk(reader, |chunk| output.write_all(visible.feed(chunk, false)));
    let written = output.write_all(visible.feed(&[], true));
    read.and(written)
}

/// [`check`](crate::check) for input that is known to be markup, even if it starts with no tag.
///
/// ```
/// use unbake::Verdict;
///
/// assert_eq!(unbake::html::check("<p>Grüße aus Köln").verdict(), Verdict::Clean);
/// assert_eq!(unbake::html::check("<div id=app></div><script>run()</script>").verdict(), Verdict::Empty);
/// ```
#[must_use]
pub fn check(page: impl AsRef<[u8]>) -> Assessment {
    Options::new().input_type(InputType::Html).check_page(page)
}
