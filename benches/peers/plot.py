"""Draws accuracy against speed from the figures that measure.py saved, with a panel for each folder.

python benches/peers/plot.py docs/peers.json docs/peers.svg TITLE...
"""

from __future__ import annotations

import argparse
import json
from itertools import cycle
from pathlib import Path
from typing import Any

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import StrMethodFormatter

OURS, OTHERS = "#c2410c", "#475569"
MARKERS = "os^vDP"


def draw(axes: Axes, title: str, measured: dict[str, Any]) -> None:
    for (name, figures), marker in zip(measured["detectors"].items(), cycle(MARKERS)):
        point = (1e6 / figures["microseconds"], figures["percent_right"]["undeclared"])
        colour = OURS if name.startswith("unbake") else OTHERS
        axes.plot(*point, marker, color=colour, markersize=8, clip_on=False, label=name)
    axes.set(xscale="log", xlabel="pages a second, on one core")
    axes.set_title(f"{measured['pages']:,} {title}", pad=12)
    axes.xaxis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))
    axes.margins(x=0.16, y=0.15)
    axes.grid(color="#e2e8f0")
    axes.spines[["top", "right"]].set_visible(False)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("figures", type=Path)
    parser.add_argument("picture", type=Path)
    parser.add_argument("titles", nargs="+", metavar="TITLE", help="what each folder holds")
    args = parser.parse_args()

    # The same figures then give the same file.
    matplotlib.rcParams["svg.hashsalt"] = "unbake"
    figure = Figure(figsize=(2 + 4 * len(args.titles), 3.6), layout="constrained")
    panels = figure.subplots(1, len(args.titles), sharey=True, squeeze=False)[0]
    for axes, title, measured in zip(panels, args.titles, json.loads(args.figures.read_text()), strict=True):
        draw(axes, title, measured)
    panels[0].set(ylabel="percent read exactly right, with no label", ylim=(None, 100))
    figure.legend(*panels[0].get_legend_handles_labels(), loc="outside right center", frameon=False)
    figure.savefig(args.picture, metadata={"Date": None})


if __name__ == "__main__":
    main()
