r"""Turns HTML and text in any encoding into the right `str`.

Headers and metas lie, so unbake tests each label against the bytes.

    >>> import unbake
    >>> page = unbake.decode(b"<meta charset=utf-8><p>\xcf\xf0\xe8\xe2\xe5\xf2, \xec\xe8\xf0")
    >>> page.text, page.encoding
    ('<meta charset=utf-8><p>Привет, мир', 'windows-1251')
    >>> unbake.repair("cafÃ©")
    'café'

For bytes there are `decode`, `detect` and `text`; for a string, `repair`, `check` and `text`; for a
column, `repair_all`; for a file or a stream, `open` and `Transcoder`; for an HTTP reply,
`from_response`; and for a web archive, `warc`. `Options` describes the keyword arguments that they
share.

The modules `unbake.chardet`, `unbake.scrapy`, `unbake.datatrove` and `unbake.spark` fit it into
those libraries. Each is imported when it is first used.
"""

import importlib
import os
from typing import TYPE_CHECKING

from . import _native
from ._archive import warc
from ._file import TextFile, open
from ._options import Options
from ._response import from_response
from ._results import (
    Alternative,
    Assessment,
    Declaration,
    Decoded,
    Detection,
    Finding,
    MixedEncoding,
    Record,
    Report,
)
from ._results import Warning as Warning  # Not in `__all__`, where it would hide the built-in.
from ._transcoder import Transcoder
from ._whole import check, decode, detect, repair, repair_all, text

__version__ = _native.VERSION

if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=_native.before_fork,
        after_in_parent=_native.after_fork_in_parent,
        after_in_child=_native.after_fork_in_child,
    )

__all__ = [
    "Alternative",
    "Assessment",
    "Declaration",
    "Decoded",
    "Detection",
    "Finding",
    "MixedEncoding",
    "Options",
    "Record",
    "Report",
    "TextFile",
    "Transcoder",
    "check",
    "decode",
    "detect",
    "from_response",
    "open",
    "repair",
    "repair_all",
    "text",
    "warc",
]

if TYPE_CHECKING:
    from . import chardet as chardet
    from . import datatrove as datatrove
    from . import scrapy as scrapy
    from . import spark as spark
else:

    def __getattr__(name: str) -> object:
        if name in {"chardet", "datatrove", "scrapy", "spark"}:
            return importlib.import_module(f".{name}", __name__)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
