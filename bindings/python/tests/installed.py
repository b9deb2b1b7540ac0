"""Run by CI in an environment that holds the package and nothing else."""

import importlib.metadata
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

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

command = shutil.which("unbake", path=sysconfig.get_path("scripts"))
assert not Path(command).read_bytes().startswith(b"#!"), "the command must not start Python"
for start in ([command], [sys.executable, "-I", "-m", "unbake"]):
    done = subprocess.run(start, input="<p>Привет, мир".encode("cp1251"), capture_output=True)
    assert (done.returncode, done.stdout.decode()) == (0, "<p>Привет, мир"), done
    done = subprocess.run([*start, "--no such flag"], capture_output=True)
    assert done.returncode == 2, done
    assert b"--no such flag" in done.stderr, done
