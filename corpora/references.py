"""Writes the HTML Standard's named character references to src/references/names.txt.

Each line is a name without its `&`, a space, and one or two code points in hexadecimal.
"""

from html.entities import html5
from pathlib import Path

TABLE = Path(__file__).resolve().parents[1] / "src/references/names.txt"


def main() -> None:
    rows = ([name, *(f"{ord(char):X}" for char in text)] for name, text in sorted(html5.items()))
    TABLE.write_bytes("".join(" ".join(row) + "\n" for row in rows).encode())


if __name__ == "__main__":
    main()
