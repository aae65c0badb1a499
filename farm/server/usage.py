"""What a worker and the processes that its trials have started take of the machine."""

from collections import defaultdict
from contextlib import suppress
from typing import NamedTuple

import psutil


class Usage(NamedTuple):
    cpu_seconds: float  # since the last look
    wants_cpu: bool
    memory: int


class Family:
    def __init__(self, keeper: int) -> None:
        self.keeper = keeper
        self.members: list[psutil.Process] = []
        self._cpu: dict[int, float] = {}

    def look(self) -> Usage:
        cpu, wants_cpu, memory = {}, False, 0
        for process in self.members:
            with suppress(psutil.Error), process.oneshot():
                cpu[process.pid] = sum(process.cpu_times()[:2])
                wants_cpu |= process.status() == psutil.STATUS_RUNNING
                memory += _unshared(process)
        used = sum(seconds - self._cpu.get(pid, seconds) for pid, seconds in cpu.items())
        self._cpu = cpu
        return Usage(used, wants_cpu, memory)

    def memory(self, exactly: bool = False) -> int:
        """The exact figure counts once what forked processes share, and is slow to get."""
        total = 0
        for process in self.members:
            with suppress(psutil.Error):
                total += min(_unshared(process), _proportional(process)) if exactly else _unshared(process)
        return total


def _unshared(process: psutil.Process) -> int:
    """Libraries' pages are left out: all workers share them, and the kernel can drop them."""
    memory = process.memory_info()
    return memory.rss - getattr(memory, "shared", 0)


def _proportional(process: psutil.Process) -> int:
    memory = process.memory_full_info()
    return getattr(memory, "pss", memory.uss)


def find_members(families: list[Family]) -> None:
    """One pass over the machine's processes serves all families."""
    children = defaultdict(list)
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            children[process.ppid()].append(process)
    for family in families:
        members = children[family.keeper]
        for process in members:  # which grows on the way
            members += children[process.pid]
        family.members = members or family.members
