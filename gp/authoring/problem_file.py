"""A user's problem file, and what belongs with it. Only `execute` runs any of it."""

import ast
import re
import sys
import tomllib
import traceback
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType
from typing import Any

from gp.authoring.loaded import module_name
from gp.authoring.loading import Loading, loading
from gp.errors import UserError

OUR_PACKAGES = ("emulator", "farm", "gp", "protocol")
MAX_FILES = 10_000
SCRIPT_BLOCK = re.compile(r"^# /// script *\n((?:#(?: .*)?\n)*?)# /// *$", re.MULTILINE)  # PEP 723


@dataclass(frozen=True)
class ProblemFile:
    path: Path

    def requirements(self) -> list[str]:
        return self._listed(self._metadata(), "dependencies")

    def files(self) -> dict[str, Path]:
        """Return the file, the files that it declares, and the modules beside it that any of them import."""
        folder, found = self.path.parent, [self.path]
        for pattern in self._listed(self._metadata().get("tool", {}).get("gp-farm", {}), "files"):
            found += self._matches(pattern)
        for path in found:
            if path.suffix == ".py":
                found += [module for module in self._imported_by(path) if module not in found]
            if len(found) > MAX_FILES:
                raise UserError(f"{self.path} comes with more than the limit of {MAX_FILES:,} files")
        return {path.relative_to(folder).as_posix(): path for path in sorted(found)}

    def execute(self, state: Loading) -> Any:
        """Import the file afresh, and return its `problem`. A mistake is shown at the user's own line."""
        name = module_name(self.path, state.data, state.fingerprint)
        module = sys.modules[name] = ModuleType(name)
        self.run_as(module, state)
        return getattr(module, "problem", None)

    def run_as(self, module: ModuleType, state: Loading) -> None:
        files, folder = self.files(), str(self.path.parent)
        helpers = {name.partition("/")[0].removesuffix(".py") for name in files if name.endswith(".py")}
        for name in [name for name in sys.modules if name.partition(".")[0] in helpers - {self.path.stem}]:
            del sys.modules[name]  # another problem may have had a helper of that name
        own_files, module.__file__ = set(map(str, files.values())), str(self.path)
        sys.path.insert(0, folder)
        try:
            with loading(state, own_files):
                exec(compile(self.path.read_bytes(), self.path, "exec", dont_inherit=True), vars(module))
        except (Exception, SystemExit) as error:
            raise UserError(_at_own_line(error, own_files)) from error
        finally:
            sys.path.remove(folder)
            sys.path += [folder] * (folder not in sys.path)  # for imports inside functions

    def _metadata(self) -> dict[str, Any]:
        block = SCRIPT_BLOCK.search(self.path.read_text(encoding="utf-8-sig", errors="replace"))
        try:
            return tomllib.loads(re.sub(r"(?m)^# ?", "", block[1])) if block else {}
        except tomllib.TOMLDecodeError as error:
            raise UserError(f"{self.path}: the `# /// script` block is not valid TOML: {error}") from None

    def _listed(self, table: dict[str, Any], key: str) -> list[str]:
        items = table.get(key, [])
        if not isinstance(items, list) or not all(isinstance(item, str) and item for item in items):
            raise UserError(f"{self.path}: {key} must be a list of text in quotes")
        return items

    def _matches(self, pattern: str) -> list[Path]:
        if Path(pattern).is_absolute() or ".." in Path(pattern).parts or not Path(pattern).parts:
            raise UserError(f"{self.path} declares {pattern!r}; name files inside its own folder")
        paths = (each for path in self.path.parent.glob(pattern) for each in [path, *path.rglob("*")])
        if files := [path for path in paths if path.is_file() and path.suffix != ".pyc"]:
            return files
        raise UserError(f"{self.path} declares {pattern!r}, but there is no such file beside it")

    def _imported_by(self, path: Path) -> Iterator[Path]:
        try:
            nodes = list(ast.walk(ast.parse(path.read_bytes(), str(path))))
        except SyntaxError as error:
            raise UserError(f"{path}, line {error.lineno}: SyntaxError: {error.msg}") from None
        names = [alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names]
        names += [node.module or "" for node in nodes if isinstance(node, ast.ImportFrom) and not node.level]
        for top in sorted({name.partition(".")[0] for name in names} - set(OUR_PACKAGES)):
            module, package = self.path.parent / f"{top}.py", self.path.parent / top
            yield from [module] if module.is_file() else sorted(package.rglob("*.py"))


def _at_own_line(error: BaseException, own_files: set[str]) -> str:
    if isinstance(error, UserError) and str(error).startswith(tuple(own_files)):
        return str(error)
    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename in own_files]
    place = f"{frames[-1].filename}, line {frames[-1].lineno}: " if frames else ""
    return place + (str(error) if isinstance(error, UserError) else f"{type(error).__name__}: {error}")
