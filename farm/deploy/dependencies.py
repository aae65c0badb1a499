"""Which version of each dependency a host gets.

Our own copy is packed from where it lies, if it fits the host's Python. If not, pip fetches a wheel here: of the
version that we run, or else of the newest that fits. pip cannot resolve them all at once, since it would judge
their markers by our Python and not the host's.
"""

import subprocess
import sys
import zipfile
from collections import defaultdict, deque
from collections.abc import Sequence
from functools import partial
from importlib import metadata
from pathlib import Path
from typing import NamedTuple

from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet
from packaging.utils import canonicalize_name

from farm.deploy.packages import Package, cached_archive, installed_package
from farm.deploy.python import Python
from farm.ssh.errors import HostError
from gp.support.fingerprint import digest

DOWNLOAD_SECONDS = 900


class Dependencies(NamedTuple):
    packages: list[Package]
    remarks: list[str]  # on how they differ from ours


class _Choice(NamedTuple):
    package: Package
    distribution: metadata.Distribution


def dependencies(python: Python, requirements: Sequence[str], extras: Sequence[str] = ()) -> Dependencies:
    """Return a package for each requirement and for all that those require. Extras go only if they can."""
    for requirement in filter(python.needs, map(Requirement, requirements)):
        ours, wanted = _ours(requirement.name), f"{requirement.name}{requirement.specifier}"
        if not ours or not requirement.specifier.contains(ours.version, prereleases=True):
            raise HostError(f"hosts get the versions that run here, so first `pip install '{wanted}'`")
    chosen, remarks = _resolve(python, requirements), []
    for extra in extras:
        try:
            chosen = _resolve(python, [*requirements, extra])
            requirements = [*requirements, extra]
        except HostError:
            remarks.append(f"no {extra}, which cannot be had for its Python")
    for name, (_, distribution) in chosen.items():
        if (ours := _ours(name)) and ours.version != distribution.version:
            remarks.append(f"{name} {distribution.version} in place of {ours.version}")
    return Dependencies([chosen[name].package for name in sorted(chosen)], remarks)


def _resolve(python: Python, requirements: Sequence[str]) -> dict[str, _Choice]:
    """When a choice turns out too new or too old for another package, start again with that bound."""
    bounds: defaultdict[str, SpecifierSet] = defaultdict(SpecifierSet)
    while True:
        chosen: dict[str, _Choice] = {}
        waiting, seen = deque(filter(python.needs, map(Requirement, requirements))), set()
        while waiting:
            requirement = waiting.popleft()
            name = canonicalize_name(requirement.name)
            if requirement in seen or name == "gp-farm":
                continue
            seen.add(requirement)
            if name not in chosen:
                chosen[name] = _choose(name, bounds[name] & requirement.specifier, python)
            distribution = chosen[name].distribution
            if not requirement.specifier.contains(distribution.version, prereleases=True):
                bounds[name] &= requirement.specifier
                break
            needed = map(Requirement, distribution.requires or ())
            waiting += [each for each in needed if python.needs(each, requirement.extras)]
        else:
            return chosen


def _ours(name: str) -> metadata.Distribution | None:
    return next(iter(metadata.distributions(name=name)), None)


def _choose(name: str, bounds: SpecifierSet, python: Python) -> _Choice:
    wishes, ours = [f"{name}{bounds}"], _ours(name)
    if ours and bounds.contains(ours.version, prereleases=True):
        if '"editable": true' in (ours.read_text("direct_url.json") or ""):
            raise HostError(f"{name} is an editable install, which cannot be copied; install it without -e")
        if python.accepts(ours):
            return _Choice(installed_package(ours), ours)
        wishes.insert(0, f"{name}=={ours.version}")
    build = f"{python.abi}-{python.platforms()[0]}"
    wheel = cached_archive(
        f"{name}-{build}-{digest(map(str.encode, wishes))}", partial(_download, wishes, python)
    )
    record = next(each for each in zipfile.Path(wheel).iterdir() if each.name.endswith(".dist-info"))
    distribution = metadata.PathDistribution(record)
    return _Choice(Package(f"{name}-{distribution.version}-{build}", lambda: wheel), distribution)


def _download(wishes: Sequence[str], python: Python, archive: Path) -> None:
    """Fetch the first of `wishes` that can be had."""
    command = [sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:", "--quiet"]
    command += [f"--dest={archive.parent}", f"--python-version={python.version}", f"--abi={python.abi}"]
    command += [f"--platform={name}" for name in python.platforms()]
    for wish in wishes:
        try:
            subprocess.run(
                [*command, wish], capture_output=True, text=True, timeout=DOWNLOAD_SECONDS, check=True
            )
        except subprocess.SubprocessError as error:
            complaints = [line for line in str(getattr(error, "stderr", "")).splitlines() if "ERROR" in line]
            cause = complaints[-1] if complaints else str(error)
        else:
            next(archive.parent.glob("*.whl")).rename(archive)
            return
    raise HostError(f"cannot fetch {wishes[-1]} here for its Python {python.version}: {cause}")
