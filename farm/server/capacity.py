"""How many cores and how much memory this process may really use."""

import math
import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import psutil

MEMBERSHIP, CGROUPS = Path("/proc/self/cgroup"), Path("/sys/fs/cgroup")


def usable_cores() -> int:
    quotas = cgroup_quotas(MEMBERSHIP, CGROUPS) if sys.platform == "linux" else []
    return min([os.process_cpu_count() or 1, *quotas])


def usable_memory() -> int:
    return min([psutil.virtual_memory().total, *cgroup_memory(MEMBERSHIP, CGROUPS)])


def cgroup_quotas(membership: Path, root: Path) -> Iterator[int]:
    """Yield the quota, in cores, of each group that we are in or under."""
    for quota, period in _limits(membership, root, ["cpu.cfs_quota_us", "cpu.cfs_period_us"], ["cpu.max"]):
        if quota > 0:
            yield math.ceil(quota / period)


def cgroup_memory(membership: Path, root: Path) -> Iterator[int]:
    return (limit for (limit,) in _limits(membership, root, ["memory.limit_in_bytes"], ["memory.max"]))


def _limits(membership: Path, root: Path, version_1: list[str], version_2: list[str]) -> Iterator[list[int]]:
    for line in membership.read_text().splitlines() if membership.exists() else ():
        _, controllers, group = line.split(":", 2)
        below, names = Path(group.lstrip("/")), version_1 if controllers else version_2
        for folder in (root / controllers / each for each in (below, *below.parents)):
            with suppress(OSError, ValueError):  # no such controller, or a limit of "max"
                yield [int(word) for name in names for word in (folder / name).read_text().split()]
