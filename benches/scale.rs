//! The command's time and peak memory on huge and hostile input, at full size and at a tenth of it.
//! Linear time shows as a ratio of 10 or less. It needs GNU time. An argument picks cases by name.

use std::io::{self, Write};
use std::process::{Command, Stdio};
use std::time::Instant;
use std::{env, fs};

const MB: usize = 1_000_000;
const FILES: usize = 100_000;

/// An input that opens with `start`, repeats `unit` up to `size`, and closes with `end`.
struct Case {
    name: &'static str,
    size: usize,
    start: &'static [u8],
    unit: Vec<u8>,
    end: Vec<u8>,
    commands: &'static [&'static str],
}

fn cases() -> Vec<Case> {
    const FILTER: &[&str] = &[""];
    const ALL: &[&str] = &["", "detect --json", "text", "--check", "--repair"];
    const READERS: &[&str] = &["text", "check"];
    let encode =
        |encoding: &'static encoding_rs::Encoding, text: &str| encoding.encode(text).0.into_owned();
    let sentence = "<p>年末年始は次のとおり営業いたします。ご来店をお待ちしております。</p>\n";
    let japanese = encode(encoding_rs::SHIFT_JIS, sentence);
    let attributes: String = (0..1000).map(|number| format!(" a{number:03}=1")).collect();
    const MENDERS: &[&str] = &["--repair", "check"];
    let misread =
        |text: String, _| encoding_rs::WINDOWS_1252.decode(text.as_bytes()).0.into_owned();
    let garbled_thrice = (0..3).fold(sentence.to_owned(), misread);
    let patchwork =
        [sentence.as_bytes(), &japanese, &encode(encoding_rs::EUC_JP, sentence)].concat();
    let mut rng = fastrand::Rng::with_seed(0);
    let accents: String =
        (0..20_000).map(|_| if rng.u8(..6) == 0 { ' ' } else { rng.char('¡'..='ÿ') }).collect();
    let case = |name, size, start, unit: &[u8], end: &[u8], commands| Case {
        name,
        size,
        start,
        unit: unit.into(),
        end: end.into(),
        commands,
    };
    vec![
        case("undeclared Shift_JIS", 1000 * MB, b"", &japanese, b"", FILTER),
        case("ten gigabytes", 10_000 * MB, b"", &japanese, b"", FILTER),
        case("Japanese after ASCII", 50 * MB, b"", b"<p>plain text</p>\n", &japanese, FILTER),
        case("one comment", 200 * MB, b"<!--", b"a -- b > c ", b"-->", ALL),
        case("one attribute", 200 * MB, b"<a title=\"", b"a > b ", b"\">", ALL),
        case("one script", 200 * MB, b"<script>", b"if (a < b) c--; </scr ", b"</script>", ALL),
        case("brackets alone", 200 * MB, b"", b"<", b"", ALL),
        case("metas alone", 200 * MB, b"", b"<meta charset=l1>", b"", ALL),
        case("invalid bytes", 200 * MB, b"<meta charset=utf-8>", b"\x81\xFF", b"", ALL),
        case("invalid UTF-8", 200 * MB, b"\xEF\xBB\xBF", b"\xFF", b"", ALL),
        case("ISO-2022-JP escapes", 200 * MB, b"", b"\x1B$B\x1B(B", b"", ALL),
        case("repair: sound text", 200 * MB, b"", sentence.as_bytes(), b"", &["", "--repair"]),
        case("repair: three layers", 200 * MB, b"", garbled_thrice.as_bytes(), b"", MENDERS),
        case("patchwork", 200 * MB, b"", &patchwork, b"", &["", "--repair"]),
        case("repair: random accents", 20 * MB, b"", accents.as_bytes(), b"", MENDERS),
        case("nested divs", 100_000 * 5, b"", b"<div>", b"text", READERS),
        case("attributes", 100 * attributes.len(), b"<a", attributes.as_bytes(), b">text", READERS),
        case(
            "data URL",
            30 * MB,
            b"<img src=\"data:image/png;base64,",
            b"iVBORw0K",
            b"\">text",
            READERS,
        ),
    ]
}

/// Runs the command, and returns its seconds and its peak MiB.
fn measure(
    arguments: &[&str],
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<(f64, f64)> {
    let started = Instant::now();
    let mut child = Command::new("time")
        .args(["--quiet", "--format=%M", env!("CARGO_BIN_EXE_unbake"), "-q"])
        .args(arguments)
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .stderr(Stdio::piped())
        .spawn()?;
    child.stdin.take().map_or(Ok(()), |mut stdin| write(&mut stdin))?;
    let output = child.wait_with_output()?;
    let messages = String::from_utf8_lossy(&output.stderr);
    // The gate fails some of these inputs, with 1 or 3, and rightly.
    let finished = matches!(output.status.code(), Some(0 | 1 | 3));
    let kib =
        messages.lines().last().and_then(|line| line.parse::<f64>().ok()).filter(|_| finished);
    let kib = kib.ok_or_else(|| io::Error::other(messages.into_owned()))?;
    Ok((started.elapsed().as_secs_f64(), kib / 1024.0))
}

fn pipe(case: &Case, command: &str, size: usize) -> io::Result<(f64, f64)> {
    let block = case.unit.repeat((50_000 / case.unit.len()).max(1));
    measure(&Vec::from_iter(command.split_whitespace()), |stdin| {
        stdin.write_all(case.start)?;
        (0..size.div_ceil(block.len())).try_for_each(|_| stdin.write_all(&block))?;
        stdin.write_all(&case.end)
    })
}

fn folder(files: usize) -> io::Result<(f64, f64)> {
    let site = tempfile::tempdir()?;
    for number in 0..files {
        fs::write(site.path().join(format!("{number}.html")), b"<p>Gr\xFC\xDFe aus K\xF6ln")?;
    }
    measure(&["--in-place", &site.path().to_string_lossy()], |_| Ok(()))
}

fn print_row(name: &str, command: &str, (tenth, _): (f64, f64), (seconds, mib): (f64, f64)) {
    println!(
        "{name:22}{command:15}{seconds:7.2} s{:6.1} times a tenth{mib:6.1} MiB",
        seconds / tenth
    );
}

fn main() -> io::Result<()> {
    // `cargo test --all-targets` runs this too, without the flag.
    if !env::args().any(|argument| argument == "--bench") {
        return Ok(());
    }
    let wanted =
        env::args().skip(1).find(|argument| !argument.starts_with('-')).unwrap_or_default();
    for case in cases().iter().filter(|case| case.name.contains(&wanted)) {
        for command in case.commands {
            print_row(
                case.name,
                command,
                pipe(case, command, case.size / 10)?,
                pipe(case, command, case.size)?,
            );
        }
    }
    if "files in a folder".contains(&wanted) {
        print_row("files in a folder", "--in-place", folder(FILES / 10)?, folder(FILES)?);
    }
    Ok(())
}
