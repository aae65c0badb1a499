"""What a host is sent: zip archives that it unpacks side by side, each named by what it holds.

A dependency goes in the version that we run. If our own copy fits the host's Python it is packed from where it
lies; if not, pip fetches the wheel for that Python here.
"""

import subprocess
import sys
import tempfile
import threading
import zipfile
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import partial
from importlib import metadata
from pathlib import Path

from packaging import tags
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from farm.ssh.errors import HostError
from gp.authoring.problem_file import OUR_PACKAGES
from gp.support.fingerprint import content, digest, source_files
from gp.support.folders import cache_folder

OLDEST_GLIBC_MINOR = 17
DOWNLOAD_SECONDS = 900

_building = threading.Lock()


@dataclass(frozen=True)
class Python:
    """A host's interpreter, as its agent describes it."""

    version: str
    abiflags: str
    system: str
    machine: str
    libc: str

    @property
    def release(self) -> tuple[int, ...]:
        return tuple(map(int, self.version.split(".")[:2]))

    @property
    def abi(self) -> str:
        return "cp{}{}".format(*self.release) + self.abiflags

    def platforms(self) -> list[str]:
        if self.system == sys.platform == "darwin":
            return list(tags.platform_tags())
        if not self.libc.startswith("glibc-2."):
            raise HostError("a server needs Linux with glibc")
        minors = range(int(self.libc.split(".")[1]), OLDEST_GLIBC_MINOR - 1, -1)
        return [f"manylinux{name}_{self.machine}" for name in (*(f"_2_{minor}" for minor in minors), "2014")]

    def accepts(self, distribution: metadata.Distribution) -> bool:
        lines = (distribution.read_text("WHEEL") or "").splitlines()
        built_for = {tag for line in lines if line.startswith("Tag: ") for tag in tags.parse_tag(line[5:])}
        fitting = [*tags.cpython_tags(self.release, [self.abi], self.platforms())]
        fitting += tags.compatible_tags(self.release, platforms=self.platforms())
        return not built_for.isdisjoint(fitting)


@dataclass(frozen=True)
class Package:
    name: str
    build: Callable[[Path], None]  # writes the archive

    def archive(self) -> Path:
        """Return the archive, which is built once and kept in the cache folder."""
        path = cache_folder("packages") / f"{self.name}.zip"
        with _building:
            if not zipfile.is_zipfile(path):
                with tempfile.TemporaryDirectory(dir=path.parent) as scratch:
                    self.build(Path(scratch) / path.name)
                    (Path(scratch) / path.name).replace(path)
        return path


def package_of_files(label: str, files: Mapping[str, Path | bytes]) -> Package:
    contents = (
        name.encode() + b"\0" + (each if isinstance(each, bytes) else content(each))
        for name, each in sorted(files.items())
    )
    return Package(f"{label}-{digest(contents)}", partial(_pack, files))


def our_package() -> Package:
    return package_of_files("gp-farm", source_files(OUR_PACKAGES))


def dependencies(python: Python, requirements: Iterable[str]) -> list[Package]:
    """Return a package for each requirement and for all that those require."""
    environment = {"python_full_version": python.version, "python_version": "{}.{}".format(*python.release)}
    environment |= {"sys_platform": python.system, "platform_machine": python.machine}
    packages: dict[str, Package] = {}
    waiting, seen = [(Requirement(text), "") for text in requirements], set()
    while waiting:
        requirement, extra = waiting.pop()
        applies = not requirement.marker or requirement.marker.evaluate({**environment, "extra": extra})
        if applies and str(requirement) not in seen and canonicalize_name(requirement.name) != "gp-farm":
            seen.add(str(requirement))
            distribution = _installed(requirement)
            packages[canonicalize_name(requirement.name)] = _package_of(distribution, python)
            extras = ("", *requirement.extras)
            waiting += [(Requirement(text), each) for text in distribution.requires or () for each in extras]
    return [packages[name] for name in sorted(packages)]


def _installed(requirement: Requirement) -> metadata.Distribution:
    distribution = next(iter(metadata.distributions(name=requirement.name)), None)
    if distribution is None or not requirement.specifier.contains(distribution.version, prereleases=True):
        wanted = f"{requirement.name}{requirement.specifier}"
        raise HostError(f"hosts get the versions that run here, so first `pip install '{wanted}'`")
    if '"editable": true' in (distribution.read_text("direct_url.json") or ""):
        raise HostError(
            f"{requirement.name} is an editable install, which cannot be copied; install it without -e"
        )
    return distribution


def _package_of(distribution: metadata.Distribution, python: Python) -> Package:
    name, version = canonicalize_name(distribution.name), distribution.version
    if python.accepts(distribution):
        build = digest((distribution.read_text(name) or "").encode() for name in ("WHEEL", "RECORD"))
        return Package(f"{name}-{version}-{build}", partial(_pack_installed, distribution))
    label = f"{name}-{version}-{python.abi}-{python.platforms()[0]}"
    return Package(label, partial(_download, f"{name}=={version}", python))


def _pack_installed(distribution: metadata.Distribution, archive: Path) -> None:
    inside = [each for each in distribution.files or () if ".." not in each.parts and each.suffix != ".pyc"]
    _pack({each.as_posix(): Path(each.locate()) for each in inside}, archive)


def _pack(files: Mapping[str, Path | bytes], archive: Path) -> None:
    with zipfile.ZipFile(
        archive, "w", zipfile.ZIP_DEFLATED, compresslevel=1, strict_timestamps=False
    ) as zipped:
        for name, each in files.items():
            if isinstance(each, bytes):
                zipped.writestr(name, each)
            else:
                zipped.write(each, name)


def _download(pin: str, python: Python, archive: Path) -> None:
    command = [sys.executable, "-m", "pip", "download", pin, "--no-deps", "--only-binary=:all:", "--quiet"]
    command += [f"--dest={archive.parent}", f"--python-version={python.version}", f"--abi={python.abi}"]
    command += [f"--platform={name}" for name in python.platforms()]
    try:
        subprocess.run(command, capture_output=True, text=True, timeout=DOWNLOAD_SECONDS, check=True)
    except subprocess.SubprocessError as error:
        complaints = [line for line in str(getattr(error, "stderr", "")).splitlines() if "ERROR" in line]
        cause = complaints[-1] if complaints else error
        raise HostError(f"cannot fetch {pin} here for its Python {python.version}: {cause}") from None
    next(archive.parent.glob("*.whl")).rename(archive)
