"""HTML in which all text is escaped, unless this module made it."""

from collections.abc import Iterable
from html import escape

from farm.report.methods import Cell, shown
from gp.support.text import printable


class Html(str):
    pass


def joined(*parts: str) -> Html:
    return Html("".join(part if isinstance(part, Html) else escape(part, quote=False) for part in parts))


def tag(name: str, /, *content: str, **attributes: object) -> Html:
    """`name` may carry a class, as in `p.note`. An underscore in an attribute's name is a hyphen."""
    name, _, kind = name.partition(".")
    given = {"class": kind, **attributes} if kind else attributes
    spelled = "".join(f' {key.replace("_", "-")}="{escape(str(value))}"' for key, value in given.items())
    return Html(f"<{name}{spelled}>" + ("" if name in ("img", "meta") else f"{joined(*content)}</{name}>"))


def table(heading: Iterable[str], rows: Iterable[Iterable[Cell]]) -> Html:
    """A column of numbers is set to the right."""
    cells = [list(row) for row in rows]
    kinds = [
        ".number" * any(isinstance(cell, int | float) for cell in column)
        for column in zip(heading, *cells, strict=True)
    ]

    def line(name: str, row: Iterable[Cell]) -> Html:
        texts = (cell if isinstance(cell, Html) else printable(shown(cell)) for cell in row)
        return tag("tr", *(tag(name + kind, text) for kind, text in zip(kinds, texts, strict=True)))

    body = tag("tbody", *(line("td", row) for row in cells))
    return tag("div.scroll", tag("table", tag("thead", line("th", heading)), body))


def folded(summary: str, *content: str) -> Html:
    return tag("details", tag("summary", summary), *content)
