"""`python -m unbake` runs the `unbake` command that came with this package, on the PATH or not."""

import importlib.metadata
import os
import signal
import subprocess
import sys
from pathlib import Path
from typing import NoReturn

_NAME = "unbake.exe" if sys.platform == "win32" else "unbake"


def _find_command() -> Path:
    # `pip install --target` moves the scripts beside the package, and does not record the move.
    places = [Path(__file__).parent.parent / "bin" / _NAME]
    for distribution in importlib.metadata.distributions(name="unbake"):
        places += [Path(file.locate()) for file in distribution.files or [] if file.name == _NAME]
    for path in places:
        if path.is_file():
            return path
    sys.exit("unbake: this package was installed without its command; install it again with pip")


def _main() -> NoReturn:
    arguments = [str(_find_command()), *sys.argv[1:]]
    if sys.platform == "win32":
        # There `exec` does not wait. Ctrl-C reaches the command too, which must be left to tidy up.
        signal.signal(signal.SIGINT, lambda *_: None)
        sys.exit(subprocess.call(arguments))
    else:
        os.execv(arguments[0], arguments)


if __name__ == "__main__":
    _main()
