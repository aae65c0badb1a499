"""Errors that users see without a traceback."""

import difflib
from collections.abc import Iterable


class UserError(Exception):
    """A mistake that the user can mend. The message names the cause and the cure."""


class Failure(Exception):
    """Work could not be done, and the message says all that there is to say."""


def unknown(kind: str, name: str, known: Iterable[str]) -> str:
    """Return a complaint about `name` that suggests the nearest known one."""
    nearest = difflib.get_close_matches(
        name.lower(), spellings := {each.lower(): each for each in known}, 1, 0
    )
    return f"unknown {kind} {name!r}" + (f"; did you mean {spellings[nearest[0]]!r}?" if nearest else "")
