//! Interpreters and compilers, which take a file's encoding from its own label.

use crate::*;

#[test]
#[ignore = "needs python3 and ruby"]
fn a_coding_line() {
    for (text, label) in [(RUSSIAN, "cp1251"), (JAPANESE, "euc-jp")] {
        let script =
            encode(&format!("#!/bin/x\n# -*- coding: {label} -*-\nprint('{text}')\n"), label);
        assert_eq!(read_by(&[PYTHON], "a.py", &script).trim(), text);
        let script =
            encode(&format!("# encoding: {label}\nprint '{text}'.encode('UTF-8')\n"), label);
        assert_eq!(read_by(&["ruby"], "a.rb", &script), text);
    }
}

#[test]
#[ignore = "needs gettext and python3"]
fn a_catalogue() {
    let look_up =
        "import gettext, sys; print(gettext.GNUTranslations(sys.stdin.buffer).gettext('Fair'))";
    let script = format!("set -o pipefail; msgfmt -o - \"$0\" | {PYTHON} -c \"{look_up}\"");
    for (text, label) in [(RUSSIAN, "KOI8-R"), (JAPANESE, "EUC-JP")] {
        let catalogue = format!(
            "msgid \"\"\nmsgstr \"\"\n\"Content-Type: text/plain; charset={label}\\n\"\n\n\
             msgid \"Fair\"\nmsgstr \"{text}\"\n"
        );
        assert_eq!(
            read_by(&["bash", "-c", &script], "a.po", &encode(&catalogue, label)).trim(),
            text
        );
    }
}
