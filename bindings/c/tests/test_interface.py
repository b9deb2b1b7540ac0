"""The installed library against its header and the table of cases. `.ci/c` runs this."""

import ctypes
import json
import os
import re
import subprocess
import unittest
from concurrent.futures import ThreadPoolExecutor
from ctypes import byref, c_char_p, c_double, c_int, c_size_t, c_uint64, c_void_p
from pathlib import Path

PROJECT = Path(__file__).resolve().parents[3]
PREFIX = Path(os.environ["UNBAKE_PREFIX"])
LIBRARY = PREFIX / "lib/libunbake.so"
HEADER = (PREFIX / "include/unbake.h").read_text()
CODE = re.sub(r"/\*.*?\*/", "", HEADER, flags=re.DOTALL)
CASES = json.loads((PROJECT / "corpora/cases.json").read_bytes())

# The numbers and the types come from the header, so that a slip there fails these tests.
NUMBERS = {name.lower(): int(number) for name, number in re.findall(r"UNBAKE_(\w+) = (\d+)", CODE)}
FUNCTIONS = re.findall(r"^(\w[\w ]*[ *])(unbake_\w+)\((.*?)\);", CODE, flags=re.MULTILINE | re.DOTALL)
TYPES = {"void": None, "double": c_double, "size_t": c_size_t, "uint64_t": c_uint64}
TYPES |= dict.fromkeys(["int", "unbake_task", "unbake_status"], c_int)


def c_type(declaration):
    if "*" in declaration:
        return c_char_p if re.fullmatch(r"const char \*\w*", declaration.strip()) else c_void_p
    return TYPES[declaration.split()[0]]


C = ctypes.CDLL(str(LIBRARY))
for result, name, parameters in FUNCTIONS:
    getattr(C, name).restype = c_type(result)
    getattr(C, name).argtypes = [c_type(it) for it in parameters.split(",") if it != "void"]


def spell(value):
    if isinstance(value, list):
        return ",".join(value)
    return value if isinstance(value, str) else json.dumps(value)


def get(name, *arguments):
    value = getattr(C, f"unbake_{name}")(*arguments)
    return value.decode() if isinstance(value, bytes) else value


def run(task, chunks, **options):
    """The job's JSON, with its text, what each getter gives, and any error."""
    job = C.unbake_new(NUMBERS[task])
    for name, value in options.items():
        C.unbake_set(job, name.encode(), spell(value).encode())
    text, start, length = "", c_void_p(), c_size_t()
    for index, chunk in enumerate(chunks, 1):
        status = C.unbake_feed(job, chunk, len(chunk), index == len(chunks), byref(start), byref(length))
        text += ctypes.string_at(start, length.value).decode()

    found = json.loads(get("json", job) or "{}") | {"text": text}
    names = ["encoding", "source", "confidence", "is_final", "language", "replaced", "repairs", "verdict"]
    found["getters"] = {name: get(name, job) for name in names}
    warnings = found["getters"]["warnings"] = []
    while kind := get("warning_kind", job, len(warnings)):
        warnings.append({"kind": kind, "message": get("warning_message", job, len(warnings))})
    if status != NUMBERS["ok"]:
        found |= {"status": status, "offset": get("error_offset", job), "message": get("error", job)}
    C.unbake_free(job)
    return found


def bytes_of(case):
    return bytes.fromhex(case["hex"]) if "hex" in case else case["string"].encode()


def run_whole(case):
    return run(case["call"], [bytes_of(case)], **case["options"])


def output_of(*command, **arguments):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, encoding="utf-8", **arguments).stdout


class Cases(unittest.TestCase):
    def test_every_answer_in_the_table(self):
        self.assertTrue(CASES)
        for case in CASES:
            with self.subTest(case["what"]):
                found = run_whole(case)
                if error := case.get("error"):
                    self.assertEqual((found["status"], found["offset"]), (NUMBERS[error["kind"]], error["offset"]))
                else:
                    self.assertNotIn("status", found)
                    self.assertEqual({name: found[name] for name in case["expect"]}, case["expect"])

    def test_byte_by_byte_is_as_whole(self):
        for case in CASES:
            with self.subTest(case["what"]):
                chunks = [bytes([byte]) for byte in bytes_of(case)] + [b""]
                found, whole = run(case["call"], chunks, **case["options"]), run_whole(case)
                # After a failure the report is on as much as was fed.
                for name in ["text", "status", "offset"] if "error" in case else whole:
                    self.assertEqual(found[name], whole[name])

    def test_the_getters_agree_with_the_json(self):
        for case in CASES:
            with self.subTest(case["what"]):
                found = run_whole(case)
                getters = found["getters"]
                self.assertAlmostEqual(getters.pop("confidence"), found.get("confidence", 0), delta=1e-4)
                del getters["is_final"]
                for name, value in getters.items():
                    self.assertEqual(value or None, found.get(name) or None, name)

    def test_jobs_run_on_many_threads(self):
        with ThreadPoolExecutor(4) as pool:
            self.assertEqual(list(pool.map(run_whole, CASES * 8)), list(map(run_whole, CASES)) * 8)

    def test_text_may_hold_a_nul(self):
        self.assertEqual(run("decode", [b"a\0\xe9"], encoding="latin1")["text"], "a\0é")

    def test_a_path_gives_the_format(self):
        page = [b"<b>bold</b>"]
        self.assertEqual(run("text", page, path="a.html")["text"], "bold\n")
        self.assertEqual(run("text", page, path="a.json")["text"], "<b>bold</b>")

    def test_a_refusal_and_the_way_round(self):
        data = [b'a:1:{i:0;s:4:"caf\xe9";}']
        found = run("decode", data)
        self.assertEqual((found["status"], found["offset"]), (NUMBERS["refused"], len(found["text"])))
        found = run("decode", data, recode_anyway=True)
        self.assertNotIn("status", found)
        self.assertEqual(found["warnings"][0]["kind"], "binary")

    def test_detection_can_be_final_before_the_end(self):
        for start, is_final in [(b"plain ", 0), (b"\xff\xfea\0", 1)]:
            job = C.unbake_new(NUMBERS["detect"])
            C.unbake_feed(job, start * 1000, len(start) * 1000, 0, None, None)
            self.assertEqual(get("is_final", job), is_final)
            C.unbake_free(job)


class Header(unittest.TestCase):
    def test_it_declares_exactly_what_is_exported(self):
        exported = output_of("nm", "--dynamic", "--defined-only", "--format=just-symbols", LIBRARY)
        self.assertEqual(sorted(exported.split()), sorted(name for _, name, _ in FUNCTIONS))

    def test_it_lists_every_option_and_every_kind_of_warning(self):
        options = run("decode", [b""], unknown="")["message"].split("the choices are ")[1].split(", ")
        source = (PROJECT / "src/warning.rs").read_text()
        kinds = re.findall(r'^ +[A-Z]\w+ = "([a-z-]+)",$', source, flags=re.MULTILINE)
        self.assertEqual(
            set(re.findall(r'^ \*   "([a-z_-]+)"', HEADER, flags=re.MULTILINE)), {"path", *options, *kinds}
        )

    def test_its_example_runs_as_c_and_as_cpp(self):
        example = HEADER[HEADER.index(" *     unbake_job *job") : HEADER.index(" * Strings.")]
        program = f"""
            #include <unbake.h>
            #include <stdio.h>
            int main(void) {{
                const char page[] = "<p>caf\\xE9";
                size_t page_length = sizeof page - 1;
                {re.sub(r"(?m)^ [*]", "", example)}
            }}"""
        flags = output_of("pkg-config", "--cflags", "--libs", "unbake").split()
        strict = ["-Wall", "-Wextra", "-Wpedantic", "-Werror"]
        for compiler in [("cc", "-xc", "-std=c99"), ("c++", "-xc++", "-std=c++11")]:
            output_of(*compiler, *strict, "-", *flags, "-o", "example", input=program)
            self.assertEqual(output_of("./example"), "<p>café")

    def test_the_versions_agree(self):
        version = re.search(r'^version = "(.*)"', (PROJECT / "Cargo.toml").read_text(), flags=re.MULTILINE)[1]
        self.assertEqual(get("version"), version)
        self.assertEqual(output_of("pkg-config", "--modversion", "unbake").strip(), version)

    def test_the_soname_is_the_one_that_it_names(self):
        soname = re.search(r"soname: \[(.*)\]", output_of("readelf", "--dynamic", LIBRARY))[1]
        self.assertIn(f" {soname},", HEADER)
        self.assertTrue(LIBRARY.with_name(soname).samefile(LIBRARY))
