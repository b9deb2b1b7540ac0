"""Buffers, strings and files, as the parts of `bytes` that the library takes."""

from __future__ import annotations

import errno
import io
import os
import re
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any, Protocol

if TYPE_CHECKING:
    from typing_extensions import Buffer

PART = 1 << 20
"""The most that one native call is given. Python hears Ctrl-C only between calls."""

REPAIR_PART = 1 << 15
"""The same for repair and the gate, which can take far longer over a byte."""

_CHUNK = 1 << 17


class Readable(Protocol):
    """A binary file, or anything else that has its `read`."""

    def read(self, size: int, /) -> Buffer | None: ...


File = str | os.PathLike[str] | os.PathLike[bytes] | Readable


def byte_view(data: Buffer) -> memoryview:
    """View any buffer as a flat run of bytes."""
    try:
        view = memoryview(data)
    except TypeError:
        hint = "; to mend a str, use unbake.repair" if isinstance(data, str) else ""
        raise TypeError(
            f"a bytes-like object is required, not {type(data).__name__!r}{hint}"
        ) from None
    with view:
        return view.cast("B") if view.c_contiguous and view.nbytes else memoryview(view.tobytes())


def part_size(options: Mapping[str, object]) -> int:
    """Return the most that one native call is given under these options."""
    return REPAIR_PART if options.get("repair") else PART


def parts(data: Buffer, size: int = PART) -> Iterator[bytes]:
    """Cut a buffer into parts.

    Each is a copy, since another thread may change the buffer while the GIL is released.
    """
    with byte_view(data) as view:
        for start in range(0, len(view), size):
            yield view[start : start + size].tobytes()


def utf8_of(text: str) -> bytes:
    """Encode a string that may hold surrogates.

    A pair becomes its character, one that `surrogateescape` made becomes its byte again, and any
    other becomes U+FFFD.
    """
    if not isinstance(text, str):
        hint = "; to read bytes, use unbake.decode" if isinstance(text, bytes | bytearray) else ""
        raise TypeError(f"a str is required, not {type(text).__name__!r}{hint}")
    try:
        return text.encode()
    except UnicodeEncodeError:
        paired = text.encode("utf-16", "surrogatepass").decode("utf-16", "surrogatepass")
        lone = "[\ud800-\udc7f\udd00-\udfff]"
        return re.sub(lone, "\ufffd", paired).encode(errors="surrogateescape")


class Source:
    """A path, which is opened and closed here, or the caller's binary file, which stays open."""

    def __init__(self, file: File, name: str | None = None) -> None:
        self._is_ours = isinstance(file, str | os.PathLike)
        self.file: Any
        if isinstance(file, str | os.PathLike):
            self.file = io.FileIO(os.fspath(file))
        elif hasattr(file, "read"):
            self.file = file
        else:
            hint = "; for bytes in memory, use io.BytesIO" if isinstance(file, bytes) else ""
            raise TypeError(
                f"a path or a binary file is required, not {type(file).__name__!r}{hint}"
            )
        name = name or getattr(self.file, "name", None)
        self.name = os.fsdecode(name) if name and isinstance(name, str | bytes) else "-"

    @property
    def printable_name(self) -> str:
        """The name as the command spells it, with an escape for each byte that is not UTF-8."""
        name = os.fsencode(self.name).decode(errors="surrogateescape")
        return re.sub("[\udc80-\udcff]", lambda byte: f"\\x{ord(byte[0]) & 0xFF:02X}", name)

    def read(self) -> bytes:
        """Return the next bytes, or none at the end."""
        # `read1` does not wait for a pipe to fill, but would bypass a subclass's own `read`.
        read = self.file.read1 if type(self.file) is io.BufferedReader else self.file.read
        chunk = read(_CHUNK)
        if isinstance(chunk, str):
            raise TypeError("the file gives str, not bytes; open it in binary mode ('rb')")
        if chunk is None:
            raise BlockingIOError(errno.EAGAIN, "the file has no bytes ready; it must be blocking")
        # A reply of urllib that is read in parts just ends when its connection drops.
        if not chunk and hasattr(self.file, "getheader") and getattr(self.file, "length", None):
            raise EOFError(f"the reply is cut short: {self.file.length} bytes did not arrive")
        return chunk if isinstance(chunk, bytes) else byte_view(chunk).tobytes()

    def close(self) -> None:
        """Close the file if it was opened here."""
        if self._is_ours:
            self.file.close()
