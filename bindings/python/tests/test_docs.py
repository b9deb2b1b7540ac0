"""The examples in the docs and the docstrings. Those for Spark are run beside its tests."""

import doctest
import importlib

import pytest

from support import ROOT, manual, run_examples


def test_the_manual(site, archive, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "cities.csv").write_bytes("city,dish\r\nKöln,Klöße\r\n".encode("cp1252"))
    _, but_for_spark = manual()
    run_examples(but_for_spark, url=site + "/ru")


def test_the_readme():
    run_examples((ROOT / "bindings/python/DESCRIPTION.md").read_text("utf-8"))


@pytest.mark.parametrize("module", ["", "._file", "._transcoder", "._whole", ".chardet"])
def test_docstrings(module):
    results = doctest.testmod(importlib.import_module("unbake" + module))
    assert results.attempted > 0
    assert results.failed == 0
