//! Repairs each line of the standard input by itself, as one would the cells of a table, and prints
//! the gate's verdict on the result before it.

use std::io::{self, BufWriter, Write};

fn main() -> io::Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    for line in io::stdin().lines() {
        let line = line?;
        let mended = unbake::repair(&line);
        writeln!(out, "{}\t{}", unbake::check(mended.text()).verdict(), mended.text())?;
    }
    out.flush()
}
