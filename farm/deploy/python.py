"""A host's Python, and which packages fit it."""

import sys
from collections.abc import Iterable
from dataclasses import dataclass
from importlib import metadata

from packaging import tags
from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet

from farm.ssh.errors import HostError

OLDEST_GLIBC_MINOR = 17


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
        allowed = SpecifierSet(",".join(distribution.metadata.get_all("Requires-Python") or []))
        return not built_for.isdisjoint(fitting) and allowed.contains(self.version, prereleases=True)

    def needs(self, requirement: Requirement, extras: Iterable[str] = ()) -> bool:
        environment = {"python_full_version": self.version, "python_version": "{}.{}".format(*self.release)}
        environment |= {"sys_platform": self.system, "platform_machine": self.machine}
        environment |= {"platform_system": self.system.capitalize()}
        marker = requirement.marker
        return not marker or any(marker.evaluate({**environment, "extra": extra}) for extra in ("", *extras))
