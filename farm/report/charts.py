"""Draws a figure with Matplotlib, for the page and for an export alike."""

import textwrap
from collections.abc import Iterator
from contextlib import contextmanager

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure as Sheet
from matplotlib.ticker import FuncFormatter, MaxNLocator, NullLocator

from farm import terminal
from farm.report.figures import COLOURS, Curves, Figure, Strips, drawable
from farm.report.runs import Column
from gp.support.text import printable

STYLE = {
    "text.parse_math": False,  # a name with dollar signs is not mathematics
    "text.usetex": False,
    "svg.fonttype": "none",
    "pdf.fonttype": 42,  # publishers refuse Type 3 fonts
    "font.size": 9,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "legend.frameon": False,
    "grid.color": "black",
    "grid.alpha": 0.1,
}

WIDTH, HEIGHT, LINE_HEIGHT = 5.5, 3.2, 0.18  # inches

LETTERS_ACROSS = 70
FEW_DOTS, MOST_DOTS = 30, 1000

GOLDEN = 0.618034  # its multiples spread evenly


@contextmanager
def drawn(figure: Figure, width: float = WIDTH) -> Iterator[Sheet]:
    """Yield the figure on a sheet, to be saved inside the block, where our style holds."""
    with matplotlib.rc_context(STYLE):  # type: ignore[arg-type]
        sheet = Sheet((width, HEIGHT), layout="constrained")
        axes = sheet.subplots()
        axes.set_xlabel(figure.x_label)
        for axis in (axes.xaxis, axes.yaxis):
            axis.set_major_formatter(FuncFormatter(lambda value, _: _tick_label(value)))
        if isinstance(figure, Curves):
            _draw_curves(figure, sheet, axes)
        else:
            _draw_strips(figure, sheet, axes)
        yield sheet


def _tick_label(value: float) -> str:
    return f"{value / 1e6:g}M" if 1e6 <= abs(value) < 1e10 else f"{value:,.6g}"


def _jitter(count: int) -> Column:
    """Return offsets from -1 to 1 that keep equal scores from hiding each other."""
    return 2 * ((0.5 + np.arange(count) * GOLDEN) % 1) - 1


def _wrapped(name: str) -> str:
    return textwrap.fill(printable(name), LETTERS_ACROSS, max_lines=4, break_on_hyphens=False)


def _draw_curves(curves: Curves, sheet: Sheet, axes: Axes) -> None:
    axes.set_ylabel(curves.y_label)
    axes.grid(axis="y")
    axes.xaxis.set_major_locator(MaxNLocator(6, integer=True))
    if curves.is_logarithmic:
        axes.set_yscale("log")
        axes.yaxis.set(major_formatter="{x:g}", minor_locator=NullLocator())
    for line, colour in zip(curves.drawn, COLOURS, strict=False):
        marker = "o" * (len(line.x) == 1)
        axes.plot(line.x, drawable(line.y), color=colour, linewidth=1.2, marker=marker, gid="series")
        if line.band:
            low, high = map(drawable, line.band)
            axes.fill_between(line.x, low, high, color=colour, alpha=0.15, linewidth=0)
    if names := [_wrapped(line.name) for line in curves.drawn]:
        columns = min(4, max(1, LETTERS_ACROSS // (6 + max(map(len, names)))))
        legend = sheet.legend(axes.lines, ["."] * len(names), loc="outside lower center", ncols=columns)
        for text, name in zip(legend.get_texts(), names, strict=True):
            text.set_text(name)  # since a legend drops a label that begins with an underscore
        sheet.set_figheight(HEIGHT + LINE_HEIGHT * len("\n".join(names).split("\n")) / columns)


def _draw_strips(strips: Strips, sheet: Sheet, axes: Axes) -> None:
    sheet.set_figheight(0.7 + 3 * LINE_HEIGHT * max(1, len(strips.drawn)))
    axes.set(yticks=[], ylim=(max(1, len(strips.drawn)) - 0.6, -0.7))
    axes.grid(axis="x")
    axes.spines["left"].set_visible(False)
    for row, strip in enumerate(strips.drawn):
        scores = drawable(np.array(strip.scores[:MOST_DOTS], float))
        alpha = 0.4 if len(scores) > FEW_DOTS else 0.9
        axes.plot(scores, row + 0.15 * _jitter(len(scores)), ".", color=strip.colour, alpha=alpha, mew=0)
        if strip.interval:
            axes.plot(strip.interval, [row, row], "|-", color="black", linewidth=1)
        axes.plot(strip.mean, row, "o", color=strip.colour, mec="white")
        label = f"{_wrapped(strip.name)}: {terminal.figure(strip.mean)}"
        axes.text(0, row - 0.25, label, transform=axes.get_yaxis_transform(), va="bottom")
