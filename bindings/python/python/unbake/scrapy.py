"""A downloader middleware for Scrapy.

In `settings.py`:

    DOWNLOADER_MIDDLEWARES = {"unbake.scrapy.DecodeMiddleware": 585}

585 puts it after the body is unpacked (590), and before Scrapy looks for a meta refresh (580).
"""

from __future__ import annotations

import codecs
import dataclasses
from typing import TYPE_CHECKING, Any

import lxml.etree
from scrapy import http
from scrapy.http import Request, Response, TextResponse
from scrapy.spiders import XMLFeedSpider

from . import _native
from ._options import Options, native_options
from ._results import Decoded, Report
from ._whole import decode

if TYPE_CHECKING:
    from scrapy import Spider
    from scrapy.crawler import Crawler
    from typing_extensions import Self, Unpack

__all__ = ["DecodeMiddleware"]


class DecodeMiddleware:
    """Gives each text response the right `text` and `encoding`, and so the right selectors.

    The body and the headers stay as they came, so a file that is saved is the server's own. Only an
    `XMLFeedSpider` gets a body in UTF-8, since it parses the body and not the text. A picture or a
    PDF that was sent as text becomes a plain `Response`.

    The `unbake.Report` is in `response.meta["unbake"]`. The setting `UNBAKE_OPTIONS` takes a dict
    of `unbake.Options`, such as `{"repair": True}`.
    """

    def __init__(self, **options: Unpack[Options]) -> None:
        native_options(options)  # A wrong option stops the crawl before its first request.
        self._options = options
        self._crawler: Crawler | None = None

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        """Make the middleware from the crawler's settings."""
        middleware = cls(**crawler.settings.getdict("UNBAKE_OPTIONS"))
        middleware._crawler = crawler
        return middleware

    def process_response(
        self, request: Request, response: Response, spider: Spider | None = None
    ) -> Response:
        """Decode a text response, and pass on any other."""
        if not isinstance(response, TextResponse):
            return response
        if _native.is_binary(response.body):
            return Response(**{name: getattr(response, name) for name in Response.attributes})

        # Not `from_response`: Scrapy has settings of its own for a body that is cut short.
        options = self._options.copy()
        if options.get("content_type") is None:
            options["content_type"] = b", ".join(response.headers.getlist("Content-Type"))
        if options.get("url") is None:
            options["url"] = response.url
        if options.get("recode_anyway") is None:
            options["recode_anyway"] = True  # The body itself is not recoded.
        decoded = decode(response.body, **options)
        request.meta["unbake"] = Report(
            **{field.name: getattr(decoded, field.name) for field in dataclasses.fields(Report)}
        )

        if isinstance(spider or (self._crawler and self._crawler.spider), XMLFeedSpider):
            return response.replace(body=decoded.text.encode(), encoding="utf-8")
        # Links and forms are sent in this encoding, as a browser sends them.
        kind: type[TextResponse] = _SUBCLASSES.get(type(response), type(response))
        response = response.replace(cls=kind, encoding=_encoding(decoded))
        # Scrapy has no public way to set the text but to replace the body.
        response._cached_ubody = decoded.text
        return response


def _encoding(decoded: Decoded) -> str:
    """Name the encoding so that Python knows it, and lxml too if it can."""
    for name in (codecs.lookup(decoded.codec).name, decoded.encoding):
        try:
            codecs.lookup(name)
            lxml.etree.XMLParser(encoding=name)
        except LookupError:
            continue
        return name
    return decoded.codec


def _keeping_text(base: type[TextResponse]) -> type[TextResponse]:
    """Make a subclass whose copies have its text, as long as they have its body and encoding."""

    def replace(self: TextResponse, *args: Any, **kwargs: Any) -> Response:
        copy: Response = base.replace(self, *args, **kwargs)
        if isinstance(copy, TextResponse) and "encoding" not in kwargs and copy.body == self.body:
            copy._cached_ubody = self._cached_ubody
        return copy

    name = f"Decoded{base.__name__}"
    subclass = type(name, (base,), {"__slots__": (), "__module__": __name__, "replace": replace})
    globals()[name] = subclass  # Pickles and Scrapy's `to_dict` find a class by its name.
    return subclass


_SUBCLASSES = {
    base: _keeping_text(base)
    for base in vars(http).values()
    if isinstance(base, type) and issubclass(base, TextResponse)
}
