//! Compares the command's flags and JSON fields with `command.txt`, so that none changes by
//! accident. `library.py` does the same for the library.
//!
//! To record a change that is meant, run this test with `UNBAKE_BLESS=1`. A line that changes or goes
//! is a break, and needs its upgrade step in the changelog.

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

    if env::var_os("UNBAKE_BLESS").is_some() {
        return fs::write(path, Vec::from_iter(actual).join("\n") + "\n").unwrap();
    }
    let gone = Vec::from_iter(listed.difference(&actual));
    let new = Vec::from_iter(actual.difference(&listed));
    assert!(
        listed == actual,
        "gone: {gone:#?}\nnew: {new:#?}\nIf that is meant, set UNBAKE_BLESS=1."
    );
}
