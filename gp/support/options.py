"""Settings as data: one definition serves defaults, experiment files, flags and docs."""

from collections.abc import Mapping
from dataclasses import Field, dataclass, field, fields
from numbers import Real
from types import UnionType
from typing import Any, Self, get_origin

from gp.errors import UserError, unknown

NOUNS = {int: "a whole number", float: "a number", str: "text in quotes", bool: "true or false"}


def option(default: Any, doc: str, least: float | None = None, most: float | None = None, **more: Any) -> Any:
    """Declare a field of an Options class.

    `choices` lists the values that it may take. With `header`, a saved program records it. With `path`, it names a
    file if it ends in that text. `word` stands for its value in the help.
    """
    return field(default=default, metadata={"doc": doc, "least": least, "most": most, **more})


def rate(default: float, doc: str) -> Any:
    return option(default, doc, 0, 1)


def key_of(name: str) -> str:
    """Return a setting's name as users type it."""
    return name.replace("_", "-")


def item_type(definition: Field[Any]) -> Any:
    """Return the type of a field's value where it has one, or of its items if it is a tuple."""
    annotation: Any = definition.type
    return annotation.__args__[0] if get_origin(annotation) in (tuple, UnionType) else annotation


def is_list(definition: Field[Any]) -> bool:
    return get_origin(definition.type) is tuple


@dataclass(frozen=True)
class Options:
    """A group of settings that checks its values when it is made."""

    def __post_init__(self) -> None:
        for definition in fields(self):
            value = getattr(self, definition.name)
            if is_list(definition):
                items = value if isinstance(value, list | tuple) else [value]
                value = tuple(_checked(item, definition) for item in items)
            elif value is not None or definition.default is not None:
                value = _checked(value, definition)
            object.__setattr__(self, definition.name, value)

    @classmethod
    def names(cls) -> list[str]:
        return [definition.name for definition in fields(cls)]

    @classmethod
    def choices(cls, name: str) -> tuple[str, ...]:
        return next((each.metadata["choices"] for each in fields(cls) if each.name == name), ())

    @classmethod
    def of(cls, values: Mapping[str, Any]) -> Self:
        for name in values:
            if name not in cls.names():
                raise UserError(unknown("setting", key_of(name), map(key_of, cls.names())))
        return cls(**values)


def _checked(value: Any, definition: Field[Any]) -> Any:
    key, wanted, rules = key_of(definition.name), item_type(definition), definition.metadata
    if isinstance(value, Real) and hasattr(value, "item"):  # NumPy's numbers
        value = value.item()
    if (type(value) is not wanted and (type(value), wanted) != (int, float)) or value != value:
        raise UserError(f"{key} must be {NOUNS[wanted]}, not {value!r}")
    least, most = rules["least"], rules["most"]
    if most is not None and not least <= value <= most:
        raise UserError(f"{key} must be from {least:,} to {most:,}, not {value!r}")
    if least is not None and not value >= least:
        raise UserError(f"{key} must be at least {least:,}, not {value!r}")
    if "choices" in rules and value.lower() not in rules["choices"]:
        raise UserError(unknown(key, value, rules["choices"]))
    return value.lower() if "choices" in rules else wanted(value)
