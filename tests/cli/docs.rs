//! Runs the `console` blocks of the README and `docs/`.
//!
//! A line that starts with `$ ` is a command, continued by a closing backslash. The lines up to the
//! next one are its stdout and stderr, in which `...` stands for any text. The commands of one
//! document share a scratch folder that holds a copy of `corpora/pages`.

use std::fs;
use std::path::{Path, PathBuf};

use crate::support::*;

/// The fenced blocks of one language.
pub fn blocks<'a>(document: &'a str, language: &str) -> Vec<&'a str> {
    let opening = format!("```{language}\n");
    let starts = document.split(&opening).skip(1);
    starts.map(|start| start.split_once("```").expect("a closing fence").0).collect()
}

/// Each command with the output shown for it.
fn exchanges(block: &str) -> Vec<(String, String)> {
    let mut exchanges: Vec<(String, String)> = Vec::new();
    for line in block.lines() {
        match (line.strip_prefix("$ "), exchanges.last_mut()) {
            (Some(command), _) => exchanges.push((command.to_owned(), String::new())),
            (None, Some((command, _))) if command.ends_with('\\') => {
                *command += &format!("\n{line}")
            }
            (None, Some((_, output))) => *output += &format!("{line}\n"),
            (None, None) => panic!("a console block starts with a command, not with {line:?}"),
        }
    }
    exchanges
}

fn matches(shown: &str, actual: &str) -> bool {
    let Some((start, rest)) = shown.split_once("...") else {
        return shown == actual;
    };
    actual.strip_prefix(start).is_some_and(|actual| {
        (0..=actual.len())
            .filter_map(|skipped| actual.get(skipped..))
            .any(|actual| matches(rest, actual))
    })
}

fn files_in(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).filter(|path| path.is_file())
}

#[test]
#[cfg_attr(windows, ignore = "needs sh")]
fn commands_in_the_docs_print_what_the_docs_show() {
    let root = repository();
    let documents = files_in(root).chain(files_in(&root.join("docs")));
    let mut commands_run = 0;
    for path in documents.filter(|path| path.extension().is_some_and(|extension| extension == "md"))
    {
        let scratch = Scratch::new();
        for page in files_in(&root.join("corpora/pages")) {
            scratch.write(page.strip_prefix(root).unwrap(), fs::read(&page).unwrap());
        }
        let document = fs::read_to_string(&path).unwrap();
        for (command, shown) in blocks(&document, "console").into_iter().flat_map(exchanges) {
            let actual = scratch.shell(&format!("exec 2>&1\n{command}")).stdout;
            assert!(
                matches(shown.trim_end(), actual.trim_end()),
                "{}: $ {command}\nshown:\n{shown}\nactual:\n{actual}",
                path.display()
            );
            commands_run += 1;
        }
    }
    assert!(commands_run > 0);
}

#[test]
fn the_reference_names_every_flag() {
    let reference = fs::read_to_string(repository().join("docs/command.md")).unwrap();
    let help = filter("--help", "").stdout;
    let lines =
        help.lines().map(|line| line.split([' ', ',', '[']).filter(|word| !word.is_empty()));
    let flags =
        Vec::from_iter(lines.flat_map(|words| words.take_while(|word| word.starts_with('-'))));
    assert!(flags.contains(&"--in-place"));
    for flag in flags {
        assert!(
            reference.contains(&format!("`{flag}`")) || reference.contains(&format!("`{flag} ")),
            "{flag}"
        );
    }
}
