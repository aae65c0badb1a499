"""Flags made from the definitions of the settings."""

import argparse
import tomllib
from collections.abc import Collection
from dataclasses import fields
from typing import Any, NoReturn

from gp.errors import UserError, unknown
from gp.support.options import Options, flag_of, is_list, is_table, item_type


class Parser(argparse.ArgumentParser):
    """Reports a mistake in one line, with the nearest flag."""

    def __init__(self, **keywords: Any) -> None:
        super().__init__(**keywords, allow_abbrev=False, formatter_class=argparse.RawDescriptionHelpFormatter)

    def error(self, message: str) -> NoReturn:
        raise UserError(f"{message} (see {self.prog} --help)")

    def parse_known_args(self, args: Any = None, namespace: Any = None) -> Any:
        parsed, extra = super().parse_known_args(args, namespace)
        if extra and extra[0].startswith("-"):
            raise UserError(unknown("flag", extra[0].partition("=")[0], self._option_string_actions))
        return parsed, extra


class _AddToTable(argparse.Action):
    """A value is TOML, but text needs no quotes and a list no brackets."""

    def __call__(self, parser: Any, namespace: Any, pairs: Any, flag: str | None = None) -> None:
        table = vars(namespace).setdefault(self.dest, {})
        for pair in pairs:
            key, _, text = pair.partition("=")
            if not key.strip() or not text.strip():
                raise UserError(f"{flag} takes KEY=VALUE, as in {flag} lives=1, and not {pair!r}")
            table[key.strip()] = _value_of(text.strip())


def _value_of(text: str) -> Any:
    try:
        return tomllib.loads(f"value = {text}")["value"]
    except tomllib.TOMLDecodeError, RecursionError:
        items = text.removeprefix("[").removesuffix("]").split(",")
        return text if len(items) == 1 else [_value_of(item.strip()) for item in items]


def add_options(
    parser: Parser, title: str, group: type[Options], only: Collection[str] | None = None
) -> None:
    """Add a flag for each setting. One that is not typed stays out of the result, so that defaults can apply."""
    section = parser.add_argument_group(title)
    for definition in fields(group):
        if only is not None and definition.name not in only:
            continue
        rules, kind = definition.metadata, item_type(definition)
        form: dict[str, Any] = {"action": argparse.BooleanOptionalAction}
        if is_table(definition):
            form = {"action": _AddToTable, "metavar": "KEY=VALUE", "nargs": "*", "dest": definition.name}
        elif kind is not bool:
            word = "|".join(rules.get("choices", ())) or {int: "N", float: "X"}.get(
                kind, rules.get("word", "PATH")
            )
            form = {"type": kind, "metavar": word, "nargs": "+" if is_list(definition) else None}
        flag = flag_of(definition)
        if shared := parser._option_string_actions.get(flag):  # each problem checks the value for itself
            shared.help = f"{shared.help}; for {title}, {form.get('metavar', rules['doc'])}"
        else:
            section.add_argument(flag, default=argparse.SUPPRESS, help=rules["doc"], **form)
