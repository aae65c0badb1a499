"""What each host did and suffered, kept in the run directory across resumes."""

import json
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path

from farm.files import read_text, replace_text
from farm.network import HostStats
from farm.network.errors import Trouble
from farm.storage.directory import HOSTS, SWEEP
from farm.terminal import notify

StatsByHost = Mapping[str, HostStats]


def read_host_stats(folder: Path) -> StatsByHost:
    """No result depends on this file, so a damaged one stops nothing."""
    path = folder / HOSTS
    try:
        table = json.loads(read_text(path)) if path.exists() else {}
        return {
            name: HostStats(
                int(each["games"]),
                float(each["seconds"]),
                Counter({Trouble(kind): int(count) for kind, count in each["troubles"].items()}),
            )
            for name, each in table.items()
        }
    except Exception as error:
        notify(f"{path} is damaged, and is passed over: {error}")
        return {}


def stats_of_runs(runs: Sequence[Path]) -> StatsByHost:
    """The runs of a sweep share one farm, whose work is recorded in the sweep's folder."""
    return added(*map(read_host_stats, [*runs, *sweeps_of(runs)]))


def sweeps_of(runs: Sequence[Path]) -> list[Path]:
    return sorted(folder for folder in {run.resolve().parent for run in runs} if (folder / SWEEP).exists())


def write_host_stats(folder: Path, stats: StatsByHost) -> None:
    table = {
        name: {"games": each.trials, "seconds": round(each.seconds, 4), "troubles": each.troubles}
        for name, each in sorted(stats.items())
    }
    replace_text(folder / HOSTS, json.dumps(table, indent=2) + "\n")


def added(*parts: StatsByHost) -> StatsByHost:
    total: defaultdict[str, HostStats] = defaultdict(HostStats)
    for part in parts:
        for name, each in part.items():
            total[name].trials += each.trials
            total[name].seconds += each.seconds
            total[name].troubles.update(each.troubles)
    return total
