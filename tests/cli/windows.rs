//! What only Windows has: wildcards that no shell expands, devices, locks, attributes and ACLs.

use std::fs::{self, File};
use std::os::windows::fs::{MetadataExt, OpenOptionsExt};

use windows_permissions::constants::{SeObjectType::SE_FILE_OBJECT, SecurityInformation};
use windows_permissions::{LocalBox, SecurityDescriptor, wrappers};

use crate::support::*;

fn files(names: &[&str]) -> Scratch {
    names.iter().fold(Scratch::new(), |scratch, name| scratch.with(name, old_page()))
}

#[test]
fn wildcards_are_expanded_in_inputs_and_nowhere_else() {
    let scratch =
        files(&["a.html", "B.HTML", "c.txt", "x[1]/d[2].htm", "x1/d2.htm", ".git/e.html"]);
    let paths = |arguments: &str| {
        let lines = scratch.run(&format!("detect --json {arguments}")).exits(0).json_lines();
        Vec::from_iter(lines.iter().map(|line| line["path"].as_str().unwrap().to_owned())).join(" ")
    };
    assert_eq!(paths("*.html"), "B.HTML a.html");
    assert_eq!(paths(r"?.txt x[1]\d[2].*"), "c.txt x[1]/d[2].htm");
    assert_eq!(paths("*"), "B.HTML a.html c.txt x1/d2.htm x[1]/d[2].htm");
    assert_eq!(paths("--exclude *.html c.txt"), "c.txt");
    for matching_nothing in ["*.css", r"x1\.*"] {
        scratch.run(&format!("--in-place {matching_nothing}")).exits(2).says(matching_nothing);
    }
    scratch.run("-o out *.html").exits(2).says("several inputs");
}

#[test]
fn a_glob_may_have_backslashes_and_any_case() {
    let scratch = files(&["site/a.html", "site/old/b.html", "site/C.JS"]);
    scratch.run(r"--in-place --exclude .\site\old\ --exclude *.js site").exits(0);
    assert_eq!(scratch.text("site/a.html"), new_page());
    assert_eq!(
        ["site/old/b.html", "site/C.JS"].map(|it| scratch.bytes(it)),
        [old_page(), old_page()]
    );
}

#[test]
fn names_that_differ_in_case_are_one_file() {
    let scratch = files(&["a/x.html", "b/X.HTML"]).with("c.html", NOTICE);
    scratch.run("--out-dir out a b").exits(2).says("maps to the same output");
    scratch.run("-o C.HTML c.html").exits(1).says("skipped");
    scratch.run("--in-place --backup-dir A/old a").exits(2).says("outside");
    let done = scratch.run("--in-place --from sjis --report - a/x.html A/X.html").exits(0);
    assert_eq!(done.json()["action"], "converted");
}

#[test]
fn nul_is_written_and_not_replaced() {
    let scratch = files(&["a.html"]);
    scratch.run("-o NUL a.html").exits(0).prints("").says_nothing();
    scratch.run("--report NUL a.html").exits(0).prints(new_page());
    assert_eq!(scratch.list("."), ["a.html"]);
}

#[test]
fn a_path_may_be_longer_than_260_characters() {
    let name = format!("{}a.html", format!("{}/", "long".repeat(20)).repeat(4));
    let scratch = files(&[&format!("site/{name}")]);
    scratch.set_mode(&format!("site/{name}"), 0o444);
    scratch.run("--out-dir out site").exits(0);
    scratch.run("--in-place --backup-dir old site").exits(0);
    assert_eq!(
        ["site", "out"].map(|it| scratch.text(format!("{it}/{name}"))),
        [new_page(), new_page()]
    );
    assert_eq!(scratch.bytes(format!("old/{name}")), old_page());
}

#[test]
fn a_file_that_another_program_holds_is_skipped() {
    const FILE_SHARE_READ: u32 = 1;
    let scratch = files(&["a.html", "b.html"]);
    let _held = File::options()
        .read(true)
        .share_mode(FILE_SHARE_READ)
        .open(scratch.path("a.html"))
        .unwrap();
    scratch.run("--in-place --backup .orig a.html b.html").exits(1).says("a.html: skipped");
    assert_eq!((scratch.bytes("a.html"), scratch.text("b.html")), (old_page(), new_page()));
    assert_eq!(scratch.list("."), ["a.html", "b.html", "b.html.orig"]);
}

#[test]
fn a_file_and_its_backup_stay_hidden_and_read_only() {
    const READ_ONLY_AND_HIDDEN: u32 = 0x1 | 0x2;
    let scratch = Scratch::new();
    let mut options = File::options();
    options.write(true).create_new(true).attributes(READ_ONLY_AND_HIDDEN);
    std::io::Write::write_all(&mut options.open(scratch.path("a.html")).unwrap(), &old_page())
        .unwrap();
    let attributes = |name| fs::metadata(scratch.path(name)).unwrap().file_attributes();
    let before = attributes("a.html");
    scratch.run("--in-place --backup .orig a.html").exits(0);
    assert_eq!((scratch.text("a.html"), scratch.bytes("a.html.orig")), (new_page(), old_page()));
    assert_eq!(["a.html", "a.html.orig"].map(attributes), [before; 2]);
}

#[test]
fn a_file_keeps_its_acl() {
    let scratch = files(&["shared.html", "usual.html"]);
    let acl = |name| {
        let part = SecurityInformation::Dacl;
        let rules = wrappers::GetNamedSecurityInfo(&scratch.path(name), SE_FILE_OBJECT, part);
        wrappers::ConvertSecurityDescriptorToStringSecurityDescriptor(&rules.unwrap(), part)
            .unwrap()
    };
    // Everyone may do anything. Wine cannot take away a right that the folder gives.
    let rules: LocalBox<SecurityDescriptor> = "D:P(A;;FA;;;WD)".parse().unwrap();
    let parts = SecurityInformation::Dacl | SecurityInformation::ProtectedDacl;
    let path = scratch.path("shared.html");
    wrappers::SetNamedSecurityInfo(&path, SE_FILE_OBJECT, parts, None, None, rules.dacl(), None)
        .unwrap();

    let before = ["shared.html", "usual.html"].map(acl);
    assert_ne!(before[0], before[1]);
    scratch.run("--in-place .").exits(0);
    assert_eq!(scratch.text("shared.html"), new_page());
    assert_eq!(["shared.html", "usual.html"].map(acl), before);
}
