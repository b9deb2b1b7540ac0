//! `ced FILE...` runs Chromium's detector, which has no Python package, for `measure.py`.
//!
//! It prints CED's seconds for all the files, then unbake's, and then CED's answer for each.

use std::hint::black_box;
use std::time::Instant;
use std::{env, fs, io};

use compact_enc_det::{DetectHints, detect_encoding};

const ROUNDS: usize = 15;

fn seconds<T>(pages: &[Vec<u8>], detect: impl Fn(&[u8]) -> T) -> f64 {
    let start = Instant::now();
    pages.iter().for_each(|page| drop(black_box(detect(page))));
    start.elapsed().as_secs_f64()
}

fn main() -> io::Result<()> {
    let pages = env::args_os().skip(1).map(fs::read).collect::<io::Result<Vec<_>>>()?;
    let ced = |page: &[u8]| {
        detect_encoding(
            page,
            DetectHints { ignore_7bit_mail_encodings: false, ..Default::default() },
        )
    };
    // CED says how sure it is, so unbake is asked too.
    let ours = |page: &[u8]| unbake::detect(page).confidence();
    let rounds = (0..ROUNDS).map(|_| [seconds(&pages, ced), seconds(&pages, ours)]);
    let best = rounds.fold([f64::MAX; 2], |best, now| [best[0].min(now[0]), best[1].min(now[1])]);
    println!("{}\n{}", best[0], best[1]);
    pages.iter().for_each(|page| println!("{}", ced(page).mime_name));
    Ok(())
}
