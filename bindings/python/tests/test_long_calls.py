"""Other threads run during a call, and Ctrl-C stops it."""

import io
import signal
import sys
import threading
from contextlib import contextmanager

import pytest

import unbake
from support import JAPANESE, page, record
from unbake import chardet
from unbake._input import PART

TEXT = f"<p>{JAPANESE}</p>\n"
DATA = TEXT.encode("cp932")

CALLS = {
    "decode": lambda count: unbake.decode(DATA * count),
    "detect": lambda count: unbake.detect(DATA * count),
    "text": lambda count: unbake.text(DATA * count),
    "repair": lambda count: unbake.repair(TEXT * count),
    "check": lambda count: unbake.check(TEXT * count),
    "chardet": lambda count: chardet.detect(DATA * count),
    "feed": lambda count: unbake.Transcoder().feed(DATA * count),
    "open": lambda count: unbake.open(io.BytesIO(DATA * count)).read(),
    "warc": lambda count: list(unbake.warc(io.BytesIO(RECORD * (count // 1000)))),
}
RECORD = record("http://example.jp/", page(JAPANESE * 1000, "cp932"))


@pytest.mark.parametrize("name", CALLS)
def test_the_gil_is_released(name):
    """With no switch on a timer, the other thread runs only if the call lets it."""
    go, ran = threading.Event(), []
    other = threading.Thread(target=lambda: (go.wait(), ran.append(True)))
    CALLS[name](1000)  # What it imports on first use would release the GIL too.
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    try:
        other.start()
        go.set()
        for _ in range(5000):
            CALLS[name](1000)
            if ran:
                break
        assert ran
    finally:
        sys.setswitchinterval(interval)
        other.join()


@contextmanager
def ctrl_c_at_the_second_native_call():
    """Yields the calls, of which there are no more if the signal was heard at once."""
    calls = []

    def watch(frame, event, function):
        owner = type(getattr(function, "__self__", None))
        is_native = event == "c_return" and owner.__module__ == "unbake._native"
        if is_native and function.__name__ in ("feed", "push"):
            calls.append(function)
            if len(calls) == 2:
                signal.raise_signal(signal.SIGINT)

    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    sys.setprofile(watch)
    try:
        with pytest.raises(KeyboardInterrupt):
            yield calls
    finally:
        sys.setprofile(None)
        signal.signal(signal.SIGINT, handler)


@pytest.mark.parametrize("name", sorted(CALLS.keys() - {"warc"}))
def test_ctrl_c_stops_a_long_call_between_parts(name):
    with ctrl_c_at_the_second_native_call() as calls:
        CALLS[name](4 * PART // len(TEXT))
    assert len(calls) == 2


def test_ctrl_c_stops_a_search_for_the_next_page():
    class Pictures:
        reads = 0

        def read(self, size):
            self.reads += 1
            if self.reads == 100:
                signal.raise_signal(signal.SIGINT)
            return record("http://example.org/", b"\x89PNG\r\n\x1a\n", "image/png")

    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            next(unbake.warc(Pictures()))
    finally:
        signal.signal(signal.SIGINT, handler)


def test_an_interrupted_stream_does_not_go_on_with_a_gap():
    transcoder = unbake.Transcoder()
    with ctrl_c_at_the_second_native_call():
        transcoder.feed(b"a" * 3 * PART)
    with pytest.raises(ValueError, match="interrupted"):
        transcoder.finish()

    with unbake.open(io.BytesIO(b"a" * 3 * PART)) as file:
        with ctrl_c_at_the_second_native_call():
            file.read()
        with pytest.raises(ValueError, match="interrupted"):
            file.read()
