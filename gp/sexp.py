"""Programs as s-expression text."""

import re
from collections.abc import Iterator

from gp.errors import UserError
from gp.trees.language import Language
from gp.trees.nested import TOO_DEEP, TOO_LARGE, Nested, TreeError, from_nested, to_nested
from gp.trees.tree import MAX_DEPTH, MAX_NODES, Tree

TOKEN = re.compile(r";[^\n]*|[()]|[^\s,();]+")  # commas are blanks, as in Clojure
INTEGER = re.compile(r"[-+]?[0-9]{1,15}")
REAL = re.compile(r"[-+]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([eE][-+]?[0-9]+)?")
DECIMAL_COMMA = re.compile(r",[0-9]")
TRUTHS = {"true": True, "false": False}
INDENT = "  "


def read(text: str, language: Language) -> Tree:
    """Return the one program in `text`. An error gives its line and column."""
    offsets: list[int] = []
    try:
        return from_nested(parse(text, offsets), language)
    except TreeError as error:
        raise _fault(str(error), text, offsets[error.index]) from None


def _fault(message: str, text: str, offset: int) -> UserError:
    line, column = text.count("\n", 0, offset) + 1, offset - text.rfind("\n", 0, offset)
    return UserError(f"line {line}, column {column}: {message}")


def _tokens(text: str) -> Iterator[tuple[str, int]]:
    for match in TOKEN.finditer(text):
        if REAL.fullmatch(match[0]) and DECIMAL_COMMA.match(text, match.end()):
            raise _fault("write a decimal point as '.', and put a space between numbers", text, match.end())
        if not match[0].startswith(";"):
            yield match[0], match.start()


def parse(text: str, offsets: list[int] | None = None) -> Nested:
    """Return a program as nested lists, which takes no language. `offsets` is told where each node begins."""
    offsets = [] if offsets is None else offsets
    whole: list[Nested] = []
    unclosed = [(whole, 0)]
    for token, offset in _tokens(text):
        current = unclosed[-1][0]
        if token == ")":
            if current is whole:
                raise _fault("this ')' closes nothing", text, offset)
            unclosed.pop()
        elif current is whole and whole:
            raise _fault(
                "text after the end of the program; is there a ')' too many before it?", text, offset
            )
        elif current is not whole and not current and token != "(":
            current.append(token)
        else:
            offsets.append(offset)
            current.append([] if token == "(" else _atom(token))
            if token == "(":
                unclosed.append((current[-1], offset))
            if len(offsets) > MAX_NODES or len(unclosed) > MAX_DEPTH + 2:
                raise _fault(TOO_LARGE if len(offsets) > MAX_NODES else TOO_DEEP, text, offset)
    if len(unclosed) > 1:
        raise _fault("this '(' is never closed", text, unclosed[-1][1])
    if not whole:
        raise _fault("there is no program here", text, len(text))
    return whole[0]


def _atom(token: str) -> Nested:
    """A bare name is a call without arguments."""
    if INTEGER.fullmatch(token):
        return int(token)
    return float(token) if REAL.fullmatch(token) else TRUTHS.get(token, [token])


def write(tree: Tree, width: int | None = None) -> str:
    """Return a program's text: on one line, or laid out to fit `width` where it can."""
    nested = to_nested(tree)
    return one_line(nested) if width is None else "\n".join(_lines(nested, width))


def one_line(item: Nested) -> str:
    if isinstance(item, list):
        return f"({' '.join([item[0], *map(one_line, item[1:])])})"
    return repr(item).lower()


def _lines(item: Nested, width: int) -> list[str]:
    line = one_line(item)
    if len(line) <= width or not isinstance(item, list):
        return [line]
    lines = [f"({item[0]}"]
    for child in item[1:]:
        lines += [INDENT + each for each in _lines(child, width - len(INDENT))]
    lines[-1] += ")"
    return lines
