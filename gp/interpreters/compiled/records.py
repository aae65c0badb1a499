"""A kernel's record as a user's primitive reads it in Python: with Python's own numbers, and helpful errors."""

import ast
import inspect
import textwrap
from collections import Counter
from functools import cache
from operator import attrgetter
from typing import Any

import numpy as np

from gp.errors import UserError, unknown


class PlainRecord(np.record):  # type: ignore[misc]
    """NumPy's narrow numbers would wrap round where compiled code does not."""

    def __getattribute__(self, name: str) -> Any:
        fields = np.void.__getattribute__(self, "dtype").names
        if name in fields:
            return self[name]
        if not name.startswith("_") and not hasattr(np.record, name):
            raise AttributeError(unknown("field", name, fields))
        return super().__getattribute__(name)

    def __getitem__(self, name: Any) -> Any:
        return as_plain(np.void.__getitem__(self, name))


class PlainArray(np.ndarray):
    def __getitem__(self, index: Any) -> Any:
        return as_plain(super().__getitem__(index))


def as_plain(value: Any) -> Any:
    if isinstance(value, np.void):
        return value.view(_plain_type(value.dtype))
    if isinstance(value, np.ndarray):
        return value.view(PlainArray)
    return value.item()


@cache
def _plain_type(layout: np.dtype) -> np.dtype:
    return np.dtype((PlainRecord, layout))


def require_known_fields(function: Any, world: np.dtype) -> None:
    """Follow a primitive's first parameter through its source, and refuse a field that the world lacks."""
    function = inspect.unwrap(function)
    try:
        lines, first_line = inspect.getsourcelines(function)
        definition = ast.parse(textwrap.dedent("".join(lines))).body[0]
    except (
        OSError,
        TypeError,
        SyntaxError,
    ):  # it has no source of its own, so the field is named when it is read
        return
    known = {next(iter(inspect.signature(function).parameters)): world}
    stores = Counter(
        each.id
        for each in ast.walk(definition)
        if isinstance(getattr(each, "ctx", None), ast.Store) and isinstance(each, ast.Name)
    )

    def layout_of(node: ast.AST) -> np.dtype | None:
        match node:
            case ast.Name(name):
                return known.get(name)
            case ast.Subscript(value, index) if not isinstance(getattr(index, "value", None), str):
                return layout_of(value)
            case ast.Attribute(value, name) if (layout := layout_of(value)) is not None and layout.names:
                if name in layout.names:
                    return layout[name].base
                if not hasattr(np.record, name):
                    place = f"{inspect.getsourcefile(function)}, line {first_line + node.lineno - 1}"
                    raise UserError(f"{place}: {unknown('field', name, layout.names)}")
        return None

    for node in sorted(
        filter(lambda each: hasattr(each, "lineno"), ast.walk(definition)), key=attrgetter("lineno")
    ):
        match node:
            case ast.Assign([ast.Name(name)], source) | ast.For(ast.Name(name), source) if stores[name] == 1:
                if (layout := layout_of(source)) is not None:
                    known[name] = layout
        layout_of(node)
