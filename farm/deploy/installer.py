"""Brings packages to hosts, once for each install however many hosts share it."""

import hashlib
import threading
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager
from typing import Any

from farm.deploy.bundle import Bundle
from farm.deploy.dependencies import Dependencies, dependencies
from farm.deploy.packages import Package
from farm.deploy.python import Python
from farm.ssh.client import AgentClient
from farm.ssh.errors import HostError, NoRoom

KERNEL_BYTES = 50 * 10**6  # what a host compiles, and its log
UPLOADS_AT_ONCE = 4  # more would only share one uplink, and all run into their deadlines together


class Installer:
    def __init__(self) -> None:
        self._turns: dict[str, threading.Lock] = defaultdict(threading.Lock)
        self._uploads = threading.Semaphore(UPLOADS_AT_ONCE)
        self._verified: set[tuple[str, ...]] = set()
        self._resolving = threading.Lock()
        self._resolved: dict[Python, Dependencies | str] = {}  # or why there are none

    def dependencies(self, agent: AgentClient, python: Python, bundle: Bundle) -> Dependencies:
        """Find them once for each kind of host."""
        with agent.deadline.paused("finding packages for its Python"), self._resolving:
            if python not in self._resolved:
                try:
                    self._resolved[python] = dependencies(python, bundle.requirements, bundle.extras)
                except HostError as error:
                    self._resolved[python] = str(error)
        if isinstance(found := self._resolved[python], str):
            raise HostError(found)
        return found

    def install(self, agent: AgentClient, packages: Sequence[Package]) -> int:
        """Send whatever is missing or damaged, and return how many bytes that took."""
        install, names = agent.call("prepare"), [package.name for package in packages]
        # Reading every file is done by the first host of an install, and the others compare sizes.
        with _waiting(agent, "waiting for a host with the same home", self._turns[install]):
            is_first = (install, *names) not in self._verified
            agent.deadline.step = "checking the install"
            if is_first:
                sent = self._send_missing(agent, packages, thorough=True)
                self._verified.add((install, *names))
                return sent
        return self._send_missing(agent, packages, thorough=False)

    def _send_missing(self, agent: AgentClient, packages: Sequence[Package], thorough: bool) -> int:
        missing = agent.call("missing", packages=[package.name for package in packages], thorough=thorough)
        wanted = [package for package in packages if package.name in missing]
        if wanted and agent.call("free_bytes") < bytes_needed(agent, wanted):
            raise NoRoom("too little space is free")  # and it is not for us to take the last of it
        return sum(self._send(agent, package) for package in wanted)

    def _send(self, agent: AgentClient, package: Package) -> int:
        archive = package.archive()
        with archive.open("rb") as file, _waiting(agent, "waiting to upload", self._uploads):
            agent.deadline.step = f"uploading {package.name}"
            sha256, size = hashlib.file_digest(file, "sha256").hexdigest(), archive.stat().st_size
            agent.call("receive", archive, name=package.name, size=size, sha256=sha256)
        return size


def bytes_needed(agent: AgentClient, packages: Sequence[Package]) -> int:
    with agent.deadline.paused("preparing packages"):
        largest_upload = max(package.archive().stat().st_size for package in packages)
        return sum(package.unpacked_bytes() for package in packages) + max(largest_upload, KERNEL_BYTES)


@contextmanager
def _waiting(agent: AgentClient, step: str, turn: AbstractContextManager[Any]) -> Iterator[None]:
    with ExitStack() as held:
        with agent.deadline.paused(step):
            held.enter_context(turn)
        yield
