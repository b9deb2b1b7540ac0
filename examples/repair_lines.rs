//! Repairs each line of the standard input by itself, as one would the cells of a table, and prints
//! the gate's verdict on the result before it. With `-z`, texts end in NUL and may have many lines.

use std::io::{self, BufRead, BufWriter, Write};

fn main() -> io::Result<()> {
    let end = if std::env::args().any(|argument| argument == "-z") { '\0' } else { '\n' };
    let mut out = BufWriter::new(io::stdout().lock());
    for text in io::stdin().lock().split(end as u8) {
        let text = String::from_utf8(text?).map_err(io::Error::other)?;
        let mended = unbake::repair(&text);
        write!(out, "{}\t{}{end}", unbake::check(mended.text()).verdict(), mended.text())?;
    }
    out.flush()
}
