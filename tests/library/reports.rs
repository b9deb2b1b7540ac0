//! The rows of `corpora/reports/cases.tsv`: inputs modelled on bugs reported against other tools.

use std::fs;
use std::path::Path;

use unbake::{DeclarationMode, Options};

use crate::support::*;

fn read(file: &str) -> Vec<u8> {
    fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("corpora/reports").join(file)).unwrap()
}

/// What is wrong with the library's handling of one row.
fn fault(row: &str) -> Option<String> {
    let columns = Vec::from_iter(row.split('\t').map(|column| (column != "-").then_some(column)));
    let [Some(file), header, url, flags, label, Some(must_contain), verdict, _] = columns[..]
    else {
        panic!("malformed row: {row}");
    };
    assert!(matches!(flags, None | Some("--repair")), "{row}");
    let options = Options::new().content_type(header.unwrap_or_default());
    let options = options.url(url.unwrap_or_default()).repair(flags.is_some());
    let bytes = read(file);
    let text = convert(&options.clone().declaration(DeclarationMode::Rewrite), &bytes);
    let found = options.detect(&bytes).encoding();
    let unrepaired =
        convert(&Options::new().force(found).declaration(DeclarationMode::Keep), &bytes);

    let is_right = text.contains(must_contain)
        && label.is_none_or(|label| unrepaired == oracle(&bytes, label).replacing("\u{FFFD}"))
        && verdict.is_none_or(|verdict| unbake::html::check(&bytes).verdict().as_str() == verdict);
    (!is_right).then(|| format!("{file}: {:?}", options.detect(&bytes)))
}

#[test]
fn every_reported_case_comes_out_right() {
    let table = String::from_utf8(read("cases.tsv")).unwrap();
    // The command's tests run the rows that hold gzip or a whole reply.
    let is_wrapped = |row: &&str| row.starts_with("gzip") || row.contains("--http");
    let rows = Vec::from_iter(table.lines().skip(1).filter(|row| !is_wrapped(row)));
    assert!(!rows.is_empty());
    assert_none(rows.into_iter().filter_map(fault));
}
