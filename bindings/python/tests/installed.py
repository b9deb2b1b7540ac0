"""Run by `.ci/python` in an environment that holds the package and nothing else."""

import importlib.metadata
import sys

import unbake

assert unbake.__file__.startswith(sys.prefix)
assert unbake.decode("<p>Привет, мир".encode("cp1251")).text == "<p>Привет, мир"
assert unbake.chardet.detect("Grüße".encode())["encoding"] == "utf-8"

[distribution] = importlib.metadata.distributions()
assert distribution.version == unbake.__version__
assert "help(unbake)" in distribution.read_text("METADATA")
files = {file.name: file for file in distribution.files}
assert {"py.typed", "_native.pyi"} <= files.keys()
for name in ("LICENSE-APACHE", "LICENSE-MIT", "NOTICE.md"):
    assert len(files[name].read_text("utf-8")) > 500, name
