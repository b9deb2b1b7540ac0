"""Has headless Chromium save pages as MHTML: `save_pages.py SITE NAME...` writes `NAME.mhtml`."""

import json
import subprocess
import sys
from pathlib import Path

# The browser takes commands on descriptor 3, and answers on 4. It can reach nothing but loopback.
COMMAND = """exec timeout 300 chromium --headless --no-sandbox --disable-gpu --no-proxy-server \
    --disable-background-networking --disable-component-update --user-data-dir=profile \
    --host-resolver-rules='MAP * ~NOTFOUND, EXCLUDE 127.0.0.1' \
    --remote-debugging-pipe 3<&0 4>&1 </dev/null >/dev/null 2>&1"""


def messages():
    held = b""
    while chunk := browser.stdout.read1():
        *whole, held = (held + chunk).split(b"\0")
        yield from map(json.loads, whole)


def send(method, session=None, **params):
    command = {"id": 1, "method": method, "params": params}
    command |= {"sessionId": session} if session else {}
    browser.stdin.write(json.dumps(command).encode() + b"\0")
    browser.stdin.flush()


def call(method, session=None, **params):
    send(method, session, **params)
    return next(message["result"] for message in answers if "id" in message)


with subprocess.Popen(COMMAND, shell=True, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as browser:
    answers = messages()
    target = call("Target.createTarget", url="about:blank")["targetId"]
    tab = call("Target.attachToTarget", targetId=target, flatten=True)["sessionId"]
    site, *names = sys.argv[1:]
    for name in names:
        call("Page.navigate", tab, url=f"{site}/{name}")
        loaded = "new Promise(done => document.readyState == 'complete' ? done() : onload = done)"
        call("Runtime.evaluate", tab, expression=loaded, awaitPromise=True)
        Path(f"{name}.mhtml").write_bytes(call("Page.captureSnapshot", tab)["data"].encode())
    send("Browser.close")
