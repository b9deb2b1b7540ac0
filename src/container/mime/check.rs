//! What the gate is shown of a message. Nothing is decoded, since it judges what is there.

use super::decoder::Decoder;
use super::encoded_words::runs;
use super::head::lines;
use super::part::Part;

/// Writes the subject and the body, and then each line anywhere in `source` that is not UTF-8.
pub(super) fn write(message: &Part, source: &[u8], decoder: &mut Decoder, output: &mut Vec<u8>) {
    for run in runs(message.head.get("subject").unwrap_or_default()) {
        output.extend_from_slice(run.encoded.as_ref().map_or(run.source, |(_, bytes)| bytes));
    }
    output.push(b'\n');
    for part in message.shown() {
        match part.parts().next() {
            Some(forwarded) => write(forwarded, &[], decoder, output),
            None => output.extend(part.visible_bytes(&decoder.findings.unwrap(part).bytes)),
        }
        output.push(b'\n');
    }
    output.extend(lines(source).filter(|line| str::from_utf8(line).is_err()).flatten());
}
