"""A downloader middleware for Scrapy.

In `settings.py`:

    DOWNLOADER_MIDDLEWARES = {"unbake.scrapy.DecodeMiddleware": 585}

585 puts it after the body is unpacked (590), and before Scrapy looks for a meta refresh (580).
"""

from __future__ import annotations

import dataclasses
from typing import TYPE_CHECKING

from scrapy.http import Request, Response, TextResponse

from ._options import Options, native_options
from ._response import from_response
from ._results import Report

if TYPE_CHECKING:
    from scrapy import Spider
    from scrapy.crawler import Crawler
    from typing_extensions import Self, Unpack

__all__ = ["DecodeMiddleware"]


class DecodeMiddleware:
    """Gives each text response the right `text` and `encoding`, and so the right selectors.

    The body and the headers stay as they came, so a file that is saved is the server's own. The
    `unbake.Report` is in `response.meta["unbake"]`. The setting `UNBAKE_OPTIONS` takes a dict of
    `unbake.Options`, such as `{"repair": True}`.
    """

    def __init__(self, **options: Unpack[Options]) -> None:
        native_options(options)  # A wrong option stops the crawl before its first request.
        self._options = options

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        """Make the middleware from the crawler's settings."""
        return cls(**crawler.settings.getdict("UNBAKE_OPTIONS"))

    def process_response(
        self, request: Request, response: Response, spider: Spider | None = None
    ) -> Response:
        """Decode a text response, and pass on any other."""
        if not isinstance(response, TextResponse):
            return response
        decoded = from_response(response, **self._options)
        request.meta["unbake"] = Report(
            *(getattr(decoded, field.name) for field in dataclasses.fields(Report))
        )
        # Links and forms are sent in this encoding, as a browser sends them.
        response = response.replace(encoding=decoded.codec)
        # Scrapy has no public way to set the text but to replace the body.
        response._cached_ubody = decoded.text
        return response
