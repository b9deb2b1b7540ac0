"""The build backend (PEP 517): maturin's, with the `unbake` command added to the wheel.

maturin builds an extension or a program, but not both. The wheel holds the program itself as its
script, so that a call from a shell's loop does not start Python.
"""

import argparse
import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import maturin
from maturin import build_sdist, prepare_metadata_for_build_wheel

import unbake_command

__all__ = ["build_editable", "build_sdist", "build_wheel", "prepare_metadata_for_build_wheel"]

Settings = Mapping[str, Any] | None

# maturin makes this folder, which it finds by the extension's name, the wheel's `.data`.
DATA = Path("unbake._native.data")


@contextmanager
def command_in_data(settings: Settings) -> Iterator[None]:
    """Builds the command for the extension's target, and keeps it in `DATA` for a while."""
    parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
    parser.add_argument("--target")
    parser.add_argument("--locked", action="store_true")
    asked, _ = parser.parse_known_args(maturin.get_maturin_pep517_args(settings))
    options = ["--target", asked.target] if asked.target else []
    command = unbake_command.build(*options, *(["--locked"] if asked.locked else []))

    (DATA / "scripts").mkdir(parents=True, exist_ok=True)
    try:
        shutil.copy(command, DATA / "scripts")
        yield
    finally:
        shutil.rmtree(DATA)


def build_wheel(
    wheel_directory: str, config_settings: Settings = None, metadata_directory: str | None = None
) -> str:
    """Builds a wheel, and returns its name."""
    with command_in_data(config_settings):
        return maturin.build_wheel(wheel_directory, config_settings, metadata_directory)


def build_editable(
    wheel_directory: str, config_settings: Settings = None, metadata_directory: str | None = None
) -> str:
    """Builds the wheel for `pip install --editable` (PEP 660), and returns its name."""
    with command_in_data(config_settings):
        return maturin.build_editable(wheel_directory, config_settings, metadata_directory)
