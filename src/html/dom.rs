//! html5ever's own tree, whose text nodes must be kept from overflowing.

use std::cell::Cell;
use std::io::{self, Read};

use html5ever::ParseOpts;
use html5ever::tree_builder::TreeBuilder;
use markup5ever_rcdom::{Handle, NodeData, RcDom};

use super::limits::SinkLimits;
use super::parse::{Depth, build};
use crate::EncodingReader;

/// A tendril panics when it must grow past this.
const LARGEST_TEXT_NODE: usize = 1 << 31;

/// Parses a page into an `RcDom`.
///
/// That tree is meant for tests and small tools: its list of parse errors has no bound, and
/// dropping the document empties any handles still held. For anything more, use
/// [`parse`](super::parse()).
///
/// # Errors
///
/// As for [`parse`](super::parse()), and for text that could take a node past 2 GiB.
///
/// ```
/// let mut reader = unbake::EncodingReader::new(&b"<!doctype html><p>Gr\xFC\xDFe"[..]);
/// let dom = unbake::html::parse_dom(&mut reader)?;
/// assert_eq!(dom.document.children.borrow().len(), 2);
/// # Ok::<(), std::io::Error>(())
/// ```
pub fn parse_dom<R: Read>(reader: &mut EncodingReader<R>) -> io::Result<RcDom> {
    parse_within(reader, LARGEST_TEXT_NODE)
}

fn parse_within<R: Read>(reader: &mut EncodingReader<R>, largest: usize) -> io::Result<RcDom> {
    let limits = DomLimits { depth: Depth::new(reader), largest, room: Cell::new(largest) };
    build(reader, RcDom::default(), ParseOpts::default(), limits)
}

struct DomLimits {
    depth: Depth,
    largest: usize,
    /// How much more text is safe, whichever node it goes to.
    room: Cell<usize>,
}

impl SinkLimits<TreeBuilder<Handle, RcDom>> for DomLimits {
    fn is_too_deep(&self, builder: &TreeBuilder<Handle, RcDom>) -> bool {
        self.depth.is_too_deep(builder)
    }

    fn has_room(&self, builder: &TreeBuilder<Handle, RcDom>, length: usize, run: usize) -> bool {
        /// With less than this share of a node left, the tree would be measured too often.
        const LEAST_SHARE: usize = 64;
        if let Some(left) = self.room.get().checked_sub(length) {
            self.room.set(left);
            return true;
        }
        // Text joins across ignored tags, so only the tree knows its nodes. Within a table, the
        // latest run has not reached the tree yet.
        let used = largest_text_node(&builder.sink).saturating_add(run);
        self.room.set(self.largest.saturating_sub(used));
        self.room.get() > self.largest / LEAST_SHARE
    }
}

fn largest_text_node(dom: &RcDom) -> usize {
    let (mut largest, mut nodes) = (0, vec![dom.document.clone()]);
    while let Some(node) = nodes.pop() {
        nodes.extend(node.children.borrow().iter().cloned());
        match &node.data {
            NodeData::Text { contents } => largest = largest.max(contents.borrow().len()),
            NodeData::Element { template_contents, .. } => {
                nodes.extend(template_contents.borrow().clone())
            }
            _ => {}
        }
    }
    largest
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Error, ErrorKind};

    const LARGEST: usize = 1000;

    fn parse(opening: &str, unit: &str) -> io::Result<RcDom> {
        let page = format!("{opening}{}", unit.repeat(LARGEST));
        parse_within(&mut EncodingReader::new(page.as_bytes()), LARGEST)
    }

    #[test]
    fn text_that_would_overflow_one_node_is_an_error() {
        for (opening, unit) in [
            ("<p>", "text"),
            ("<p>", "text</ignored>"),
            ("<template>", "text<html>"),
            ("<table>", "text\n"),
            ("<table>", "text<tr>"),
        ] {
            let error = parse(opening, unit).err().unwrap().downcast::<Error>().unwrap();
            assert_eq!(error.kind(), ErrorKind::Limit, "{opening}{unit}");
        }
    }

    #[test]
    fn as_much_text_in_many_nodes_is_not() {
        assert_eq!(largest_text_node(&parse("", "<p>text").unwrap()), 4);
    }
}
