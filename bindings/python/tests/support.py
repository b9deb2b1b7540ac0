"""Texts, pages and archives that the tests share."""

import dataclasses
import doctest
import gzip
import json
import re
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]

RUSSIAN = "В понедельник читальный зал будет закрыт на ремонт, а книги можно вернуть в окошко."
JAPANESE = "図書館は来週の月曜日から、蔵書点検のため休館します。①番の窓口で髙田が承ります。"
GERMAN = "Die Bücherei schließt für zwei Wochen; wir wünschen schöne Grüße aus Köln."


def page(text, encoding, *, meta="utf-8"):
    """A page whose meta lies, unless it is told the truth."""
    html = (
        f'<html><head><meta charset="{meta}"><title>{text[:12]}</title></head>'
        f"<body><article><p>{text}</p></article></body></html>"
    )
    return html.encode(encoding)


def feed(text, encoding, label):
    items = f"<item><title>{text}</title></item>" * 2
    xml = f'<?xml version="1.0" encoding="{label}"?><rss><channel>{items}</channel></rss>'
    return xml.encode(encoding)


FEEDS = {
    "utf8": (GERMAN, "utf-8", "utf-8"),
    "koi8": (RUSSIAN, "koi8-r", "koi8-r"),
    "lying": (JAPANESE, "cp932", "utf-8"),
    "euc": (JAPANESE[:26], "euc-jp", "euc-jp"),
    "wide": (RUSSIAN, "utf-16", "utf-16"),
}


def as_json(result):
    return json.loads(json.dumps(dataclasses.asdict(result)))


def without_blanks(line):
    """A line of the command lacks the fields that a record or a row has as null or empty."""
    return {name: value for name, value in line.items() if value not in (None, [])}


def record(url, body, content_type="text/html; charset=iso-8859-1", *, kind="response"):
    """One record of a WARC, as its own gzip member."""
    block, block_type = body, content_type
    if kind == "response":
        block = f"HTTP/1.1 200 OK\r\nContent-Type: {content_type}\r\n\r\n".encode() + body
        block_type = "application/http; msgtype=response"
    head = (
        f"WARC/1.1\r\nWARC-Type: {kind}\r\nWARC-Record-ID: <urn:test:{url}>\r\n"
        f"WARC-Date: 2020-01-01T00:00:00Z\r\nWARC-Target-URI: {url}\r\n"
        f"Content-Type: {block_type}\r\nContent-Length: {len(block)}\r\n\r\n"
    )
    return gzip.compress(head.encode() + block + b"\r\n\r\n", 1, mtime=0)


def damaged(member):
    return member[:20] + b"\xff" * 40 + member[60:]


def crawl(host="example.org"):
    """Three pages, of which one has a bad byte; a picture; and a damaged record."""
    with_bad_byte = page(JAPANESE, "cp932").replace(b"</p>", b"\x82</p>")
    return b"".join(
        [
            record(f"http://{host}/ru", page(RUSSIAN, "cp1251")),
            record(f"http://{host}/logo", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "image/png"),
            damaged(record(f"http://{host}/lost", page(GERMAN, "utf-8"))),
            record(f"http://{host}/ja", with_bad_byte),
            record(f"http://{host}/de", page(GERMAN, "utf-8")),
        ]
    )


def run_examples(markdown, **names):
    """Runs the `pycon` blocks of a text as one session."""
    blocks = re.findall(r"^```pycon\n(.*?)^```", markdown, re.DOTALL | re.MULTILINE)
    session = doctest.DocTestParser().get_doctest("\n".join(blocks), names, "examples", None, 0)
    results = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(session)
    assert results.attempted > 0
    assert results.failed == 0


def manual():
    """The section of the manual on Spark, and the rest."""
    text = (ROOT / "docs/python.md").read_text("utf-8")
    [on_spark] = re.findall(r"^## Spark\n.*?(?=^## )", text, re.DOTALL | re.MULTILINE)
    return on_spark, text.replace(on_spark, "")
