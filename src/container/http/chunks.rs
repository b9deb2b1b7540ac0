//! The chunked transfer coding (RFC 9112, section 7.1).

use memchr::memmem;

use crate::container::ContainerError;
use crate::container::fields::split_line;
use crate::container::step::LayerStep;

/// With its extensions.
const LONGEST_SIZE_LINE: usize = 4096;
/// Chunks that add up this far are no accident, as the lines `1` and `2` of a list would be.
const CONVINCING: usize = 64;
/// The most that is held to see whether the first chunk ends where it says.
const LOOKAHEAD: usize = 64 << 10;

#[derive(Clone, Copy, Default)]
pub(super) enum Chunks {
    #[default]
    Size,
    Data(u64),
    LineEnd,
}

impl Chunks {
    /// It ends with the last chunk: what follows is trailers, and no part of the page.
    pub(super) fn step(&mut self, input: &[u8], last: bool, output: &mut Vec<u8>) -> LayerStep {
        let mut used = 0;
        loop {
            let rest = &input[used..];
            let (size, next) = match (*self, rest) {
                (_, []) | (Self::LineEnd, b"\r") => break,
                (Self::Size, [b'\r' | b'\n', ..]) => (1, Self::Size),
                (Self::Size, _) => match size_line(rest, last) {
                    SizeLine::Whole { size: 0, length } => return LayerStep::ended(used + length),
                    SizeLine::Whole { size, length } => (length, Self::Data(size)),
                    SizeLine::Undecided => break,
                    SizeLine::No => return damaged(used, "no size stands where one should"),
                },
                (Self::Data(left), _) => {
                    let size = left.min(rest.len() as u64);
                    output.extend_from_slice(&rest[..size as usize]);
                    (
                        size as usize,
                        if size == left { Self::LineEnd } else { Self::Data(left - size) },
                    )
                }
                (Self::LineEnd, [b'\r', b'\n', ..]) => (2, Self::Size),
                (Self::LineEnd, [b'\n', ..]) => (1, Self::Size),
                (Self::LineEnd, _) => return damaged(used, "one is not as long as it says"),
            };
            (used, *self) = (used + size, next);
        }
        match last {
            true => {
                let message = "the body is cut short before its last chunk";
                LayerStep::failed(used, ContainerError::cut_short(message))
            }
            false => LayerStep::going(used),
        }
    }
}

fn damaged(used: usize, cause: &str) -> LayerStep {
    LayerStep::failed(
        used,
        ContainerError::damaged(format!("the body's chunks are damaged: {cause}")),
    )
}

enum SizeLine {
    Whole { size: u64, length: usize },
    Undecided,
    No,
}

fn size_line(bytes: &[u8], last: bool) -> SizeLine {
    let within_limit = &bytes[..bytes.len().min(LONGEST_SIZE_LINE)];
    let whole = split_line(within_limit).map(|(line, _)| line);
    let line = whole.unwrap_or(within_limit);
    let (digits, rest) = line.split_at(line.iter().take_while(|b| b.is_ascii_hexdigit()).count());
    let size = str::from_utf8(digits).ok().and_then(|digits| u64::from_str_radix(digits, 16).ok());
    match (size, rest.trim_ascii_start(), whole) {
        (Some(size), [] | [b';', ..], Some(_)) => SizeLine::Whole { size, length: line.len() + 1 },
        (Some(0), [], None) if last => SizeLine::Whole { size: 0, length: line.len() },
        (Some(_), [] | [b';', ..], None) if line.len() < LONGEST_SIZE_LINE => SizeLine::Undecided,
        _ => SizeLine::No,
    }
}

/// Whether a body that was sent in chunks still has them, or `None` while more bytes could tell.
pub(super) fn are_present(body: &[u8], last: bool) -> Option<bool> {
    let leading = body.iter().take(CONVINCING).take_while(|byte| b"\r\n".contains(byte)).count();
    let body = &body[leading..];
    let mut position = 0;
    while position < CONVINCING {
        let rest = &body[position..];
        let (size, length) = match size_line(rest, false) {
            SizeLine::Whole { size, length } => (size, length),
            SizeLine::No if position == 0 && !rest.is_empty() => return Some(false),
            SizeLine::No if !rest.is_empty() => return shows_framing(body, last),
            SizeLine::No | SizeLine::Undecided => return last.then_some(position > 0),
        };
        let (line, data) = rest.split_at(length);
        if size == 0 && position > 0 {
            break;
        }
        let is_crlf = line.ends_with(b"\r\n");
        let within_reach = &data[..data.len().min(LOOKAHEAD)];
        match usize::try_from(size).ok().and_then(|size| within_reach.get(size..)) {
            Some([b'\r', b'\n', ..]) => position += length + size as usize + 2,
            Some([b'\n', ..]) if !is_crlf => position += length + size as usize + 1,
            None | Some(b"" | b"\r") if !last && data.len() < LOOKAHEAD => return None,
            // The chunk's end is out of sight. Text that starts with a number tends to have a bare
            // line feed after it, or another line like it.
            None | Some(b"" | b"\r") if !starts_size_line(data) => {
                let is_long = data.len() >= LOOKAHEAD;
                return Some(is_crlf || is_long || shows_framing(body, last) == Some(true));
            }
            _ => return shows_framing(body, last),
        }
        if size == 0 {
            break;
        }
    }
    Some(true)
}

/// Whether a body whose first sizes do not add up is damaged chunks, and not text about a number.
fn shows_framing(body: &[u8], last: bool) -> Option<bool> {
    let is_whole = last && body.len() < LOOKAHEAD;
    let (line, data) = split_line(&body[..body.len().min(LOOKAHEAD)])?;
    let is_crlf = line.ends_with(b"\r");
    if is_crlf && matches!(data.trim_ascii_start(), [b'<' | b'\x1F', ..]) {
        return Some(true);
    }
    if is_whole {
        return Some(data.ends_with(b"\n0\r\n\r\n") || data.ends_with(b"\n0\n\n"));
    }
    let has_another_size = || {
        let mut line_starts = memmem::find_iter(data, b"\r\n").map(|at| &data[at + 2..]);
        is_crlf && !starts_size_line(data) && line_starts.any(starts_size_line)
    };
    (body.len() >= LOOKAHEAD).then(has_another_size)
}

fn starts_size_line(bytes: &[u8]) -> bool {
    matches!(size_line(bytes, false), SizeLine::Whole { .. })
}
