"""Everything that a deploy brings, whatever the host's Python."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from importlib import metadata
from pathlib import Path

from packaging.requirements import InvalidRequirement, Requirement

from farm.deploy.packages import Package, our_package, package_of_files
from gp.authoring.catalog import Catalog, installed_problems
from gp.authoring.problem_file import ProblemFile
from gp.authoring.shipped import ASSETS, SHIPPED
from gp.errors import UserError
from gp.support.fingerprint import content

SERVER_NEEDS = ("msgpack", "numba", "numpy", "psutil", "pyzmq")


@dataclass
class Bundle:
    packages: list[Package]
    requirements: list[str]
    extras: list[
        str
    ]  # for shipped problems that may never be run, and left out where a host cannot have them
    hashes: dict[str, str] = field(default_factory=dict)  # of the user's own files, by their paths here
    files: list[tuple[str, str]] = field(default_factory=list)  # a server's flag, and a path in the packages

    def add(self, flag: str, files: Mapping[str, Path | bytes], main: str) -> None:
        """The files go one folder down, since the top of each package is on the server's import path."""
        self.packages.append(
            package_of_files(flag, {f"own-files/{name}": each for name, each in files.items()})
        )
        self.hashes |= {
            str(each.resolve()): content(each).hex() for each in files.values() if isinstance(each, Path)
        }
        self.files.append((f"--{flag}", f"{self.packages[-1].name}/own-files/{main}"))


def bundle_of(problems: Sequence[str], catalog: Catalog) -> Bundle:
    optional = [name for plugin in SHIPPED.values() for name in plugin.optional_packages]
    installed = [name for name in optional if any(metadata.distributions(name=name))]
    ours = metadata.requires("gp-farm") or []
    bundle = Bundle(
        [our_package()], [text for text in ours if Requirement(text).name in SERVER_NEEDS], installed
    )
    for name, path in catalog.files.items():
        bundle.add("problem", ProblemFile(path).files(), name)
        bundle.requirements += [_checked(text, path) for text in ProblemFile(path).requirements()]
    for name in (each for each in problems if not each.endswith(".py")):
        if catalog.own_fingerprint(name):
            bundle.requirements.append(installed_problems()[name].dist.name)
    for name, path in catalog.assets.items():
        bundle.add(name, ASSETS[name].read(path), "")
    if data := catalog.data:
        if not set(problems) - set(SHIPPED):
            raise UserError("--data is for your own problem; give that too, with --problem")
        bundle.add("data", {data.name: data}, data.name)
    return bundle


def _checked(requirement: str, path: Path) -> str:
    try:
        return str(Requirement(requirement))
    except InvalidRequirement:
        raise UserError(
            f"{path} lists {requirement!r} among its dependencies, which is no requirement"
        ) from None
