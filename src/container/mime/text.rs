//! The text of a message: its subject, and its body once.

use super::decoder::Decoder;
use super::encoded_words::{Run, runs};
use super::part::Part;
use crate::Options;
use crate::chunk::find_ignoring_case;
use crate::container::ContainerError;

pub(super) fn write(
    message: &Part,
    decoder: &mut Decoder,
    output: &mut Vec<u8>,
) -> Result<(), ContainerError> {
    decoder.enter(message);
    let subject = subject(message, decoder)?;
    write_lines(subject.lines(), output);
    if message.is_encrypted() {
        let cause = || ContainerError::wrong_format("the message's body is encrypted or sealed");
        decoder.findings.fault.get_or_insert_with(cause);
    }
    for part in message.shown() {
        if let Some(forwarded) = part.parts().next() {
            write(forwarded, decoder, output)?;
            continue;
        }
        let bytes = decoder.findings.unwrap(part).bytes;
        let (text, _) = decoder.body(part, &bytes, Options::text)?;
        if part.says("format", "flowed") && !part.is_html() {
            write_lines(unwrap_lines(&text, part.says("delsp", "yes")).lines(), output);
            continue;
        }
        let has_title = part.is_html() && find_ignoring_case(&bytes, b"<title").is_some();
        let repeats_subject = has_title && text.lines().next() == Some(&subject);
        write_lines(text.lines().skip(repeats_subject.into()), output);
    }
    Ok(())
}

fn subject(message: &Part, decoder: &mut Decoder) -> Result<String, ContainerError> {
    let mut subject = String::new();
    for Run { source, encoded } in runs(message.head.get("subject").unwrap_or_default()) {
        subject += &match &encoded {
            Some((label, bytes)) => decoder.words(label, source, bytes)?,
            None => decoder.unlabelled(source)?,
        };
    }
    Ok(Vec::from_iter(subject.split_ascii_whitespace()).join(" "))
}

fn write_lines<'a>(lines: impl Iterator<Item = &'a str>, output: &mut Vec<u8>) {
    for line in lines {
        output.extend_from_slice(line.as_bytes());
        output.push(b'\n');
    }
}

/// Joins the lines that a writer wrapped (RFC 3676). Under `DelSp` it may have done so within a word.
fn unwrap_lines(text: &str, deletes_space: bool) -> String {
    let mut joined = String::with_capacity(text.len());
    // How deeply the line before is quoted, if it goes on.
    let mut open = None;
    for line in text.lines() {
        let unquoted = line.trim_start_matches('>');
        let depth = line.len() - unquoted.len();
        let words = unquoted.strip_prefix(' ').unwrap_or(unquoted);
        if open.is_some_and(|open| open != depth) {
            joined.push('\n');
        }
        joined += if open == Some(depth) || depth == 0 { words } else { line };
        open = (words.ends_with(' ') && words != "-- ").then_some(depth);
        match open {
            Some(_) => joined.truncate(joined.len() - usize::from(deletes_space)),
            None => joined.push('\n'),
        }
    }
    joined
}
