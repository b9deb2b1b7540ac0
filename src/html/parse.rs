//! html5ever's tree builder on a reader.

use std::cell::Cell;
use std::io::{self, Read};
use std::marker::PhantomData;

use html5ever::ParseOpts;
use html5ever::tree_builder::{Tracer, TreeBuilder, TreeSink};

use super::limits::{SinkLimits, drive};
use crate::EncodingReader;

/// Parses a page into any `TreeSink`, such as scraper's or dom_query's.
///
/// dom_query wants `scripting_enabled: false` in `options`. `discard_bom` is ignored, since the
/// reader has dealt with BOMs. How much text one node can hold is the sink's own affair: one that
/// keeps it in a tendril, as scraper's does, panics past 2 GiB.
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
    let depth = Depth::new(reader);
    build(reader, sink, options, depth)
}

pub(super) fn build<R: Read, Sink: TreeSink>(
    reader: &mut EncodingReader<R>,
    sink: Sink,
    options: ParseOpts,
    limits: impl SinkLimits<TreeBuilder<Sink::Handle, Sink>>,
) -> io::Result<Sink::Output> {
    let builder = TreeBuilder::new(sink, options.tree_builder);
    Ok(drive(reader, builder, options.tokenizer, limits)?.sink.finish())
}

/// Holds a tree builder to `max_depth`.
pub(super) struct Depth {
    limit: usize,
    tags_to_next_count: Cell<usize>,
}

impl Depth {
    pub(super) fn new<R>(reader: &EncodingReader<R>) -> Self {
        Self { limit: reader.machine().options().limits.depth, tags_to_next_count: Cell::new(0) }
    }
}

impl<Sink: TreeSink> SinkLimits<TreeBuilder<Sink::Handle, Sink>> for Depth {
    fn is_too_deep(&self, builder: &TreeBuilder<Sink::Handle, Sink>) -> bool {
        if let Some(left) = self.tags_to_next_count.get().checked_sub(1) {
            self.tags_to_next_count.set(left);
            return false;
        }
        let depth = depth(builder);
        // Counting is slow, and a tag opens at most four elements: `td` implies three.
        self.tags_to_next_count.set(self.limit.saturating_sub(depth) / 4);
        depth > self.limit
    }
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
