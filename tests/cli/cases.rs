//! Runs `corpora/cases.json` through the command and the library. Each binding runs it too, so all
//! five give the same answers under the same names.

use serde_json::{Map, Value, json};
use unbake::Options;

use crate::support::*;

struct Case(Value);

impl Case {
    fn all() -> Vec<Self> {
        let cases: Vec<Value> =
            serde_json::from_str(include_str!("../../corpora/cases.json")).unwrap();
        assert!(!cases.is_empty());
        cases.into_iter().map(Self).collect()
    }

    fn call(&self) -> &str {
        self.0["call"].as_str().unwrap()
    }

    fn input(&self) -> Vec<u8> {
        let Some(hex) = self.0["hex"].as_str() else {
            return self.0["string"].as_str().unwrap().into();
        };
        let byte = |at| u8::from_str_radix(&hex[at..at + 2], 16).unwrap();
        (0..hex.len()).step_by(2).map(byte).collect()
    }

    fn options(&self) -> impl Iterator<Item = (&str, String)> {
        fn spell(value: &Value) -> String {
            match value {
                Value::String(text) => text.clone(),
                Value::Array(values) => Vec::from_iter(values.iter().map(spell)).join(","),
                other => other.to_string(),
            }
        }
        self.0["options"].as_object().unwrap().iter().map(|(name, value)| (&**name, spell(value)))
    }

    #[track_caller]
    fn assert_fields(&self, found: &Value) {
        let expected = self.0["expect"].as_object().unwrap();
        let found = Map::from_iter(expected.keys().map(|name| (name.clone(), found[name].clone())));
        assert_eq!(&found, expected, "{}", self.0["what"]);
    }
}

#[test]
fn the_library_gives_every_answer_in_the_table() {
    for case in Case::all() {
        let set = |options: Options, (name, value): (_, String)| options.set(name, &value).unwrap();
        let (options, input) = (case.options().fold(Options::new(), set), case.input());
        let result = match case.call() {
            "decode" => options.decode(&input).map(|decoded| json!(decoded)),
            "text" => options.text(&input).map(|decoded| json!(decoded)),
            "detect" => Ok(json!(options.detect(&input))),
            "repair" => Ok(json!(options.repair_text(str::from_utf8(&input).unwrap()))),
            "check" => Ok(json!(options.check_page(&input))),
            call => panic!("no call {call}"),
        };
        match result {
            Ok(found) => case.assert_fields(&found),
            Err(error) => {
                assert_eq!(json!({"kind": error.kind(), "offset": error.offset()}), case.0["error"])
            }
        }
    }
}

#[test]
fn the_command_gives_every_answer_in_the_table() {
    for case in Case::all() {
        let keeps = case.0["options"].get("declaration").is_none();
        let arguments = match case.call() {
            "decode" if keeps => "--declaration keep --report report.json",
            "decode" => "--report report.json",
            "text" => "text --report report.json",
            "repair" => "--repair --from utf-8 --type text --report report.json",
            "detect" => "detect --json",
            "check" => "check --json",
            call => panic!("no call {call}"),
        };
        let scratch = Scratch::new();
        let mut command = scratch.unbake(arguments);
        command.args(case.options().map(|(name, value)| match name {
            "encoding" => format!("--from={value}"),
            "repair" => "--repair".to_owned(),
            _ => format!("--{}={value}", name.replace('_', "-")),
        }));
        let done = feed(&mut command, &case.input());

        if let Some(error) = case.0.get("error") {
            assert_ne!(done.code, Some(0));
            assert!(
                done.stderr.contains(&format!("offset {}", error["offset"])),
                "{}",
                done.stderr
            );
        } else if arguments.contains("--json") {
            case.assert_fields(&done.json());
        } else {
            let report = std::fs::read(scratch.path("report.json")).unwrap();
            let mut found: Value = serde_json::from_slice(&report).unwrap();
            found["text"] = done.stdout.into();
            case.assert_fields(&found);
        }
    }
}
