//! Compares the command's flags and JSON fields with `command.txt`, so that a break cannot land
//! unseen. `library.py` does the same for the library.
//!
//! A line there is a promise: it may never change or go. To record additions, run this test with
//! `UNBAKE_BLESS=1`.

mod command;

use std::collections::BTreeSet;
use std::path::Path;
use std::{env, fs};

#[test]
fn the_commands_surface_is_the_listed_one() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let path = root.join("tests/surface/command.txt");
    let listing = fs::read_to_string(&path).unwrap();
    let listed = BTreeSet::from_iter(listing.lines().map(str::to_owned));
    let actual = BTreeSet::from_iter([command::flags(), command::json_fields()].concat());

    let gone = Vec::from_iter(listed.difference(&actual));
    assert!(gone.is_empty(), "promised, and now changed or gone: {gone:#?}");
    if env::var_os("UNBAKE_BLESS").is_some() {
        fs::write(path, Vec::from_iter(actual).join("\n") + "\n").unwrap();
    } else {
        let new = Vec::from_iter(actual.difference(&listed));
        assert!(
            new.is_empty(),
            "public, and not listed; UNBAKE_BLESS=1 promises them for good: {new:#?}"
        );
    }
}
