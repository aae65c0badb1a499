"""The problems installed on this host. A name from the network is only ever looked up here."""

import json
import sys
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NamedTuple

from gp.authoring.extension import Extension
from gp.authoring.loading import Loading, loading
from gp.authoring.problem_file import ProblemFile
from gp.authoring.shipped import ASSETS, SHIPPED, assets_in
from gp.errors import UserError, unknown
from gp.problem import Evaluator, Identity, Problem, own_trials_only
from gp.support.fingerprint import content, digest, library_fingerprint
from gp.support.options import Options, key_of

ENTRY_POINTS = "gp_farm.problems"


class ProblemSpec(NamedTuple):
    """Names a problem to any host: a shipped or installed one, or a user's file without its folder."""

    name: str
    options: Mapping[str, Any] = {}


@cache
def installed_problems() -> dict[str, Any]:
    """Return the entry point of each problem that an installed package offers."""
    from importlib.metadata import entry_points

    return {point.name: point for point in entry_points(group=ENTRY_POINTS) if point.name not in SHIPPED}


class Catalog:
    def __init__(
        self, files: Iterable[Path] = (), data: Path | None = None, assets: Mapping[str, Path] = {}
    ) -> None:
        """Offer the shipped and installed problems, and `files`, each of which defines `problem`."""
        self.files: dict[str, Path] = {}
        self.data = data and data.absolute()
        self.assets = {name: path.absolute() for name, path in assets.items()}
        for path in map(Path.absolute, files):
            if not path.is_file():
                raise UserError(f"there is no problem file {path}")
            if self.files.setdefault(path.name, path) != path:
                raise UserError(f"two problem files are named {path.name}; rename one")
        if data is not None and not data.is_file():
            raise UserError(f"there is no data file {data}")
        self._defined: dict[str, Problem | Extension] = {}
        self._has_read_data = False

    @classmethod
    def of(cls, problems: Iterable[str | Path], settings: Mapping[str, Any]) -> Catalog:
        """Return one with the files among `problems`, and the data and assets that `settings` name."""
        files, data = [Path(each) for each in problems if str(each).endswith(".py")], settings.get("data")
        return cls(files, Path(data) if data else None, assets_in(settings))

    def __reduce__(self) -> tuple[Any, ...]:
        return Catalog, (list(self.files.values()), self.data, self.assets)

    def as_argument(self) -> str:
        """Return text from which another process on this host makes the same catalog."""
        return json.dumps([list(self.files.values()), self.data, self.assets], default=str)

    @classmethod
    def from_argument(cls, text: str) -> Catalog:
        files, data, assets = json.loads(text)
        return cls(map(Path, files), data and Path(data), {name: Path(each) for name, each in assets.items()})

    def fingerprint(self, spec: ProblemSpec) -> str:
        """Return what two hosts compare before they mix their scores. Imports nothing."""
        outside = (plugin.identity(spec.options, self.assets) for plugin in SHIPPED.values())
        return digest(
            text.encode() for text in (library_fingerprint(), self.own_fingerprint(spec.name), *outside)
        )

    def base(self, name: str) -> ProblemSpec | None:
        """Return the shipped problem that this one is or extends, with any options that it fixes."""
        defined = None if name in SHIPPED else self._definition(name)
        if isinstance(defined, Extension):
            return ProblemSpec(defined.problem, defined.options)
        return None if defined else ProblemSpec(name)

    def options(self, name: str) -> type[Options]:
        """Return the problem's own settings."""
        base = self.base(name)
        return SHIPPED[base.name].options if base else Options

    def require_data_used(self, name: str) -> None:
        if self.data and self._definition(name) and not self._has_read_data:
            raise UserError(f"{name} never calls gp.data_file(), so it has no use for {self.data.name}")

    def languages(self, name: str) -> tuple[str, ...]:
        """Return the languages between which the problem's settings can choose."""
        base = self.base(name)
        return () if base is None or "language" in base.options else self.options(name).choices("language")

    def load(self, spec: ProblemSpec) -> Problem:
        return replace(self._make(spec), identity=self._identity(spec), origin=ProblemRef(self, spec))

    def guarded(self, spec: ProblemSpec, evaluate: Evaluator) -> Evaluator:
        """Return an evaluator that takes only this problem's trials."""
        fingerprint = self.fingerprint(spec)

        def owns(identity: Identity) -> bool:
            if not identity.name:
                path = self.files.get(spec.name)
                return self.data is None and path is not None and path.resolve() in files_defining(identity)
            is_same = (identity.name, identity.fingerprint) == (spec.name, fingerprint)
            return (
                is_same
                and set(spec.options.items()) <= set(identity.settings)
                and set(identity.changed) <= set(spec.options)
            )

        return own_trials_only(evaluate, spec.name, owns)

    def _identity(self, spec: ProblemSpec) -> Identity:
        base, options = self.base(spec.name), self.options(spec.name)
        fixed = base.options if base else {}
        chosen = options.of({**spec.options, **fixed})
        changed = tuple(name for name in chosen.changed() if name not in fixed)
        return Identity(spec.name, self.fingerprint(spec), tuple(chosen.values().items()), changed)

    def _make(self, spec: ProblemSpec) -> Problem:
        if spec.name in SHIPPED:
            return Extension(spec.name).make(spec.options, self.assets)
        defined = self._definition(spec.name)
        if isinstance(defined, Problem):
            return defined if defined.title else replace(defined, title=spec.name)
        return defined.make(
            spec.options, self.assets, digest([self.fingerprint(ProblemSpec(spec.name)).encode()])
        )

    def _definition(self, name: str) -> Problem | Extension:
        fingerprint = self.own_fingerprint(name)
        if fingerprint not in self._defined:
            state = Loading(self.data, fingerprint)
            if name in self.files:
                defined = ProblemFile(self.files[name]).execute(state)
            else:
                point = installed_problems()[name]
                with loading(state, set(map(str, _package_files(point.module).values()))):
                    defined = point.load()
            if not isinstance(defined, Problem | Extension):
                raise UserError(
                    f"{self.files.get(name, name)} must set `problem = gp.define(...)` or `gp.extend(...)`"
                )
            if isinstance(defined, Extension) and defined.problem not in SHIPPED:
                raise UserError(f"{name} extends an {unknown('problem', defined.problem, SHIPPED)}")
            self._defined[fingerprint] = defined
            self._has_read_data |= state.has_read_data
        return self._defined[fingerprint]

    def own_fingerprint(self, name: str) -> str:
        """Return a hash of a problem's own files and data."""
        if name in SHIPPED:
            return ""
        if name in self.files:
            files = ProblemFile(self.files[name]).files()
        elif name in installed_problems():
            files = _package_files(installed_problems()[name].module)
        else:
            raise UserError(unknown("problem", name, [*SHIPPED, *installed_problems(), *self.files]))
        given = [content(self.data)] if self.data else []
        return digest(
            [name.encode(), *(each.encode() + b"\0" + content(path) for each, path in files.items()), *given]
        )


@dataclass(frozen=True)
class ProblemRef:
    """A problem by name, with the catalog that can load it here."""

    catalog: Catalog
    spec: ProblemSpec

    def load(self) -> Problem:
        return self.catalog.load(self.spec)


def locate(problem: str | Path, settings: Mapping[str, Any]) -> tuple[Catalog, str]:
    """Return a catalog that has a problem, named or in a file, and its name there."""
    catalog = Catalog.of([problem], settings)
    name = next(iter(catalog.files), str(problem))
    return catalog, name.lower() if name.lower() in SHIPPED else name


def resolve(problem: str | Path, settings: Mapping[str, Any], former: bool = False) -> ProblemRef:
    """Name a problem in full, from its own settings, `data` and any assets. Whatever would be ignored is refused."""
    catalog, name = locate(problem, settings)
    own, base = catalog.options(name), catalog.base(name)
    values = {key: value for key, value in settings.items() if key not in ("data", *ASSETS)}
    known = {key for plugin in SHIPPED.values() for key in plugin.options.names()}
    for foreign in [
        *(values.keys() & known - set(own.names())),
        *["data"] * bool(catalog.data and name in SHIPPED),
    ]:
        raise UserError(f"{key_of(foreign)} is no setting of the problem {name}")
    given = {**(own.former_defaults() if former else {}), **values}
    fixed = {
        name: base.options if base else {},
        **{f"--{each}": ASSETS[each].implies for each in catalog.assets},
    }
    for cause, implied in fixed.items():
        for setting, value in implied.items():
            if setting not in own.names() or (setting in values and str(values[setting]).lower() != value):
                raise UserError(f"{cause} is for the {setting} {value} alone")
        given |= implied
    ref = ProblemRef(catalog, ProblemSpec(name, own.of(given).values()))
    catalog.fingerprint(ref.spec)  # which names whatever is missing here
    return ref


def files_defining(identity: Identity) -> list[Path]:
    """Return the files whose `problem` this is, the main script last."""
    scopes = [getattr(module, "__dict__", {}) for module in list(sys.modules.values())]
    return [
        Path(scope["__file__"]).resolve()
        for scope in sorted(scopes, key=lambda scope: scope.get("__name__") == "__main__")
        if isinstance(scope.get("problem"), Problem)
        and scope["problem"].identity == identity
        and scope.get("__file__")
    ]


def _package_files(module: str) -> dict[str, Path]:
    found = find_spec(module.partition(".")[0])  # of a top-level name, so that nothing is imported
    if found is None or found.origin is None:
        raise UserError(f"the installed problem's module {module} cannot be found")
    origin = Path(found.origin)
    paths = sorted(origin.parent.rglob("*")) if found.submodule_search_locations else [origin]
    portable = (path for path in paths if path.is_file() and path.suffix not in (".pyc", ".so"))
    return {path.relative_to(origin.parent).as_posix(): path for path in portable}
