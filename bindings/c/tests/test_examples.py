"""The examples, which `.ci/c` has built in the current folder against the installed library."""

import os
import subprocess
import unittest
from pathlib import Path

VALGRIND = ["valgrind", "--quiet", "--error-exitcode=99", "--leak-check=full"]
FILTERS = [[*VALGRIND, "./filter"], ["./filter-static"], ["./reader"]]
TITLES = [[*VALGRIND, "./title"], ["php", "dom.php"], ["java", "-XX:TieredStopAtLevel=1", "Title"]]

TITLE = "図書館は来週の月曜日から休館します"
# The title comes before the label, which is stale. The page takes several reads.
PAGE = f"<html><head><title>{TITLE}</title><meta charset=iso-8859-1></head><body>" + "<p>蔵書点検のため。\n" * 9000
OVERRULED = 'warning: read as Shift_JIS; label overruled: meta "iso-8859-1"\n'


def run(command, stdout=subprocess.PIPE, **arguments):
    done = subprocess.run(command, check=False, stdout=stdout, stderr=subprocess.PIPE, **arguments)
    return done.returncode, (done.stdout or b"").decode(), done.stderr.decode()


class Examples(unittest.TestCase):
    def assert_each(self, commands, data, text, warnings="", arguments=()):
        for command in commands:
            with self.subTest(command):
                self.assertEqual(run([*command, *arguments], input=data), (0, text, warnings))

    def assert_each_fails(self, commands, words, **arguments):
        for command in commands:
            with self.subTest(command):
                code, _, messages = run(command, **arguments)
                self.assertEqual(code, 1, messages)
                self.assertRegex(messages, f"(?m)^error: .*{words}")

    def test_a_legacy_page_with_a_stale_label(self):
        text = PAGE.replace("iso-8859-1", "utf-8").replace("<head>", '<head><meta charset="utf-8">')
        self.assert_each(FILTERS, PAGE.encode("shift_jis"), text, OVERRULED)
        self.assert_each(TITLES, PAGE.encode("shift_jis"), f"{TITLE}\n", OVERRULED)

    def test_a_fragment_with_a_stale_header_and_a_late_title(self):
        page = f"<style>{'p { margin: 0 } ' * 9000}</style><title>{TITLE}</title>".encode("euc_jp")
        warning = 'warning: read as EUC-JP; label overruled: header "utf-8"\n'
        self.assert_each(TITLES, page, f"{TITLE}\n", warning, ["text/html; charset=utf-8"])

    def test_empty_input(self):
        self.assert_each(FILTERS, b"", "")
        self.assert_each(TITLES, b"", "\n")

    def test_a_refusal_is_an_error(self):
        data = b'a:1:{i:0;s:4:"caf\xe9";}'
        self.assert_each_fails(FILTERS, "serialized", input=data)
        self.assert_each_fails([[*command, "text/plain"] for command in TITLES], "serialized", input=data)

    def test_a_failed_read_is_an_error(self):
        folder = os.open(".", os.O_RDONLY)
        self.addCleanup(os.close, folder)
        self.assert_each_fails(FILTERS + TITLES, "", stdin=folder)

    def test_a_failed_write_is_an_error(self):
        with open("/dev/full", "wb") as full:
            self.assert_each_fails(FILTERS, "space", input=b"text", stdout=full)

    @unittest.skipUnless("UNBAKE_PAGES" in os.environ, "the real pages are not beside the project")
    def test_the_filter_gives_the_commands_text_on_real_pages(self):
        paths = [path for path in Path(os.environ["UNBAKE_PAGES"]).rglob("*") if path.is_file()]
        self.assertTrue(paths)
        for path in paths:
            with self.subTest(path):
                page = path.read_bytes()
                _, text, _ = run([os.environ["UNBAKE_COMMAND"], "-q"], input=page)
                self.assertEqual(run(["./filter"], input=page)[:2], (0, text))
