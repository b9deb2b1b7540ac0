//! html5ever's tree builder on a reader.

use std::cell::Cell;
use std::io::{self, Read};
use std::marker::PhantomData;

use html5ever::ParseOpts;
use html5ever::tree_builder::{Tracer, TreeBuilder, TreeSink};

use super::limits::drive;
use crate::EncodingReader;

/// Parses a page into any `TreeSink`, such as scraper's or dom_query's.
///
/// dom_query wants `scripting_enabled: false` in `options`. `discard_bom` is ignored, since the
/// reader has dealt with BOMs.
///
/// # Errors
///
/// Those of `reader`, and an [`Error`](crate::Error) inside [`io::ErrorKind::InvalidData`] for a
/// page past [`max_depth`](crate::Options::max_depth),
/// [`max_attributes`](crate::Options::max_attributes) or
/// [`max_token_size`](crate::Options::max_token_size).
///
/// ```
/// use scraper::{Html, HtmlTreeSink};
///
/// let mut reader = unbake::EncodingReader::new(&b"<p>Gr\xFC\xDFe"[..]);
/// let sink = HtmlTreeSink::new(Html::new_document());
/// let page = unbake::html::parse(&mut reader, sink, Default::default())?;
/// assert_eq!(page.root_element().text().collect::<String>(), "Grüße");
/// # Ok::<(), std::io::Error>(())
/// ```
pub fn parse<R: Read, Sink: TreeSink>(
    reader: &mut EncodingReader<R>,
    sink: Sink,
    options: ParseOpts,
) -> io::Result<Sink::Output> {
    let limit = reader.machine().options().limits.depth;
    let tags_to_next_count = Cell::new(0_usize);
    let too_deep = |builder: &TreeBuilder<Sink::Handle, Sink>| {
        if let Some(left) = tags_to_next_count.get().checked_sub(1) {
            tags_to_next_count.set(left);
            return false;
        }
        let depth = depth(builder);
        // Counting is slow, and a tag opens at most four elements: `td` implies three.
        tags_to_next_count.set(limit.saturating_sub(depth) / 4);
        depth > limit
    };
    Ok(drive(reader, TreeBuilder::new(sink, options.tree_builder), options.tokenizer, too_deep)?
        .sink
        .finish())
}

/// Parses a page into an `RcDom`.
///
/// That tree is meant for tests and small tools: its list of parse errors has no bound, and
/// dropping the document empties any handles still held. For anything more, use [`parse`].
///
/// # Errors
///
/// As for [`parse`].
///
/// ```
/// let mut reader = unbake::EncodingReader::new(&b"<!doctype html><p>Gr\xFC\xDFe"[..]);
/// let dom = unbake::html::parse_dom(&mut reader)?;
/// assert_eq!(dom.document.children.borrow().len(), 2);
/// # Ok::<(), std::io::Error>(())
/// ```
#[cfg(feature = "rcdom")]
pub fn parse_dom<R: Read>(reader: &mut EncodingReader<R>) -> io::Result<markup5ever_rcdom::RcDom> {
    parse(reader, markup5ever_rcdom::RcDom::default(), ParseOpts::default())
}

/// The length of the builder's lists of open and formatting elements.
fn depth<Sink: TreeSink>(builder: &TreeBuilder<Sink::Handle, Sink>) -> usize {
    struct Count<Handle>(Cell<usize>, PhantomData<Handle>);

    impl<Handle> Tracer for Count<Handle> {
        type Handle = Handle;

        fn trace_handle(&self, _: &Handle) {
            self.0.update(|count| count + 1);
        }
    }

    let count = Count(Cell::new(0), PhantomData);
    builder.trace_handles(&count);
    // The document and the head are traced too.
    count.0.get().saturating_sub(2)
}
