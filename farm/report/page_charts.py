"""Charts as part of the page."""

import io
import math
import warnings

import numpy as np

from farm.report.charts import WIDTH, drawn
from farm.report.figures import Curves, Figure, Series, Strips, drawable
from farm.report.markup import Html, tag
from farm.report.runs import Column

MOST_POINTS = 500
WIDE = 11.0  # inches
NO_METADATA = dict.fromkeys(("Creator", "Date", "Format", "Type"))


def curves_figure(curves: Curves) -> Html:
    stride = max(map(_stride, curves.drawn), default=1)
    caption = curves.caption + f" A point is the mean of up to {stride} values." * (stride > 1)
    picture = _svg(curves._replace(lines=list(map(_thinned, curves.drawn))), WIDTH)
    return tag("figure", tag("figcaption", curves.title), picture, tag("p.note", caption))


def strips_figure(strips: Strips) -> Html:
    if not strips.drawn:
        return Html()
    return tag(
        "figure.wide", tag("figcaption", strips.title), _svg(strips, WIDE), tag("p.note", strips.caption)
    )


def _svg(figure: Figure, width: float) -> Html:
    file = io.StringIO()
    with drawn(figure, width) as sheet, warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph")  # the browser sets the text, in fonts of its own
        sheet.savefig(file, format="svg", transparent=True, metadata=NO_METADATA)
    text = file.getvalue()
    return tag("div.chart", Html(text[text.index("<svg") :]), role="img", aria_label=figure.title)


def _stride(line: Series) -> int:
    return max(1, math.ceil(len(line.x) / MOST_POINTS))


def _thinned(line: Series) -> Series:
    def means(values: Column) -> Column:
        values, places = drawable(values), np.arange(len(values)) // _stride(line)
        with np.errstate(invalid="ignore"):
            return np.bincount(places, np.nan_to_num(values)) / np.bincount(places, np.isfinite(values))

    band = (means(line.band[0]), means(line.band[1])) if line.band else None
    return Series(line.name, means(line.x), means(line.y), band)
