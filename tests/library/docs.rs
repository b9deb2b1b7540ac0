//! The code in the docs on embedding is quoted from the examples, so it compiles and runs.

use std::fs;
use std::path::Path;

fn unindented(code: &str) -> String {
    code.lines().flat_map(|line| [line.trim_start(), "\n"]).collect()
}

#[test]
fn each_snippet_stands_in_an_example() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let read = |path: &Path| unindented(&fs::read_to_string(path).unwrap());
    let files = fs::read_dir(root.join("examples")).unwrap();
    let examples = String::from_iter(files.map(|file| read(&file.unwrap().path())));

    let page = read(&root.join("docs/embedding.md"));
    let snippets = Vec::from_iter(page.split("```rust\n").skip(1));
    assert!(!snippets.is_empty());
    for (snippet, _) in snippets.iter().map(|rest| rest.split_once("```").unwrap()) {
        assert!(examples.contains(snippet), "{snippet}");
    }
}
