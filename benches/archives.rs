//! `unbake warc` on one core against two, and its peak memory on 200 MB of pages against 2 GB, and
//! on compression bombs. It needs `taskset`, GNU time, and 1 GB in the folder for temporary files.

#[path = "../tests/containers/writing.rs"]
mod writing;

use std::io::{self, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;
use std::{env, fs};

use encoding_rs::{GBK, SHIFT_JIS, UTF_8, WINDOWS_1251, WINDOWS_1252};
use fastrand::Rng;
use tempfile::NamedTempFile;
use writing::{gzip, html, ok, record_stating, zstd, zstd_run};

const MB: usize = 1_000_000;
/// The pages that an archive repeats.
const SAMPLE: usize = 10 * MB;
const RUNS: usize = 3;

/// An undeclared page of 5 to 80 kB. Its numbers make it pack about as a real one does, to a fifth.
fn page(rng: &mut Rng) -> Vec<u8> {
    let languages = [
        (UTF_8, "Die Bücherei öffnet im März früher und schließt später als sonst"),
        (UTF_8, "図書館は 来週の 月曜日から、 蔵書点検の ため 休館します。"),
        (WINDOWS_1252, "Le café de la bibliothèque ferme plus tôt pendant l'été"),
        (WINDOWS_1251, "В понедельник читальный зал будет закрыт на ремонт"),
        (SHIFT_JIS, "本の 返却は 入口の ポストを ご利用 ください。"),
        (GBK, "图书馆 下周一 开始 闭馆， 请在 门口 还书。"),
    ];
    let (encoding, sentence) = languages[rng.usize(..languages.len())];
    let (mut words, size) = (Vec::from_iter(sentence.split(' ')), rng.usize(5000..80_000));
    let mut page = String::from("<!DOCTYPE html>\n<ul>\n");
    while page.len() < size {
        rng.shuffle(&mut words);
        let (number, text) = (rng.u64(..), words.join(" "));
        page += &format!("<li class=\"item\"><a href=\"/news/{number}\">{text}</a></li>\n");
    }
    encoding.encode(&page).0.into_owned()
}

/// Each record, until there are `SAMPLE` bytes of them.
fn records() -> Vec<Vec<u8>> {
    let (mut rng, mut records, mut size) = (Rng::with_seed(1), Vec::new(), 0);
    while size < SAMPLE {
        records.push(html(page(&mut rng)));
        size += records[records.len() - 1].len();
    }
    records
}

fn file_of(bytes: &[u8], times: usize) -> io::Result<NamedTempFile> {
    let mut file = NamedTempFile::new()?;
    (0..times).try_for_each(|_| file.write_all(bytes))?;
    Ok(file)
}

/// The seconds and the peak MiB of one run on `cores`, which must exit with `code`.
fn measure(archive: &Path, cores: &str, code: i32) -> io::Result<(f64, f64)> {
    let started = Instant::now();
    let output = Command::new("taskset")
        .args(["--cpu-list", cores, "time", "--quiet", "--format=%M"])
        .args([env!("CARGO_BIN_EXE_unbake"), "warc"])
        .arg(archive)
        .stdout(Stdio::null())
        .output()?;
    let messages = String::from_utf8_lossy(&output.stderr);
    let kib = messages.lines().last().and_then(|line| line.parse::<f64>().ok());
    let kib = kib.filter(|_| output.status.code() == Some(code));
    let kib = kib.ok_or_else(|| io::Error::other(messages.into_owned()))?;
    Ok((started.elapsed().as_secs_f64(), kib / 1024.0))
}

fn compare_cores(name: &str, archive: &Path) -> io::Result<()> {
    let (mut one, mut two) = (f64::MAX, f64::MAX);
    for _ in 0..RUNS {
        one = one.min(measure(archive, "0", 0)?.0);
        two = two.min(measure(archive, "0,1", 0)?.0);
    }
    let (rate, gain) = (200.0 / one, one / two);
    println!("{name:22}{rate:6.0} MB/s on one core, and {gain:.2} times that on two");
    Ok(())
}

fn main() -> io::Result<()> {
    // `cargo test --all-targets` runs this too, without the flag.
    if !env::args().any(|argument| argument == "--bench") {
        return Ok(());
    }
    let records = records();
    let by_record = Vec::from_iter(records.iter().flat_map(gzip));
    let times = 200 * MB / SAMPLE;
    let small = file_of(&by_record, times)?;
    compare_cores("gzip by record", small.path())?;
    let frames = Vec::from_iter(records.iter().flat_map(zstd));
    compare_cores("zstd by record", file_of(&frames, times)?.path())?;
    compare_cores("gzip as a whole", file_of(&gzip(records.concat().repeat(times)), 1)?.path())?;
    compare_cores("plain", file_of(&records.concat(), times)?.path())?;

    let large = file_of(&by_record, times * 10)?;
    let (less, more) = (measure(small.path(), "0,1", 0)?.1, measure(large.path(), "0,1", 0)?.1);
    let packed = fs::metadata(large.path())?.len() as usize / MB;
    println!(
        "memory on 2 GB ({packed} MB packed): {more:.1} MiB, {:.2} times that on 200 MB",
        more / less
    );

    let reply = ok("Content-Type: text/html", "");
    let head = record_stating(reply.len() as u64 + (1 << 30), "response", "", &reply);
    let bad_heads = [b"WARC/1.0\n".repeat(7_000_000), vec![b'a'; 1000]].concat();
    let bombs = [
        ("a body of 128 GiB", html(gzip(zstd_run(b'a', 1 << 20)))),
        ("a record of 1 GiB", [zstd(&head[..head.len() - 4]), zstd_run(b'a', 8 << 10)].concat()),
        ("7 million bad heads", gzip(record_stating(63_000_500, "resource", "", &bad_heads))),
    ];
    for (name, bomb) in bombs {
        let (seconds, mib) = measure(file_of(&bomb, 1)?.path(), "0,1", 2)?;
        println!("{name:22}refused in {seconds:.2} s and {mib:.1} MiB");
    }
    Ok(())
}
