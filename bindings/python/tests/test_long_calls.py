"""Other threads run during a call, and Ctrl-C stops it."""

import io
import signal
import subprocess
import sys
import threading
from contextlib import contextmanager

import pytest

import unbake
from support import JAPANESE, page, record
from unbake import chardet
from unbake._input import PART, REPAIR_PART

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


@pytest.mark.parametrize(
    "call", [unbake.repair, unbake.check, lambda text: unbake.decode(text.encode(), repair=True)]
)
def test_repair_goes_in_small_parts_since_it_can_be_slow(call):
    with ctrl_c_at_the_second_native_call():
        call("é" * 2 * REPAIR_PART)


def test_ctrl_c_stops_a_column():
    """The timer's signal is due at once, and only the native loop can run its handler in time."""
    column, returned = [JAPANESE.encode().decode("latin-1")] * 20_000, []

    def watch(frame, event, function):
        if getattr(function, "__name__", None) == "repair_all":
            returned.append(event)
            if event == "c_call":
                signal.setitimer(signal.ITIMER_VIRTUAL, 0.01)

    handler = signal.signal(signal.SIGVTALRM, signal.default_int_handler)
    sys.setprofile(watch)
    try:
        with pytest.raises(KeyboardInterrupt):
            unbake.repair_all(column)
    finally:
        sys.setprofile(None)
        signal.signal(signal.SIGVTALRM, handler)
    assert returned == ["c_call", "c_exception"]


FORKS = """
import os, signal, sys, threading, unbake

text = "Съешь же ещё этих булок. ".encode().decode("cp1251", "replace") * 200
started = threading.Event()
thread = threading.Thread(target=lambda: (started.set(), unbake.repair(text)))
thread.start()
started.wait()
children = []
while not children or (thread.is_alive() and len(children) < 10):
    if (child := os.fork()) == 0:
        signal.alarm(60)
        unbake.repair(text)
        os._exit(0)
    children.append(child)
    thread.join(0.0005)
sys.exit(any([os.waitpid(child, 0)[1] for child in children]))
"""


def test_a_child_that_is_forked_while_tables_are_built_can_use_them():
    for _ in range(3):
        subprocess.run([sys.executable, "-W", "ignore", "-c", FORKS], check=True)


def test_a_fork_does_not_wait_for_a_file_that_blocks():
    script = """
import os, threading, unbake
reading = threading.Event()
class Blocked:
    def read(self, size):
        reading.set()
        threading.Event().wait()
threading.Thread(target=unbake.open(Blocked()).read, daemon=True).start()
reading.wait()
if os.fork():
    os.wait()
os._exit(0)
"""
    subprocess.run([sys.executable, "-W", "ignore", "-c", script], check=True, timeout=120)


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
