"""The package gives the answers of the command."""

import json
import os
from pathlib import Path

import pytest

import unbake
from support import ROOT, as_json

CASES = json.loads((ROOT / "corpora/cases.json").read_bytes())

# UNBAKE_PAGES names a further folder of pages, which are not the project's to keep.
FOLDERS = [ROOT / "corpora/reports", *map(Path, filter(None, [os.environ.get("UNBAKE_PAGES")]))]


@pytest.mark.parametrize("wrap", [bytes, bytearray], ids=["at once", "in parts"])
@pytest.mark.parametrize("case", CASES, ids=lambda case: case["what"])
def test_the_table_of_cases(case, wrap):
    call = getattr(unbake, case["call"])
    if case["call"] in ("repair", "check"):
        given = case["string"]
    else:
        given = wrap(bytes.fromhex(case["hex"]) if "hex" in case else case["string"].encode())

    if "error" in case:
        with pytest.raises({"malformed": UnicodeDecodeError}[case["error"]["kind"]]) as raised:
            call(given, **case["options"])
        assert raised.value.start == case["error"]["offset"]
    elif isinstance(result := call(given, **case["options"]), str):
        assert result == case["expect"]["text"]
    else:
        assert {name: as_json(result)[name] for name in case["expect"]} == case["expect"]


@pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)
def test_pages_get_the_text_and_the_report_of_the_command(folder, command, tmp_path):
    report = tmp_path / "report.json"
    compared = 0
    for path in sorted(path for path in folder.rglob("*") if path.is_file()):
        data = path.read_bytes()
        if data.startswith(b"\x1f\x8b"):
            continue  # Only the command unpacks.
        done = command("--report", report, input=data)
        found = as_json(unbake.decode(data))
        assert found.pop("text").encode() == done.stdout, path
        assert found.items() <= json.loads(report.read_bytes()).items(), path
        assert unbake.text(data).encode() == command("text", input=data).stdout, path
        compared += 1
    assert compared > 40


def test_a_detection_and_an_assessment_have_just_the_fields_of_the_json(command):
    data = "<meta charset=latin1><p>GrÃ¼ÃŸe aus KÃ¶ln".encode()
    for call, result in [("detect", unbake.detect(data)), ("check", unbake.check(data.decode()))]:
        line = json.loads(command(call, "--json", input=data).stdout)
        # The command decodes too, and so has a report's fields.
        for name in ("path", "replaced", "repairs", "mixed"):
            line.pop(name, None)
        assert as_json(result) == line
