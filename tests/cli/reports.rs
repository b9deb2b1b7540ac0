//! Every row of `corpora/reports/cases.tsv`: inputs modelled on bugs reported against other tools.

use std::fs;

use crate::support::*;

fn decode(bytes: &[u8], name: &str) -> Option<String> {
    let encoding = encoding_rs::Encoding::for_label(name.as_bytes())?;
    Some(encoding.decode_without_bom_handling(bytes).0.into_owned())
}

/// What is wrong with the command's handling of one row.
fn faults(row: &str) -> Vec<String> {
    let columns = Vec::from_iter(row.split('\t').map(|column| (column != "-").then_some(column)));
    let [Some(file), content_type, url, flags, encoding, Some(must_contain), verdict, _] =
        columns[..]
    else {
        panic!("malformed row: {row}");
    };
    let bytes = fs::read(repository().join("corpora/reports").join(file)).unwrap();
    let scratch = Scratch::new().with("page.html", &bytes);
    let run = |arguments: &str| {
        let mut command = scratch.unbake(&format!("{arguments} {}", flags.unwrap_or_default()));
        command.args([
            "--content-type",
            content_type.unwrap_or_default(),
            "--url",
            url.unwrap_or_default(),
        ]);
        feed(&mut command, &bytes)
    };

    let mut faults = Vec::new();
    let done = run("");
    if done.code != Some(0)
        || !done.stdout.contains(must_contain)
        || done.stdout.starts_with('\u{FEFF}')
    {
        faults.push(format!("{file}: no {must_contain:?}, or a BOM or an error: {}", done.stderr));
    }
    if let Some(expected) = encoding {
        let found = run("detect --json page.html").json()["encoding"].take();
        if decode(&bytes, found.as_str().unwrap_or_default()) != decode(&bytes, expected) {
            faults.push(format!("{file}: {found} does not read as {expected} does"));
        }
    }
    if let Some(expected) = verdict {
        let found = run("check --json page.html").json()["verdict"].take();
        if found != expected {
            faults.push(format!("{file}: {found}, not {expected}"));
        }
    }
    faults
}

#[test]
fn every_reported_case_comes_out_right() {
    let table = fs::read_to_string(repository().join("corpora/reports/cases.tsv")).unwrap();
    let rows = Vec::from_iter(table.lines().skip(1));
    assert!(!rows.is_empty());
    let faults = Vec::from_iter(rows.into_iter().flat_map(faults));
    assert!(faults.is_empty(), "{faults:#?}");
}
