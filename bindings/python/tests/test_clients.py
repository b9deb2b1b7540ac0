"""The real clients and parsers, against a server whose header and meta lie."""

import json
import subprocess
import sys
import urllib.request

import bs4
import httpx
import lxml.etree
import lxml.html
import pytest
import requests
import trafilatura

import unbake
from support import GERMAN, JAPANESE, RUSSIAN

PAGES = {"/ru": RUSSIAN, "/moved": JAPANESE, "/packed": GERMAN}


def httpx_get(url):
    return httpx.get(url, follow_redirects=True)


@pytest.mark.parametrize("get", [requests.get, httpx_get])
@pytest.mark.parametrize("path", PAGES)
def test_requests_and_httpx(site, get, path):
    response = get(site + path)
    assert PAGES[path] not in response.text
    decoded = unbake.from_response(response)
    assert PAGES[path] in decoded.text
    header = decoded.declarations[0]
    assert (header.source, header.label, header.overruled) == ("header", "iso-8859-1", True)


@pytest.mark.parametrize("get", [requests.get, httpx_get, urllib.request.urlopen])
def test_an_honest_header_decides_unless_the_caller_gives_another(site, get):
    decoded = unbake.from_response(get(site + "/short"))
    assert (decoded.text, decoded.source) == ("да", "header")
    other = unbake.from_response(get(site + "/short"), content_type="text/plain")
    assert other.declarations == ()


def test_the_url_is_a_hint():
    data = "本店".encode("euc-jp")
    for url in ("https://example.jp/", "https://example.ru/"):
        response = httpx.Response(200, content=data, request=httpx.Request("GET", url))
        assert unbake.from_response(response) == unbake.decode(data, url=url)
    assert unbake.decode(data, url="example.jp") != unbake.decode(data, url="example.ru")


def test_a_response_may_lack_a_request():
    assert unbake.from_response(httpx.Response(200, content=b"abc")).text == "abc"


@pytest.mark.parametrize("given", [b"<p>", "http://example.org/", None])
def test_what_is_no_response_is_refused(given):
    with pytest.raises(TypeError, match=r"unbake\.decode"):
        unbake.from_response(given)


@pytest.mark.parametrize(
    "paragraph",
    [
        lambda html: bs4.BeautifulSoup(html, "html.parser").p.text,
        lambda html: bs4.BeautifulSoup(html, "lxml").p.text,
        lambda html: lxml.html.fromstring(html).findtext(".//p"),
        trafilatura.extract,
    ],
    ids=["bs4", "bs4 on lxml", "lxml", "trafilatura"],
)
@pytest.mark.parametrize("path", PAGES)
def test_parsers(site, paragraph, path):
    assert PAGES[path] in paragraph(unbake.from_response(requests.get(site + path)).text)


def test_lxml_takes_a_feed_once_its_declaration_is_gone():
    feed = f'<?xml version="1.0" encoding="utf-8"?><title>{RUSSIAN}</title>'.encode("koi8-r")
    with pytest.raises(ValueError, match="encoding declaration"):
        lxml.etree.fromstring(unbake.decode(feed).text)
    assert lxml.etree.fromstring(unbake.decode(feed, declaration="remove").text).text == RUSSIAN


SPIDER = """
import scrapy, unbake

class Spider(scrapy.Spider):
    name = "test"
    start_urls = ["SITE/ru", "SITE/garbled"]
    custom_settings = {
        "DOWNLOADER_MIDDLEWARES": {"unbake.scrapy.DecodeMiddleware": 585},
        "UNBAKE_OPTIONS": {"repair": True},
        "COOKIES_ENABLED": False,
        "TELNETCONSOLE_ENABLED": False,
        "REMOTE_CONTROL_ENABLED": False,
    }

    def parse(self, response):
        item = {"path": response.url.removeprefix("SITE"), "body": response.body.hex()}
        if "unbake" in response.meta:
            item["text"] = response.css("p::text").get()
            item["encoding"] = response.meta["unbake"].encoding
            item["again"] = unbake.from_response(response, repair=True).text == response.text
            yield from response.follow_all(css="a")
        yield item
"""


def test_a_scrapy_crawl(site, tmp_path):
    (tmp_path / "spider.py").write_text(SPIDER.replace("SITE", site))
    crawl = [sys.executable, "-m", "scrapy", "runspider", "spider.py", "-o", "items.json"]
    log = subprocess.run(crawl, cwd=tmp_path, capture_output=True, text=True, check=True).stderr
    assert "ERROR" not in log
    assert not [line for line in log.splitlines() if "WARNING" in line and "unbake" in line]

    items = {item["path"]: item for item in json.loads((tmp_path / "items.json").read_bytes())}
    assert {path: item.get("text") for path, item in items.items()} == {
        "/ru": RUSSIAN,
        "/ja": JAPANESE,
        "/packed": GERMAN,
        "/garbled": GERMAN,
        "/logo": None,
        "/find?q=%EC%E8%F0": "found",  # A link's query goes in its page's true encoding.
    }
    assert items["/ja"]["encoding"] == "Shift_JIS"
    for path, item in items.items():
        assert bytes.fromhex(item["body"]) == requests.get(site + path).content
        assert item.get("again", path == "/logo")
