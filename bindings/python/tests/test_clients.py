"""The real clients and parsers, against a server whose header and meta lie."""

import asyncio
import http.client
import io
import json
import pickle
import subprocess
import sys
import urllib.request
from xml.etree import ElementTree

import aiohttp
import bs4
import feedparser
import httpx
import lxml.etree
import lxml.html
import pytest
import requests
import scrapy.http
import trafilatura

import unbake
from support import FEEDS, GERMAN, JAPANESE, RUSSIAN, feed, page
from unbake.scrapy import DecodeMiddleware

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


def with_aiohttp(url):
    async def get():
        async with aiohttp.ClientSession() as session, session.get(url) as response:
            return unbake.from_response(response, body=await response.read())

    return asyncio.run(get())


CLIENTS = {
    "requests": lambda url: unbake.from_response(requests.get(url)),
    "httpx": lambda url: unbake.from_response(httpx.get(url)),
    "urllib": lambda url: unbake.from_response(urllib.request.urlopen(url)),
    "aiohttp": with_aiohttp,
}


@pytest.mark.parametrize("client", CLIENTS)
def test_a_reply_is_unpacked(site, client):
    texts = {"/packed": GERMAN, "/deflated": GERMAN, "/page.gz": RUSSIAN, "/tiny": "<p>a"}
    for path, text in texts.items():
        assert text in CLIENTS[client](site + path).text


@pytest.mark.parametrize("client", CLIENTS)
@pytest.mark.parametrize(
    ("path", "error", "message"),
    [
        ("/paper", ValueError, "a PDF document"),
        ("/logo", ValueError, "a PNG image"),
        ("/noise", ValueError, "refused"),
        ("/cut.gz", EOFError, "gzip"),
        ("/range", EOFError, "206"),
    ],
)
def test_what_is_no_whole_page_is_an_error(site, client, path, error, message):
    with pytest.raises(error, match=message):
        CLIENTS[client](site + path)


def test_a_dropped_connection_is_an_error_even_where_the_client_sees_none(site):
    with pytest.raises(http.client.IncompleteRead):
        CLIENTS["urllib"](site + "/cut")
    with urllib.request.urlopen(site + "/cut") as response:
        body = response.read(99_999)
    with pytest.raises(EOFError, match="of 9999 bytes"):
        unbake.from_response(response, body=body)
    with urllib.request.urlopen(site + "/cut") as response, pytest.raises(EOFError):
        unbake.open(response).read()
    with urllib.request.urlopen(site + "/ru") as response:
        assert RUSSIAN in unbake.open(response).read()


def test_the_reply_to_head_is_not_cut_short(site):
    by_urllib = urllib.request.urlopen(urllib.request.Request(site + "/ru", method="HEAD"))
    for response in (requests.head(site + "/ru"), httpx.head(site + "/ru"), by_urllib):
        assert unbake.from_response(response).text == ""


def test_urllib_gives_its_body_once_and_a_wrong_option_does_not_spend_it(site):
    response = urllib.request.urlopen(site + "/ru")
    with pytest.raises(LookupError):
        unbake.from_response(response, encoding="klingon")
    assert RUSSIAN in unbake.from_response(response).text
    with pytest.raises(ValueError, match="only once"):
        unbake.from_response(response)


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


@pytest.mark.parametrize("name", FEEDS)
def test_parsers_that_believe_labels_read_an_opened_feed_rightly(name):
    for title_of in (
        lambda file: lxml.etree.parse(file.buffer).findtext(".//title"),
        lambda file: ElementTree.parse(file).findtext(".//title"),
        lambda file: feedparser.parse(file.buffer).entries[0].title,
    ):
        with unbake.open(io.BytesIO(feed(*FEEDS[name]))) as file:
            assert title_of(file) == FEEDS[name][0]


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


FEED_SPIDER = f"""
import scrapy.spiders

class Spider(scrapy.spiders.XMLFeedSpider):
    name = "test"
    start_urls = [f"SITE/{{name}}.xml" for name in {list(FEEDS)}]
    custom_settings = {{
        "DOWNLOADER_MIDDLEWARES": {{"unbake.scrapy.DecodeMiddleware": 585}},
        "TELNETCONSOLE_ENABLED": False,
        "REMOTE_CONTROL_ENABLED": False,
    }}

    def parse_node(self, response, node):
        yield {{"url": response.url, "title": node.xpath("title/text()").get()}}
"""


def crawled(spider, site, folder):
    (folder / "spider.py").write_text(spider.replace("SITE", site))
    crawl = [sys.executable, "-m", "scrapy", "runspider", "spider.py", "-o", "items.json"]
    log = subprocess.run(crawl, cwd=folder, capture_output=True, text=True, check=True).stderr
    assert "ERROR" not in log
    assert not [line for line in log.splitlines() if "WARNING" in line and "unbake" in line]
    return json.loads((folder / "items.json").read_bytes())


def test_a_feed_spider_reads_every_feed(site, tmp_path):
    items = [(item["url"], item["title"]) for item in crawled(FEED_SPIDER, site, tmp_path)]
    assert sorted(items) == sorted(2 * [(f"{site}/{name}.xml", FEEDS[name][0]) for name in FEEDS])


def through_the_middleware(body, kind=scrapy.http.HtmlResponse, **options):
    request = scrapy.Request("http://example.org/")
    return DecodeMiddleware(**options).process_response(request, kind(request.url, body=body))


def test_a_copy_of_a_scrapy_response_keeps_its_text():
    garbled = page(GERMAN.encode().decode("cp1252"), "utf-8")
    response = through_the_middleware(garbled, repair=True)
    assert isinstance(response, scrapy.http.HtmlResponse)
    for copy in (response.copy(), response.replace(url="http://example.org/b").replace(status=201)):
        assert copy.css("p::text").get() == GERMAN
    assert response.replace(body="<p>new").text == "<p>new"
    assert pickle.loads(pickle.dumps(type(response))) is type(response)


@pytest.mark.parametrize("name", ["utf8", "koi8", "euc"])
def test_lxml_knows_a_scrapy_responses_encoding(name):
    response = through_the_middleware(feed(*FEEDS[name]), scrapy.http.XmlResponse)
    parser = lxml.etree.XMLParser(encoding=response.encoding)
    assert lxml.etree.fromstring(response.body, parser).findtext(".//title") == FEEDS[name][0]


def test_scrapy_gets_no_text_for_a_pdf():
    response = through_the_middleware(b"%PDF-1.7\n")
    assert (type(response), response.body) == (scrapy.http.Response, b"%PDF-1.7\n")


def test_a_scrapy_crawl(site, tmp_path):
    items = {item["path"]: item for item in crawled(SPIDER, site, tmp_path)}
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
