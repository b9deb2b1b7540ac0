//! Each format's own label is a claim and is rewritten. A label within data is neither.

use unbake::{DeclarationMode, InputType, Options, Policy, Source};

use crate::support::*;

/// A file's name, its text with `@` for its label, the old label, and what that becomes.
#[rustfmt::skip]
const LABELLED: &[(&str, &str, &str, &str)] = &[
    ("a.py", "#!/usr/bin/env python\n# -*- coding: @ -*-\nprint('<b>я</b>')\n", "koi8-r", "utf-8"),
    ("a.py", "# This Python file uses the following encoding: @\r\ns = 'я'\r\n", "koi8_r", "utf-8"),
    ("a.py", "\n#coding=@\ns = 'я'", "koi8-r", "utf-8"),
    ("a.rb", "# Encoding: @\rputs 'я'\r", "KOI8-R", "utf-8"),
    ("a.el", ";;; a.el --- я -*- mode: lisp; coding: @-unix; -*-\n", "cyrillic-koi8", "utf-8"),
    ("a.c", "/*\n * я\n * vim: set ts=4 fileencoding=@ :\n */\nint a;\n", "koi8-r", "utf-8"),
    ("a.html", "<!-- -*- coding: @ -*- -->\n<p>я", "koi8-r", "utf-8"),
    ("a.pm", "package A::B;\nuse strict;\n1;\n\n=encoding @\n\n=head1 я\n", "koi8-r", "UTF-8"),
    ("a.po", "# я\n#, fuzzy\nmsgid \"\"\nmsgstr \"\"\n\"Language: ru\\n\"\n\"Content-Type: text/plain; charset=@\\n\"\n", "KOI8-R", "UTF-8"),
    ("a.tex", "% я\n\\documentclass{article}\n%\\usepackage[cp866]{inputenc}\n\\usepackage[@]{inputenc}\n", "koi8-r", "utf8"),
    ("a.tex", "\\documentclass[a4paper]{book}\\usepackage[cp1251, @]{inputenc} я\n", "koi8-r", "utf8"),
    ("a.php", "<?php\nif ($a) header(\"Content-type:text/html;charset=@\");\n?><p>я", "koi8-r", "utf-8"),
    ("a.php", "<?php ini_set('default_charset', '@'); ?>я", "koi8-r", "utf-8"),
    ("a.cgi", "#!/usr/bin/perl\nprint \"Content-type: text/html; charset=@\\n\\nя\";\n", "koi8-r", "utf-8"),
    ("a.po", "msgid \"\"\nmsgstr \"\"\n\"Content-Type: text/plain; \"\n\"charset=@\\n\"\n# я\n", "KOI8-R", "UTF-8"),
    ("a.vcf", "BEGIN:VCARD\r\nVERSION:2.1\r\nN;LANGUAGE=ru;CHARSET=@:я\r\nFN;CHARSET=koi8-r;ENCODING=QUOTED-PRINTABLE:=D1\r\nNOTE:a;charset=big5:\r\nNOTE;CHARSET=big5;\r\n ENCODING=QUOTED-PRINTABLE:=A4=40\r\n", "koi8-r", "UTF-8"),
    ("a.ged", "0 HEAD\n1 SOUR я\n1 CHAR @\n0 TRLR\n", "KOI8-R", "UTF-8"),
    ("a.sgf", "(;GM[1]FF[4]CA[@]PB[я]\n;B[pd]C[CA[big5\\]])\n", "koi8-r", "UTF-8"),
    ("a.sql", "USE d; SET NAMES @; SELECT 'я; SET NAMES gbk;';\n", "koi8r", "utf8mb4"),
    ("a.sql", "\\encoding @\nSELECT 'я';\n", "KOI8R", "UTF8"),
    ("a.jsp", "<%@ page\n  pageEncoding=\"@\" %><p>я", "koi8-r", "UTF-8"),
    ("a.sql", "/*M!999999\\- enable the sandbox mode */\n/*!40101 SET NAMES @ */;\nSELECT 'я';\n", "koi8r", "utf8mb4"),
    ("a.sql", "/*\n It's a dump\n*/\nSET NAMES '@';\nSELECT 'я';\n", "koi8r", "utf8mb4"),
    ("a.sql", "--\n-- PostgreSQL database dump\n--\n\nSET lock_timeout = 0;\nSET client_encoding = '@';\n-- я\n", "KOI8R", "UTF8"),
];

fn with_label(text: &str, label: &str) -> String {
    text.replace("<%@", "\0").replace('@', label).replace('\0', "<%@")
}

/// By its name, and as in a pipe.
fn named_and_not(name: &str) -> [Options; 2] {
    [Options::new().path(name), Options::new()]
}

#[test]
fn a_formats_own_label_is_believed_and_rewritten() {
    for &(name, text, old, new) in LABELLED {
        let (input, expected) = (encode(&with_label(text, old), "KOI8-R"), with_label(text, new));
        for options in named_and_not(name) {
            assert_eq!(found(&options, &input), ("KOI8-R", "format"), "{text}");
            assert_eq!(convert(&options, &input), expected);
            assert_eq!(convert(&options, &expected), expected);
            assert_eq!(
                convert(&options, encode(&with_label(&format!("\u{FEFF}{text}"), old), "UTF-16LE")),
                expected
            );
            assert_eq!(
                convert(&options.clone().declaration(DeclarationMode::Remove), &input),
                expected
            );
            let kept = convert(&options.clone().declaration(DeclarationMode::Keep), &input);
            assert_eq!(kept, with_label(text, old));
            assert_ne!(
                options.clone().policy(Policy::Browser).detect(&input).source(),
                Source::Format
            );
            assert_eq!(options.input_type(InputType::Text).detect(&input).declarations(), []);
        }
    }
}

#[test]
fn what_a_script_sets_for_other_bytes_than_its_own_stays() {
    let scripts = [
        ("a.bat", "@echo off\r\nchcp 1252\r\ntype names.txt\r\n"),
        ("a.pl", "use encoding \"euc-jp\";\nprint \"\\xA4\\xA2\";\n"),
    ];
    for (name, script) in scripts {
        named_and_not(name).iter().for_each(|options| assert_eq!(convert(options, script), script));
    }
}

#[test]
fn a_label_for_ansel_stays_and_gets_a_warning() {
    let decoded = unbake::decode(b"0 HEAD\n1 CHAR ANSEL\n0 @I1@ INDI\n1 NAME Anna /M\xE8uller/\n");
    assert!(decoded.text().contains("1 CHAR ANSEL"));
    assert!(decoded.report().warnings().iter().any(|it| it.kind().as_str() == "unknown-label"));
}

#[test]
fn the_labels_of_cards_count_past_the_window() {
    let card = |label| format!("BEGIN:VCARD\r\nNOTE;CHARSET={label}:{RUSSIAN}\r\nEND:VCARD\r\n");
    let input = encode(&card("koi8-r").repeat(100), "KOI8-R");
    assert_same(&convert(&Options::new().window(2048), input), &card("UTF-8").repeat(100));
}

#[test]
fn a_formats_label_is_tested_as_any_claim_is() {
    let script = |label| format!("# coding: {label}\n# {RUSSIAN}\n");
    let decoded = unbake::decode(script("koi8-r").as_bytes()).report().clone();
    assert!(decoded.detection().declarations()[0].is_overruled());
    assert_eq!(
        convert(&Options::new(), encode(&script("koi8-r"), "windows-1251")),
        script("utf-8")
    );
}

#[test]
fn a_label_is_found_after_long_opening_comments() {
    let comments = "# A. Translator, 2004.\n".repeat(200);
    let catalogue = |label| {
        format!(
            "{comments}msgid \"\"\nmsgstr \"Content-Type: text/plain; charset={label}\\n\"\n# я\n"
        )
    };
    assert_same(
        &convert(&Options::new(), encode(&catalogue("KOI8-R"), "KOI8-R")),
        &catalogue("UTF-8"),
    );
}

#[track_caller]
fn assert_becomes(name: &str, old: &str, new: &str) {
    let options = Options::new().path(name);
    assert_same(&convert(&options, encode(old, "windows-1252")), new);
    assert_same(&convert(&options, new), new);
}

#[test]
fn ofx_has_two_lines_that_must_agree() {
    let statement = |encoding, charset| {
        format!(
            "OFXHEADER:100\r\nENCODING:{encoding}\r\nCHARSET:{charset}\r\n\r\n<OFX><MEMO>Café charset:latin1\r\n"
        )
    };
    assert_becomes("a.ofx", &statement("USASCII", "1252"), &statement("UTF-8", "NONE"));
}

#[test]
fn a_resource_script_gets_a_code_page() {
    let script = |page| {
        format!("#include \"a.h\"\r\n#pragma code_page({page})\r\nSTRINGTABLE {{ 1 \"Café\" }}\r\n")
    };
    assert_becomes("a.rc", &script(1252), &script(65001));
    let bare = "#include \"a.h\"\r\nSTRINGTABLE { 1 \"Café\" }\r\n";
    assert_becomes("a.rc", bare, &format!("#pragma code_page(65001)\r\n{bare}"));
    for other in
        ["#include \"a.h\"\r\n1 ICON \"a.ico\"\r\n", "set signature = \"Le café est fermé\"\n"]
    {
        assert_becomes("a.rc", other, other);
    }
}

#[test]
fn a_coding_line_is_rewritten_however_late_the_text_needs_it() {
    let script = |label| format!("# coding: {label}\n{}# Le café est fermé\n", ascii(5000));
    for window in [1024, 1 << 20] {
        let input = encode(&script("latin1"), "windows-1252");
        assert_same(&convert(&Options::new().window(window), input), &script("utf-8"));
    }
}

#[test]
fn other_dialects_get_their_own_spelling() {
    assert_becomes("a.sql", "SET NAMES WIN1252;\n", "SET NAMES UTF8;\n");
    let page = |label| format!("<p>\n<%@ page pageEncoding=\"{label}\" %>Le café est fermé");
    assert_becomes("a.jsp", &page("latin1"), &page("UTF-8"));
}

#[test]
fn some_readers_need_a_bom() {
    let needs_bom = |name| Options::new().path(name).reader_needs_bom();
    assert_eq!(["a.ASPX", "a.master", "a.ps1"].map(needs_bom), [true; 3]);
    assert_eq!(["a.asp", "a.php", "a.rc", "aspx"].map(needs_bom), [false; 4]);
}

#[test]
fn a_jsp_download_keeps_its_encoding_and_names_its_sources() {
    let page = |added| {
        format!(
            "<%@ page contentType=\"application/vnd.ms-excel; charset=latin1\"{added} %>\n<html><head><meta charset=latin1>Café"
        )
    };
    assert_becomes("a.jsp", &page(""), &page(" pageEncoding=\"UTF-8\""));
    let page = |label| {
        format!(
            "<%@ page contentType=\"text/csv; charset=latin1\" %>\n<%@ page pageEncoding=\"{label}\" %><html>Café"
        )
    };
    assert_becomes("a.jsp", &page("latin1"), &page("UTF-8"));
    let other = "<%@ Page ContentType=\"text/csv; charset=latin1\" %>Le café est fermé";
    assert_becomes("a.aspx", other, other);
}

#[test]
fn a_dumps_labels_count_all_through_it_but_not_in_its_strings() {
    let dump = |set, collation| {
        let rows =
            "INSERT INTO t VALUES ('it\\'s a café:\nSET NAMES latin1;\n'); -- don't\n".repeat(40);
        format!(
            "SET NAMES {set} COLLATE {collation};\n{rows}/*!50003 SET character_set_client  = {set} */ ;\n"
        )
    };
    let (old, new) = (dump("latin1", "latin1_bin"), dump("utf8mb4", "utf8mb4_general_ci"));
    assert_same(&convert(&Options::new().window(1024), encode(&old, "windows-1252")), &new);
}

#[test]
fn what_is_no_stale_label_stays() {
    for (name, text) in [
        ("a.py", "import a\n# coding: latin1\n# Ярмарка"),
        ("a.py", "#\n#\n# coding: latin1\n# Ярмарка"),
        ("a.py", "s = '-*- coding: latin1 -*-' # Ярмарка\n"),
        ("a.py", "# encoding: base64\n# Ярмарка"),
        ("a.rb", "# encoding: iso-8859-1\np \"\\xE9\" =~ /\\xE9/\n"),
        ("a.rb", "# encoding: ascii-8bit\n# Ярмарка"),
        ("a.rb", "# -*- coding: us-ascii -*-\n# Ярмарка"),
        ("a.pot", "msgid \"\"\nmsgstr \"\"\n\"Content-Type: text/plain; charset=CHARSET\\n\"\n"),
        (
            "a.po",
            "msgid \"\"\nmsgstr \"\"\n\nmsgid \"\"\n\"Content-Type: text/plain; charset=gbk\"\n",
        ),
        (
            "a.tex",
            "\\documentclass{a}\\usepackage[utf8x]{inputenc}\n\\begin{document}\n\\usepackage[latin1]{inputenc}\n",
        ),
        ("a.php", "<?php header('Content-Type: text/csv; charset=sjis');\n"),
        ("a.php", "<?php header('Content-Type: text/html; charset=iso-8859-' . $part);\n"),
        ("a.php", "<?php curl_header('Content-Type: text/html; charset=sjis');\n"),
        ("a.html", "<p>Send header('Content-Type: text/html; charset=sjis');\n"),
        ("a.sql", "/*!40101 SET NAMES binary */;\nSET character_set_client = @saved;\n"),
        ("a.txt", "To load it, type:\nSET NAMES latin1;\n"),
    ] {
        named_and_not(name).iter().for_each(|options| assert_eq!(convert(options, text), text));
    }
    assert_becomes(
        "a.md",
        "# Encoding: latin1\nLe café est fermé",
        "# Encoding: latin1\nLe café est fermé",
    );
}

#[test]
fn a_label_within_data_is_not_the_files_own() {
    for (name, text) in [
        (
            "a.patch",
            "--- a/i.html\n+++ b/i.html\n@@ -1 +1 @@\n-<meta charset=\"euc-kr\">\n+<meta charset=\"utf-8\">\n",
        ),
        (
            "a.diff",
            "commit 1f\nAuthor: A <a@example.org>\n\ndiff --git a b\n@@ -1 +1 @@\n <head><meta charset=gbk>\n",
        ),
        ("a.diff", "--- a.py\n+++ a.py\n@@ -1 +1 @@\n-# vim: fileencoding=gbk\n+# Ярмарка\n"),
        ("a.jsonl", "{\"id\":1,\"html\":\"<head><meta charset=gbk></head>\"}\n"),
        ("a.jsonl", "{\"code\":\"# -*- coding: gbk -*-\\nЯрмарка\"}\n"),
        ("a.jsonl", "\"<head><meta charset=gbk>\"\n"),
        ("a.json", "[\n  {\n    \"html\": \"<html><meta charset=gbk>\"\n  }\n]"),
        ("a.json", "[1,\n\"<meta charset=gbk>\"]"),
        ("a.csv", "id,page\n1,<meta charset=gbk>\n"),
        ("a.yml", "page: <meta charset=gbk>\n"),
        ("a.md", "Text\n\n    <meta charset=gbk>\n"),
        ("a.py", "import re\ns = '''\n<meta charset=gbk>'''\n"),
        ("a.js", "document.write('<meta charset=gbk>');\n"),
        ("a.csv", "id,page\n1,\"<html><meta charset=gbk>\"\n"),
        ("a.sql", "INSERT INTO pages VALUES (1,'<head><meta charset=gbk></head>');\n"),
        ("a.sql", "UPDATE pages SET body = '<head><meta charset=gbk></head>';\n"),
        ("a.md", "# Old pages\n\n```html\n<meta charset=\"latin1\">\n```\n"),
        ("a.md", "<p align=center>Notes</p>\n\n~~~\n<meta charset=\"latin1\">\n~~~\n"),
        ("a.md", "# Old pages\n\n    <meta charset=\"latin1\">\n"),
        ("a.md", "Write `<meta charset=latin1>` first.\n"),
        ("a.sh", "#!/bin/sh\nsed -i 's/<meta charset=gbk>//' *.html\n"),
        ("a.txt", "a:1:{i:0;s:18:\"<meta charset=gbk>\";}"),
    ] {
        for options in named_and_not(name) {
            assert_eq!(convert(&options, text), text);
            assert_eq!(options.detect(text.as_bytes()).input_type(), InputType::Text, "{text}");
        }
    }
}

#[test]
fn a_page_after_junk_and_a_fragment_that_starts_with_words_are_markup() {
    for text in [
        "Warning: no such table in line 3\n<html><head><meta charset=@>",
        "Unknown column `a' in <b>a.php</b><meta charset=@>",
        "Update your settings <a href=a>here</a>; <meta charset=@>",
        "Use this &amp; that;<b>now</b>;\n<meta charset=@>",
        "+++ News +++ <meta charset=@>",
        "[[!Login]]<meta charset=@>",
        "[notice] started\n<html><meta charset=@>",
        "\"Hello,\" she said, \"<b>come in</b>\" <meta charset=@>",
        "{include file=\"top.tpl\"}<meta charset=@>",
        "#set($a = 1)\n<html><meta charset=@>",
        "<html><meta charset=@><pre>\n```\n</pre>",
    ] {
        assert_eq!(convert(&Options::new(), text.replace('@', "gbk")), text.replace('@', "utf-8"));
    }
}

#[test]
fn markdown_that_names_a_tag_is_judged_whole() {
    let garbled = misread(RUSSIAN, "UTF-8", "windows-1252");
    let article = format!("# Styles\n\nPut rules in a `<style>` element.\n\n{garbled}");
    assert_eq!(Options::new().check_page(article).verdict(), unbake::Verdict::Garbled);
}

#[test]
fn a_programs_pattern_is_no_label_and_what_it_writes_is() {
    let meta = "<meta http-equiv=\"Content-Type\" content=\"text/html; charset=@\">";
    // The scanner takes the first `>` for the end of `<?php`.
    let program = |code: &str, label| {
        format!(
            "<?php $a->b();\n{}{}",
            "// More.\n".repeat(120),
            code.replace('^', meta).replace('@', label)
        )
    };
    for code in [
        "$page = preg_replace('{<head>(.*?)^}i', '', $remote);",
        "$page = str_replace(\n    '^',\n    '', $remote);",
        "if (strpos(trim($remote), '^')) {}",
        "$wanted = '#^#i';",
    ] {
        for mode in [DeclarationMode::Rewrite, DeclarationMode::Remove] {
            let old = program(code, "EUC-JP");
            assert_same(&convert(&Options::new().declaration(mode), &old), &old);
            assert_eq!(unbake::detect(old.as_bytes()).declarations(), []);
        }
    }
    for code in [
        "echo '^';",
        "echo str_replace('a', 'b', $top) . '^';",
        "$top = \"{$start}\" . '^';",
        "$a = preg_replace('/a/', '', $b); ?>^",
        "echo <<<END\n<link href=\"/match(\">^",
    ] {
        assert_same(&convert(&Options::new(), program(code, "EUC-JP")), &program(code, "utf-8"));
    }
}

/// Lines of every format, in any order.
#[test]
fn chunks_never_matter_to_a_formats_edits() {
    const MORE: [&str; 12] = [
        "INSERT INTO t VALUES ('",
        "я",
        "');\n",
        "\\0",
        "s:2:\"",
        "\";",
        "{\\rtf1",
        "\r",
        "<?php $a->b(); ",
        "CREATE TABLE t (a blob, b text) CHARSET=latin1;\n",
        "<meta charset=gbk>",
        "preg_match('",
    ];
    let lines = LABELLED.iter().map(|(_, text, old, _)| with_label(text, old));
    let lines = Vec::from_iter(lines);
    let lines = Vec::from_iter(lines.iter().flat_map(|text| text.split_inclusive('\n')));
    for_each_seed(1500, |rng| {
        let text = String::from_iter((0..rng.usize(1..25)).map(|_| match rng.u8(..8) {
            0 => "#".repeat(rng.usize(..1100)) + "\n",
            1..4 => pick(rng, &MORE).to_owned(),
            _ => pick(rng, &lines).to_owned(),
        }));
        let input = encode(&text, pick(rng, &["KOI8-R", "UTF-8"]));
        let options = Options::new().window(random_window(rng)).line_buffered(one_in(rng, 4));
        let options = options.path(pick(rng, &["a", "a", "a.sql", "a.php", "a.rc", "a.py"]));
        let options = with_random_edits(rng, options).recode_anyway(one_in(rng, 4));
        let whole = by_transcoder(&options, [&input[..]]);
        let chunked = by_transcoder(&options, random_chunks(rng, &input));
        assert_same(&chunked.text, &whole.text);
        assert_eq!(chunked.error, whole.error);
        match options.decode(&input) {
            Ok(decoded) => {
                assert_same(decoded.text(), &whole.text);
                assert_eq!(&chunked.report, decoded.report());
            }
            Err(error) => assert_eq!(Some(error), whole.error),
        }
    });
}
