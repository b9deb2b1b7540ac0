"""Builds the `unbake` command. As a script, it hands its arguments to cargo and prints the path."""

import json
import shutil
import subprocess
import sys
from pathlib import Path


def build(*options: str) -> Path:
    """Builds the command for release, with more options for cargo, and returns its path."""
    # The crate is three folders up in a checkout, and one in an sdist.
    crate = next(up for up in Path(__file__).resolve().parents if (up / "src/bin").is_dir())
    # maturin leaves the crate's lock file out of an sdist, so a copy travels beside this file.
    if not (crate / "Cargo.lock").exists():
        shutil.copy(Path(__file__).with_name("command.lock"), crate / "Cargo.lock")
    cargo = ["cargo", "build", "--release", "--bin", "unbake", *options]
    cargo += ["--manifest-path", str(crate / "Cargo.toml")]
    cargo += ["--message-format", "json-render-diagnostics"]
    try:
        done = subprocess.run(cargo, stdout=subprocess.PIPE, check=False)
    except FileNotFoundError:
        sys.exit("To build unbake from source, put cargo from Rust 1.88 or later on the PATH.")
    if done.returncode != 0:
        sys.exit(done.returncode)
    messages = map(json.loads, done.stdout.splitlines())
    [executable] = filter(None, (message.get("executable") for message in messages))
    return Path(executable)


if __name__ == "__main__":
    print(build(*sys.argv[1:]))
