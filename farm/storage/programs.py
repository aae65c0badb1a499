"""Saved programs: a comment header that names the problem, then the s-expression."""

import difflib
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from farm.files import read_text
from farm.options import HEADER_KEYS
from gp import sexp
from gp.authoring.catalog import ProblemSpec
from gp.authoring.shipped import shipped_programs
from gp.errors import UserError
from gp.support.options import key_of
from gp.trees.language import Language
from gp.trees.nested import Nested
from gp.trees.tree import Tree

HEADER_LINE = re.compile(
    rf"^\s*;+\s*({'|'.join(map(key_of, HEADER_KEYS))})\s*:\s*(\S.*?)\s*$", re.MULTILINE | re.IGNORECASE
)
WIDTH = 100
LIKENESS = 0.7  # from which a name may be a slip for another

BEST = "best.sexp"
PROBLEM_COPY = "problem"  # the folder of a run directory that holds the user's problem files
DATA_COPY = "data"


@dataclass(frozen=True)
class SavedProgram:
    path: Path
    text: str
    header: dict[str, Any]
    run: Path | None = None  # the run directory that it was named by

    def tree(self, language: Language) -> Tree:
        if str(self.header.get("language", language.name)).lower() != language.name:
            raise UserError(f"{self.path} is in the {self.header['language']} language, not {language.name}")
        with self._faults_named():
            return sexp.read(self.text, language)

    def nested(self) -> Nested:
        """Return it as lists, checked against no language."""
        with self._faults_named():
            return sexp.parse(self.text)

    @contextmanager
    def _faults_named(self) -> Iterator[None]:
        try:
            yield
        except UserError as error:
            raise UserError(f"{self.path}, {error}") from None


def problem_copy(run: Path, name: str) -> dict[str, str]:
    """Return the settings that name a run's own copies of a user's problem and data."""
    copies = dict(zip(["data"], map(str, (run / DATA_COPY).glob("*")), strict=False))
    return copies | ({"problem": str(run / PROBLEM_COPY / Path(name).name)} if name.endswith(".py") else {})


def nearest_shipped(name: str) -> str:
    """Return the shipped program that `name` is, or may be a slip for, or else nothing."""
    return next(iter(difflib.get_close_matches(name, shipped_programs(), n=1, cutoff=LIKENESS)), "")


def open_program(name: str) -> SavedProgram:
    """Open a file, a run directory's champion, or a shipped champion."""
    path = Path(name)
    run = path if path.is_dir() else None
    if run is not None:
        path = run / BEST
        if not path.exists():
            raise UserError(
                f"{run} holds no {BEST}: it is not a run directory, or no generation has a champion yet"
            )
    elif not path.exists():
        if (nearest := nearest_shipped(name)) != name:
            hint = f"; did you mean {nearest!r}?" if nearest else ""
            raise UserError(f"there is no file or run directory {name}{hint}")
        path = shipped_programs()[name]
    text = read_text(path)
    header = {
        key.lower().replace("-", "_"): int(value) if value.isdecimal() else value
        for key, value in HEADER_LINE.findall(text.partition("\n(")[0])
    }
    return SavedProgram(path, text, header, run)


def program_text(tree: Tree, spec: ProblemSpec, remark: str) -> str:
    header = {"problem": spec.name, **{key: spec.options[key] for key in HEADER_KEYS if key in spec.options}}
    comments = [*(f"; {key_of(key)}: {value}" for key, value in header.items()), f"; {remark}"]
    return "\n".join([*comments, sexp.write(tree, WIDTH), ""])
