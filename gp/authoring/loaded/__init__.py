"""The parent of every problem file that has been imported.

Pickle and multiprocessing find a function by its module's name, often in another process. So the name of a file's
module spells out its path and its data, and importing that name loads the file anywhere.
"""

import itertools
import sys
from importlib.abc import Loader
from importlib.machinery import ModuleSpec
from pathlib import Path
from types import ModuleType
from typing import Any
from urllib.parse import quote, unquote

from gp.authoring.loading import Loading

_loads = itertools.count(1)  # each is a module of its own


def module_name(path: Path, data: Path | None, fingerprint: str) -> str:
    parts = (path, data or "", fingerprint, next(_loads))
    return f"{__name__}." + ":".join(
        quote(str(part), errors="surrogateescape").replace(".", "%2E") for part in parts
    )


class _Finder(Loader):
    def find_spec(self, name: str, *_: Any) -> ModuleSpec | None:
        return ModuleSpec(name, self) if name.rpartition(".")[0] == __name__ else None

    def exec_module(self, module: ModuleType) -> None:
        from gp.authoring.problem_file import ProblemFile

        parts = module.__name__.rpartition(".")[2].split(":")
        path, data, fingerprint, _ = (unquote(part, errors="surrogateescape") for part in parts)
        ProblemFile(Path(path)).run_as(module, Loading(Path(data) if data else None, fingerprint))


sys.meta_path.append(_Finder())
