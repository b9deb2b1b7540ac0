//! The command's subcommands, flags and JSON fields, as the binary shows them.

use std::fs;
use std::process::Command;

use serde_json::Value;

fn run(arguments: &[&str]) -> String {
    let output = Command::new(env!("CARGO_BIN_EXE_unbake")).args(arguments).output().unwrap();
    String::from_utf8(output.stdout).unwrap()
}

/// From the completions for fish, which give each flag one line, and each of its values another.
pub fn flags() -> Vec<String> {
    let mut lines = Vec::new();
    for entry in run(&["--generate", "fish"]).split("\ncomplete -c unbake -n ").skip(1) {
        let (condition, rest) = entry[1..].split_once('"').unwrap();
        // The other subcommands take only the flags of the command itself.
        let command = match condition {
            "__fish_unbake_needs_command" => "command",
            "__fish_unbake_using_subcommand warc" => "command warc",
            _ => continue,
        };
        let (names, _) = rest.split_once(" -d ").unwrap();
        let words = Vec::from_iter(names.split_whitespace());
        for pair in words.windows(2) {
            let takes_value = if rest.contains("' -r") { " VALUE" } else { "" };
            match pair {
                ["-s", letter] => lines.push(format!("{command} -{letter}{takes_value}")),
                ["-l", name] => {
                    lines.push(format!("{command} --{name}{takes_value}"));
                    let choices = rest.split_once(" -f -a \"").map_or("", |(_, choices)| choices);
                    let choices = choices.lines().filter_map(|line| line.split_once("\\t"));
                    lines.extend(choices.map(|(choice, _)| format!("{command} --{name} {choice}")));
                }
                ["-a", name] => {
                    lines.push(format!("command subcommand {}", name.trim_matches('"')))
                }
                _ => {}
            }
        }
    }
    let shared = lines.clone();
    lines.retain(|line| !line.contains(" warc ") || !shared.contains(&line.replace(" warc ", " ")));
    // The completions leave these aliases out.
    let is_taken = |flag: &&str| !run(&[flag, "utf-8", "--list"]).is_empty();
    lines.extend(
        ["--ic", "--oc"].into_iter().filter(is_taken).map(|it| format!("command {it} VALUE")),
    );
    lines
}

/// From runs that between them fill in every field.
pub fn json_fields() -> Vec<String> {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, bytes: &[u8]| {
        let path = folder.path().join(name);
        fs::write(&path, bytes).unwrap();
        path.to_str().unwrap().to_owned()
    };
    let doubtful = write("doubtful.txt", b"\xCB\xDC");
    let russian = write("russian.txt", "Читальный зал закрыт на ремонт".as_bytes());
    let damaged =
        write("damaged.html", b"<meta charset=utf-8><p>Gr\xC3\xBC\xC3\x9Fe aus K\xC3\xB6ln \xFF");
    let hazardous = write("hazardous.php", b"<?php $db->query('SET NAMES latin1'); // Gr\xFC\xDFe");
    let mixed =
        write("mixed.txt", b"Gr\xC3\xBC\xC3\x9Fe aus K\xC3\xB6ln, Z\xC3\xBCrich und M\xFCnchen");
    let pages = [&doubtful, &russian, &damaged, &mixed].map(|path| fs::read(path).unwrap());
    let archive = write("pages.warc", &pages.map(record).concat());
    let inputs = [doubtful.as_str(), &russian, &damaged, &hazardous, &mixed, &archive, "missing"];

    let mut lines = Vec::new();
    let runs: [(&str, &[&str]); 6] = [
        ("detect", &["detect", "--json"]),
        ("check", &["check", "--json"]),
        ("report", &["--in-place", "--dry-run", "--check", "--report", "-"]),
        ("report", &["--in-place", "--dry-run", "--repair", "--report", "-"]),
        ("warc", &["warc", "--check"]),
        ("warc", &["warc", "--repair"]),
    ];
    for (name, flags) in runs {
        for line in run(&[flags, &inputs].concat()).lines() {
            describe(&format!("json {name} "), &serde_json::from_str(line).unwrap(), &mut lines);
        }
    }
    lines
}

fn record(page: Vec<u8>) -> Vec<u8> {
    let block = [b"HTTP/1.1 200 OK\r\nContent-Type: text/html\r\n\r\n".to_vec(), page].concat();
    let head = format!(
        "WARC/1.1\r\nWARC-Type: response\r\nWARC-Record-ID: <urn:a>\r\nWARC-Date: 2020\r\n\
         WARC-Target-URI: https://example.com/\r\nContent-Length: {}\r\n\r\n",
        block.len()
    );
    [head.as_bytes(), &block, b"\r\n\r\n"].concat()
}

fn describe(path: &str, value: &Value, lines: &mut Vec<String>) {
    match value {
        Value::Object(fields) => fields
            .iter()
            .for_each(|(name, value)| describe(&format!("{path}.{name}"), value, lines)),
        Value::Array(values) => {
            values.iter().for_each(|value| describe(&format!("{path}[]"), value, lines))
        }
        Value::String(_) => lines.push(format!("{path}: string")),
        Value::Number(_) => lines.push(format!("{path}: number")),
        Value::Bool(_) => lines.push(format!("{path}: boolean")),
        Value::Null => {}
    }
}
