"""The replies of HTTP clients."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from ._options import Options
from ._results import Decoded
from ._whole import decode

if TYPE_CHECKING:
    from typing_extensions import Unpack


def from_response(response: Any, **options: Unpack[Options]) -> Decoded:
    """Decode the body of an HTTP reply, with its `Content-Type` and its final URL as hints.

    A client's own `text` believes the header. Here it is a claim that is tested against the bytes.

    Args:
        response: A response of requests, httpx, Scrapy or `urllib.request`. Its status is not
            looked at.
        **options: See `Options`. `content_type` and `url` take the place of the reply's own.
    """
    body = _body(response)
    if options.get("content_type") is None:
        options["content_type"] = _content_type(response.headers)
    if options.get("url") is None:
        options["url"] = _url(response)
    return decode(body, **options)


def _body(response: Any) -> bytes:
    if hasattr(response, "headers"):
        for name in ("content", "body"):
            if isinstance(body := getattr(response, name, None), bytes):
                return body
        if hasattr(response, "getcode"):
            return bytes(response.read())
    raise TypeError(
        f"a response of requests, httpx, Scrapy or urllib is required, not "
        f"{type(response).__name__!r}; for another client, use "
        f"unbake.decode(body, content_type=..., url=...)"
    )


def _content_type(headers: Any) -> str | bytes:
    """Return all the values of the header, joined as HTTP joins them."""
    if hasattr(headers, "getlist"):  # Scrapy
        return b", ".join(headers.getlist("Content-Type"))
    if hasattr(headers, "get_all"):  # urllib
        return ", ".join(headers.get_all("Content-Type", []))
    return str(headers.get("Content-Type", ""))


def _url(response: Any) -> str | None:
    try:
        url = getattr(response, "url", None)
    except RuntimeError:  # httpx, for a response that was made without a request
        return None
    return None if url is None else str(url)
