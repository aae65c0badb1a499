"""farm-coordinator list"""

from typing import Any

from farm.commands.reference import PRIMITIVE_HEADING, in_each_language, primitive_rows
from farm.storage.programs import open_program
from farm.terminal import print_table
from gp.authoring.catalog import installed_problems, locate
from gp.authoring.shipped import SHIPPED, shipped_programs
from gp.errors import UserError


def main(flags: dict[str, Any]) -> None:
    for problem in [flags["problem"]] if "problem" in flags else SHIPPED:
        _show_languages(problem, flags.get("data", ""))
    if "problem" not in flags:
        _show_overview()


def _show_languages(wanted: str, data: str) -> None:
    catalog, name = locate(wanted, {"data": data})
    if data and name in SHIPPED:
        raise UserError(f"data is no setting of the problem {name}")
    for problem in in_each_language(catalog, name):
        language = problem.language
        grammars = f" (grammars: {', '.join(language.productions)})" * bool(language.productions)
        print(f"{name}, language {language.name}{grammars}")
        print_table(PRIMITIVE_HEADING, primitive_rows(language.primitives, language))
        print()


def _show_overview() -> None:
    rows = [
        (name, *(", ".join(shipped.options.choices(each)) for each in ("language", "machine")))
        for name, shipped in SHIPPED.items()
    ]
    print_table(
        ("problem", "languages", "machines"), [*rows, *((name, "", "") for name in installed_problems())]
    )
    print()
    headers = {name: open_program(name).header for name in shipped_programs()}
    keys = ("problem", "language", "machine")
    print_table(
        ("shipped program", *keys),
        [(name, *(header.get(key, "") for key in keys)) for name, header in headers.items()],
    )
