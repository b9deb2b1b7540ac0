"""The replies of HTTP clients."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from . import _native
from ._options import Options, native_options
from ._results import Decoded
from ._whole import decode

if TYPE_CHECKING:
    from typing_extensions import Unpack


def from_response(
    response: Any, *, body: bytes | None = None, **options: Unpack[Options]
) -> Decoded:
    """Decode the body of an HTTP reply, with its `Content-Type` and its final URL as hints.

    A client's own `text` believes the header. Here it is a claim that is tested against the bytes.
    A body that is still packed is unpacked.

    Args:
        response: A response of requests, httpx, Scrapy or `urllib.request`. An error page is
            decoded like any other.
        body: The body, for another client or if it has been read already. With aiohttp, write
            `from_response(response, body=await response.read())`.
        **options: See `Options`. `content_type` and `url` take the place of the reply's own.

    Raises:
        ValueError: If the body is not text, as a PDF or a picture is not, or if its packing is
            damaged.
        EOFError: If it is cut short, or is only a range of the page.
    """
    if not hasattr(response, "headers"):
        raise _wrong_type(response)
    # A body may be readable only once, so a wrong option must come to light before that.
    for name in ("only", "prefer"):
        if isinstance(labels := options.get(name), Iterator):
            options[name] = list(labels)
    native_options(options)
    if "dataloss" in getattr(response, "flags", ()):  # Scrapy
        raise EOFError("the body is cut short")

    status = getattr(response, "status_code", None) or getattr(response, "status", None) or 200
    sent = _body(response) if body is None else body
    page, content_type = _native.unpack_reply(status, _fields(response), sent)
    if options.get("content_type") is None:
        options["content_type"] = content_type
    if options.get("url") is None:
        options["url"] = _url(response)
    decoded = decode(page, **options)
    for warning in decoded.warnings:
        if warning.kind == "binary" and not options.get("recode_anyway"):
            raise ValueError(f"the body is refused: {warning.message}")
    return decoded


def _body(response: Any) -> bytes:
    for name in ("content", "body"):
        if isinstance(body := getattr(response, name, None), bytes):
            return body
    if not hasattr(response, "getcode"):
        raise _wrong_type(response)
    if hasattr(response, "isclosed") and response.isclosed():
        raise ValueError("urllib gives a body only once, and this one has been read or closed")
    return bytes(response.read())


def _wrong_type(response: object) -> TypeError:
    return TypeError(
        f"a response of requests, httpx, Scrapy or urllib is required, not "
        f"{type(response).__name__!r}; for another client, use "
        f"unbake.from_response(response, body=...) or unbake.decode(body, content_type=...)"
    )


def _fields(response: Any) -> list[tuple[bytes, bytes]]:
    """Return the header's fields, without a `Content-Length` that does not count the body."""
    fields = [(_bytes(name).lower(), _bytes(value)) for name, value in response.headers.items()]
    # Scrapy unpacks a body, forgets its coding, and keeps the packed length.
    if hasattr(response, "flags") or _method(response) == "HEAD":
        return [field for field in fields if field[0] != b"content-length"]
    return fields


def _bytes(value: str | bytes | list[bytes]) -> bytes:
    if isinstance(value, list):  # Scrapy
        return b", ".join(value)
    return value if isinstance(value, bytes) else str(value).encode("latin-1", "replace")


def _method(response: Any) -> object:
    with suppress(AttributeError, RuntimeError):  # httpx, for a response without a request
        return response.request.method
    return getattr(response, "method", None) or getattr(response, "_method", None)


def _url(response: Any) -> str | None:
    with suppress(AttributeError, RuntimeError):
        return None if response.url is None else str(response.url)
    return None
