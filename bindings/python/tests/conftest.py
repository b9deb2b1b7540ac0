import gzip
import json
import os
import subprocess
import threading
import zlib
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from support import FEEDS, GERMAN, JAPANESE, ROOT, RUSSIAN, crawl, feed, page


@pytest.fixture(scope="session")
def command():
    """Runs the `unbake` command: the one that UNBAKE_COMMAND names, or else a new build."""
    if not (program := os.environ.get("UNBAKE_COMMAND")):
        build = ["cargo", "build", "--bin", "unbake", "--message-format", "json"]
        lines = subprocess.check_output(build, cwd=ROOT).splitlines()
        [program] = filter(None, (json.loads(line).get("executable") for line in lines))

    def run(*arguments, input=b""):
        return subprocess.run([program, "-q", *arguments], input=input, capture_output=True)

    return run


@pytest.fixture(scope="session")
def command_lines(command):
    """The lines of `unbake warc`."""

    def lines(*arguments):
        done = command("warc", *arguments)
        return [json.loads(line) for line in done.stdout.splitlines()]

    return lines


@pytest.fixture
def archive(tmp_path):
    path = tmp_path / "crawl" / "a.warc.gz"
    path.parent.mkdir()
    path.write_bytes(crawl())
    return path


LIE = {"Content-Type": "text/html; charset=iso-8859-1"}
LINKS = '<a href="/ja">1</a><a href="/packed">2</a><a href="/logo">3</a><a href="/find?q=мир">4</a>'
XML = {"Content-Type": "application/xml"}
REPLIES = {
    "/ru": (200, LIE, page(RUSSIAN, "cp1251").replace(b"</article>", LINKS.encode("cp1251"))),
    "/ja": (200, LIE, page(JAPANESE, "cp932")),
    "/packed": (200, LIE | {"Content-Encoding": "gzip"}, gzip.compress(page(GERMAN, "utf-8"))),
    "/garbled": (200, LIE, page(GERMAN.encode().decode("cp1252"), "utf-8")),
    "/logo": (200, {"Content-Type": "image/png"}, b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"),
    "/moved": (302, {"Location": "/ja"}, b""),
    "/short": (200, {"Content-Type": "text/plain; charset=koi8-r"}, "да".encode("koi8-r")),
    "/paper": (200, LIE, b"%PDF-1.7\n1 0 obj << /Type /Catalog >> endobj\n"),
    "/noise": (200, LIE, bytes([7, 0, 0, 0, 200, 1, 0, 0, 33, 0, 91]) * 300),
    "/deflated": (200, LIE | {"Content-Encoding": "deflate"}, zlib.compress(page(GERMAN, "utf-8"))),
    "/page.gz": (200, {}, gzip.compress(page(RUSSIAN, "cp1251"))),
    "/tiny": (200, LIE | {"Content-Encoding": "gzip"}, gzip.compress(b"<p>a")),
    "/cut": (200, LIE | {"Content-Length": 9999}, page(RUSSIAN, "cp1251")),
    "/cut.gz": (200, {}, gzip.compress(page(RUSSIAN, "cp1251"))[:-20]),
    "/range": (206, LIE | {"Content-Range": "bytes 0-3/99"}, b"<p>a"),
    **{f"/{name}.xml": (200, XML, feed(*how)) for name, how in FEEDS.items()},
    "/find?q=%EC%E8%F0": (200, LIE, page("found", "ascii")),
}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        status, headers, body = REPLIES.get(self.path, (404, {}, b""))
        self.send_response(status)
        for name, value in ({"Content-Length": len(body)} | headers).items():
            self.send_header(name, value)
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(body)

    do_HEAD = do_GET

    def log_message(self, *_):
        pass


@pytest.fixture
def site(monkeypatch):
    """The address of a server on loopback whose headers and metas lie."""
    monkeypatch.setenv("no_proxy", "*")
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()
