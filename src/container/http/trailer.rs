//! Trailer fields (RFC 9110, section 6.5) as curl prints them: straight after the body, with nothing
//! in between.

use crate::container::step::LayerStep;

/// The end of the body that is held back, since it may turn out to be trailers.
const HELD: usize = 8 << 10;

/// Takes the fields that a head announced off the end of its body.
pub(super) struct Trailers(pub(super) Vec<String>);

impl Trailers {
    pub(super) fn step(&self, input: &[u8], last: bool, output: &mut Vec<u8>) -> LayerStep {
        let (body, mut tail) = input.split_at(input.len().saturating_sub(HELD));
        output.extend_from_slice(body);
        if !last {
            return LayerStep::going(body.len());
        }
        // Each is taken once, so that a body that ends in the like of one loses no more.
        let mut names = Vec::from_iter(self.0.iter().map(|name| format!("{name}:")));
        while let Some((index, start)) = last_field(tail, &names) {
            names.swap_remove(index);
            tail = &tail[..start];
        }
        output.extend_from_slice(tail);
        LayerStep::ended(input.len())
    }
}

/// Which of `names` the last line holds, and where. The body need not have ended its own line.
fn last_field(tail: &[u8], names: &[String]) -> Option<(usize, usize)> {
    let text = tail.strip_suffix(b"\r\n")?;
    let line_start = memchr::memrchr(b'\n', text).map_or(0, |at| at + 1);
    let line = text[line_start..].to_ascii_lowercase();
    let found = names.iter().enumerate().filter_map(|(index, name)| {
        Some((index, line_start + memchr::memmem::rfind(&line, name.as_bytes())?))
    });
    found.min_by_key(|&(_, start)| start)
}
