"""Primitives and settings in words, from their definitions: for `list`, `explain` and the reference pages."""

from collections.abc import Iterable, Iterator
from dataclasses import Field, fields
from pathlib import Path
from typing import Any

from farm.options import AssetOptions, FarmOptions, RunOptions
from gp.authoring.catalog import Catalog, ProblemSpec
from gp.authoring.shipped import SHIPPED
from gp.evolution.settings import Settings
from gp.problem import Problem
from gp.support.options import Options, key_of
from gp.trees.language import Language
from gp.trees.primitives import Primitive

Row = tuple[str, ...]

PRIMITIVE_HEADING = ("primitive", "gives", "meaning")
MADE_BY = "<!-- Made by `python -m farm.commands.reference`. Edit the definitions, not this page. -->"


def primitive_rows(primitives: Iterable[Primitive], language: Language) -> list[Row]:
    sets = {
        name: f' Optional: `add = "{title}"`.' for title, names in language.optional.items() for name in names
    }
    return [(_usage(each), each.returns.name, each.doc + sets.get(each.name, "")) for each in primitives]


def _usage(primitive: Primitive) -> str:
    if primitive.range is not None:
        return "a number"
    return f"({' '.join([primitive.name, *(kind.name for kind in primitive.parameters)])}{'...' * primitive.variadic})"


def in_each_language(catalog: Catalog, name: str) -> Iterator[Problem]:
    for options in [{"language": each} for each in catalog.languages(name)] or [{}]:
        yield catalog.load(ProblemSpec(name, options))


def primitives_page() -> str:
    sections = [
        f"## {name}: `{problem.language.name}`\n\n"
        + _table(PRIMITIVE_HEADING, primitive_rows(problem.language.primitives, problem.language))
        for name in SHIPPED
        for problem in in_each_language(Catalog(), name)
    ]
    return "\n\n".join(["# Primitives", MADE_BY, *sections]) + "\n"


def settings_page() -> str:
    groups: dict[str, type[Options]] = {
        "The run": RunOptions,
        "Files that you bring": AssetOptions,
        "The farm": FarmOptions,
        "Evolution": Settings,
    }
    groups |= {f"`{name}`": shipped.options for name, shipped in SHIPPED.items()}
    sections = [
        f"## {title}\n\n" + _table(("setting", "default", "meaning"), map(_setting_row, fields(group)))
        for title, group in groups.items()
    ]
    own = [
        (
            f"{name} {problem.language.name}",
            ", ".join(f"{key_of(key)} {_shown(value)}" for key, value in problem.defaults.items()),
        )
        for name in SHIPPED
        for problem in in_each_language(Catalog(), name)
    ]
    introduction = "Each is a flag of `farm-coordinator run`, and a key of an [experiment file](runs.md)."
    defaults = "## Defaults that differ by language\n\n" + _table(("language", "defaults"), own)
    return "\n\n".join(["# Settings", MADE_BY, introduction, *sections, defaults]) + "\n"


def _setting_row(definition: Field[Any]) -> Row:
    choices = ", ".join(f"`{each}`" for each in definition.metadata.get("choices", ()))
    _, usual = definition.metadata.get("by", ("", {}))
    return (
        key_of(definition.name),
        ", ".join(f"{_shown(value)} for `{case}`" for case, value in usual.items())
        or _shown(definition.default),
        definition.metadata["doc"] + f": {choices}" * bool(choices),
    )


def _shown(value: Any) -> str:
    if isinstance(value, tuple | list):
        return " ".join(map(str, value))
    if isinstance(value, dict):
        return f"({', '.join(f'{key_of(name)} {_shown(each)}' for name, each in value.items())})"
    return "" if value is None else str(value).lower() if isinstance(value, bool) else str(value)


def _table(heading: Row, rows: Iterable[Row]) -> str:
    lines = [
        [each.capitalize() for each in heading],
        ["---"] * len(heading),
        *((f"`{first}`", *rest) for first, *rest in rows),
    ]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


PAGES = {"docs/primitives.md": primitives_page, "docs/settings.md": settings_page}

if __name__ == "__main__":
    for path, page in PAGES.items():
        Path(path).write_text(page())
