//! Files that a right decoding would break: refused before the first wrong byte, and only then.

use unbake::{DeclarationMode, ErrorKind, InputType, Options, WarningKind};

use crate::support::*;

#[track_caller]
fn assert_refused(options: &Options, input: &[u8], stops_after: &str, cause: &str) {
    let error = options.decode(input).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Refused);
    assert!(error.to_string().contains(cause), "{error}");
    for size in [1, 7, input.len()] {
        let outcome = by_transcoder(options, input.chunks(size));
        assert!(outcome.text.ends_with(stops_after), "{}", outcome.text);
        assert_eq!(outcome.error.as_ref(), Some(&error));
        assert_eq!(outcome.text.len() as u64, error.offset());
    }
    let anyway = options.clone().recode_anyway(true).decode(input).unwrap();
    let warnings = anyway.report().warnings();
    let is_told =
        |it: &unbake::Warning| it.kind() == WarningKind::Binary && it.message().contains(cause);
    assert!(warnings.iter().any(is_told));
    assert!(options.clone().declaration(DeclarationMode::Keep).decode(input).is_ok());
    assert!(options.clone().input_type(InputType::Text).decode(input).is_ok());
}

fn dump(names: &str, columns: &str, insert: &str) -> String {
    let comments = "-- It's a dump\n".repeat(80);
    format!(
        "-- MySQL dump 10.13\n{comments}/*!40101 SET NAMES {names} */;\nCREATE TABLE `t` (\n  `id` decimal(9,2),\n\
         {columns},\n  PRIMARY KEY (`id`)\n) ENGINE=InnoDB DEFAULT CHARSET=latin1;\nINSERT INTO {insert};\n"
    )
}

fn western(text: &str) -> Vec<u8> {
    encode(text, "windows-1252")
}

const TEXT_AND_BLOB: &str = "`a` text COMMENT 'blob', `b` blob";

#[test]
fn binary_data_in_a_dump() {
    for (columns, insert, stops_after, cause) in [
        (TEXT_AND_BLOB, "`t` VALUES (1,'é,\\'(','x'),\n(-2,'''','yÀ¨')", "'y", "column t.b"),
        (TEXT_AND_BLOB, "`db`.`t` (`b`, `a`) VALUES ('yÀ¨','é')", "'y", "--hex-blob"),
        ("`a` varchar(4) CHARACTER SET binary", "t VALUES (1,'yÀ¨')", "'y", "column t.a"),
        ("`a` text", "`other` VALUES ('é',_binary 'yÀ¨')", "'y", "column 2 of other"),
        ("`a` text", "`other` VALUES ('é','yÀ¨\\0')", "'y", "column 2 of other"),
        ("`a` text", "`other` VALUES ('é','\x01yÀ¨')", "\x01y", "column 2 of other"),
    ] {
        assert_refused(
            &Options::new(),
            &western(&dump("latin1", columns, insert)),
            stops_after,
            cause,
        );
    }
    let bytes = western(&dump("binary", "`a` text", "`t` VALUES (1,'Le café est fermé')"));
    assert_refused(&Options::new(), &bytes, "'Le caf", "SET NAMES binary");

    let introduced = western("SET NAMES latin1;\nUPDATE t SET a = _latin1 'Le café est fermé';");
    assert_refused(&Options::new(), &introduced, "'Le caf", "names its own encoding");

    let modern = dump("utf8mb4", TEXT_AND_BLOB, "`t` VALUES (1,'déjà été fermée','y^')");
    let (before, after) = modern.split_once('^').unwrap();
    let modern = [before.as_bytes(), b"\xC0\xA8\x01", after.as_bytes()].concat();
    assert_refused(&Options::new(), &modern, "'y", "column t.b");
}

#[test]
fn text_that_its_column_cannot_hold() {
    let rows = |text: &str| format!("`t` VALUES (1,'{text}')");
    let twice = dump("utf8mb4", "`a` text", &rows(&misread(RUSSIAN, "UTF-8", "windows-1252")));
    assert_refused(&Options::new().repair(true), twice.as_bytes(), "(1,'", "column t.a lacks");
    let mislabelled = dump("latin1", "`a` text", &rows(RUSSIAN));
    assert_refused(&Options::new(), mislabelled.as_bytes(), "(1,'", "utf8mb4");
    let emoji = dump("latin1", "`a` text COLLATE utf8_bin", &rows(&format!("{RUSSIAN} x🌻")));
    assert_refused(&Options::new(), emoji.as_bytes(), " x", "lacks '🌻'");

    let wide = |names, text| dump(names, "`a` text CHARACTER SET utf8mb4", &rows(text));
    assert_same(&convert(&Options::new(), wide("latin1", RUSSIAN)), &wide("utf8mb4", RUSSIAN));
}

#[test]
fn a_dump_that_stays_whole_is_converted() {
    for insert in [
        "`t` VALUES (1,'Le café est fermé',0xC0A801),(2,'déjà','plain')",
        "`t` (`b`, `a`) VALUES (NULL,'Le café\\0 est fermé')",
        "`other` VALUES ('Le café est fermé\\r\\n','\\0')",
        "`t` VALUES (1,'s:5:\\\"title\\\"; Le café est fermé','')",
    ] {
        let old = western(&dump("latin1", TEXT_AND_BLOB, insert));
        assert_same(&convert(&Options::new(), old), &dump("utf8mb4", TEXT_AND_BLOB, insert));
    }
}

#[test]
fn what_does_not_change_is_never_refused() {
    let rows = format!("`t` VALUES (1,'{RUSSIAN} s:1:\\\"é\\\";','déjà')");
    for text in [&dump("utf8mb4", TEXT_AND_BLOB, &rows), "s:4:\"café\";", "{\\rtf1 café}"] {
        for options in [Options::new(), Options::new().repair(true)] {
            assert_same(&convert(&options, text), text);
            assert_same(&convert(&options, format!("\u{FEFF}{text}")), text);
        }
    }
}

#[test]
fn serialized_lengths() {
    let padding = ascii(1100);
    for text in [
        "a:1:{s:5:\"title\";s:24:\"Öffnungszeiten für Gäste\";}\n",
        "a:1:{i:0;s:27:\"<b>Öffnungszeiten für Gäste\";}",
        "id,data\n1,\"s:24:\"\"Öffnungszeiten für Gäste\"\";\"\n",
        &format!("{padding}\nuser|s:24:\"Öffnungszeiten für Gäste\";"),
        &dump("latin1", "`a` text", "`t` VALUES (1,'s:24:\\\"Öffnungszeiten für Gäste\\\";')"),
    ] {
        let before = text[..text.find('Ö').unwrap()].rsplit("s:").next().unwrap();
        assert_refused(&Options::new(), &western(text), before, "unserialize");
    }
    let cache = western("<?php exit; ?>s:24:\"Öffnungszeiten für Gäste\";");
    assert_refused(&Options::new(), &cache, "s:24:\"", "unserialize");
    let garbled = "s:22:\"Die BÃ¼cherei Ã¶ff\";";
    assert_refused(&Options::new().repair(true), garbled.as_bytes(), "Die B", "unserialize");
}

#[test]
fn lengths_that_are_right_afterwards_and_what_only_looks_serialized_pass() {
    for text in [
        "s:27:\"Öffnungszeiten für Gäste\";",
        "s:5:\"title\"; Öffnungszeiten für Gäste",
        "errors:3:\"Öffnungszeiten für Gäste\"; start.s:12:\"Öffnungszeiten\"",
        "Write `s:24:\"Öffnungszeiten für Gäste\";`",
        "<p>It printed s:24:\"Öffnungszeiten für Gäste\";",
    ] {
        assert_same(&convert(&Options::new(), western(text)), text);
    }
    let text = "s:27:\"Öffnungszeiten für Gäste\";";
    assert_same(
        &convert(&Options::new().repair(true), misread(text, "UTF-8", "windows-1252")),
        text,
    );
}

#[test]
fn rich_text() {
    let letter = western("{\\rtf1\\ansi\\ansicpg1252 <b>Le café est fermé}");
    assert_refused(&Options::new(), &letter, "Le caf", "RTF");
    let escaped = "{\\rtf1\\ansi\\ansicpg1252 Le caf\\'e9}";
    assert_eq!(convert(&Options::new(), escaped), escaped);
    // The entry that cannot fail says so in its report.
    let warnings = unbake::decode(&letter).report().warnings();
    assert!(warnings.iter().any(|warning| warning.message().contains("RTF")));
}
