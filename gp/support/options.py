"""Settings as data: one definition serves defaults, experiment files, flags and docs."""

from collections.abc import Mapping
from dataclasses import Field, dataclass, field, fields
from numbers import Real
from types import UnionType
from typing import Any, Self, get_origin

from gp.errors import UserError, unknown

NOUNS = {int: "a whole number", float: "a number", str: "text in quotes", bool: "true or false"}
MOST_CHOICES = 10_000


def option(default: Any, doc: str, least: float | None = None, most: float | None = None, **more: Any) -> Any:
    """Declare a field of an Options class.

    `choices` lists the values that it may take. With `header`, a saved program records it. With `path`, it names a
    file if it ends in that text. `word` stands for its value in the help, and `flag` for its name. With `by`, a
    pair of an earlier setting and a table, the default is looked up by that setting's value; where the table has none,
    this one is refused. Scores are comparable only if every `condition` is the same. `formerly` is the default in
    runs of format 1.
    """
    return field(default=default, metadata={"doc": doc, "least": least, "most": most, **more})


def rate(default: float, doc: str) -> Any:
    return option(default, doc, 0, 1)


def key_of(name: str) -> str:
    """Return a setting's name as users type it."""
    return name.replace("_", "-")


def flag_of(definition: Field[Any]) -> str:
    return f"--{definition.metadata.get('flag', key_of(definition.name))}"


def item_type(definition: Field[Any]) -> Any:
    """Return the type of a field's value where it has one, or of its items if it is a tuple."""
    annotation: Any = definition.type
    return annotation.__args__[0] if get_origin(annotation) in (tuple, UnionType) else annotation


def is_list(definition: Field[Any]) -> bool:
    return get_origin(definition.type) is tuple


def is_table(definition: Field[Any]) -> bool:
    return get_origin(definition.type) is dict


@dataclass(frozen=True)
class Options:
    """A group of settings that checks its values when it is made."""

    def __post_init__(self) -> None:
        for definition in fields(self):
            value = getattr(self, definition.name)
            if "by" in definition.metadata:
                value = self._given_or_usual(value, definition)
            if is_list(definition):
                items = value if isinstance(value, list | tuple) else [value]
                value = tuple(_checked(item, definition) for item in items)
            elif is_table(definition):
                value = _checked_table({} if value is None else value, definition)
            elif value is not None or definition.default is not None:
                value = _checked(value, definition)
            object.__setattr__(self, definition.name, value)

    def _given_or_usual(self, value: Any, definition: Field[Any]) -> Any:
        usual = self.usual(definition)
        if usual is None and value is not None:
            setting, table = definition.metadata["by"]
            raise UserError(
                f"{key_of(definition.name)} has no effect unless {key_of(setting)} is {' or '.join(table)}; "
                "change that, or leave it out"
            )
        return usual if value is None else value

    def usual(self, definition: Field[Any]) -> Any:
        """Return a setting's default, given the others."""
        setting, table = definition.metadata.get("by", ("", None))
        return (
            table.get(getattr(self, setting))
            if setting
            else {}
            if is_table(definition)
            else definition.default
        )

    def values(self) -> dict[str, Any]:
        """Return the settings that have a value."""
        return {name: value for name, value in vars(self).items() if value is not None}

    def changed(self) -> dict[str, Any]:
        """Return the settings that are not at their defaults."""
        usual = {definition.name: self.usual(definition) for definition in fields(self)}
        return {name: value for name, value in vars(self).items() if value != usual[name]}

    def in_title(self, title: str) -> str:
        """Add the conditions that are not the usual ones."""
        changed = self.changed()
        names = [each.name for each in fields(self) if "condition" in each.metadata and each.name in changed]
        words = [f"{key_of(name)} {changed[name]}".removesuffix(".0") for name in names]
        return f"{title} ({', '.join(words)})" if words else title

    @classmethod
    def former_defaults(cls) -> dict[str, Any]:
        return {each.name: each.metadata["formerly"] for each in fields(cls) if "formerly" in each.metadata}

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


def _checked_table(table: Any, definition: Field[Any]) -> dict[str, Any]:
    """Its keys name other settings, which check their own values. Each has one value, or a list of them."""
    if not isinstance(table, Mapping):
        raise UserError(f"{key_of(definition.name)} must be a table of settings, not {table!r}")
    checked: dict[str, Any] = {}
    for key, value in table.items():
        name, is_many = str(key).replace("-", "_"), isinstance(value, list | tuple | range)
        items = [_plain(item) for item in (value[: MOST_CHOICES + 1] if is_many else [value])]
        if not 0 < len(items) <= MOST_CHOICES or not all(type(item) in NOUNS for item in items):
            raise UserError(
                f"in {key_of(definition.name)}, {key} must be a number, text, true or false, "
                f"or a list of 1 to {MOST_CHOICES:,} of them"
            )
        if name in checked:
            raise UserError(f"{key_of(definition.name)} sets {key_of(name)} twice")
        checked[name] = items if is_many else items[0]
    return dict(sorted(checked.items()))


def _plain(value: Any) -> Any:
    return value.item() if isinstance(value, Real) and hasattr(value, "item") else value  # NumPy's numbers


def _checked(value: Any, definition: Field[Any]) -> Any:
    key, wanted, rules = key_of(definition.name), item_type(definition), definition.metadata
    value = _plain(value)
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
