"""farm-coordinator status"""

import asyncio
from collections import Counter
from datetime import timedelta
from functools import cache
from pathlib import Path
from typing import Any

from farm.experiment.pace import RECENT
from farm.hosts import DEFAULT_HOSTS, Host, read_hosts
from farm.network.errors import Trouble
from farm.network.survey import Condition, survey
from farm.ssh.deployment import deployment_of
from farm.storage.directory import LOG, SWEEP, RunDirectory
from farm.storage.record import RECORD
from farm.terminal import figure, print_table
from gp.support.fingerprint import content
from gp.support.text import printable
from protocol.keys import Keys, default_folder

LOG_LINES = 5


def main(flags: dict[str, Any]) -> None:
    if flags["directory"]:
        directory = RunDirectory(flags["directory"])
        (show_sweep if (directory.path / SWEEP).exists() else show_run)(directory)
    if "hosts" in flags or not flags["directory"]:
        show_hosts(Path(flags.get("hosts", DEFAULT_HOSTS)))


def show_hosts(path: Path) -> None:
    hosts = read_hosts(path)
    conditions = list(
        map(_with_edits, hosts, asyncio.run(survey(hosts, Keys(default_folder()))), strict=True)
    )
    rows = [
        (host, each.state, each.workers or "", figure(each.report.rate) if each.report else "", each.detail)
        for host, each in zip(hosts, conditions, strict=True)
    ]
    print_table(("host", "state", "workers", "games/s", ""), rows)
    print(
        ", ".join(f"{count:,} {state}" for state, count in Counter(each.state for each in conditions).items())
    )


def _with_edits(host: Host, condition: Condition) -> Condition:
    deployment = deployment_of(host)
    if deployment and (condition.report or condition.state == Trouble.ON_DEMAND):
        for name, sent in deployment.files.items():
            if _hash_of(name) not in (sent, None):
                return condition._replace(
                    state=Trouble.OTHER_VERSION, detail=f"{name} has changed; deploy again"
                )
    return condition


@cache
def _hash_of(name: str) -> str | None:
    return content(Path(name)).hex() if Path(name).is_file() else None


def show_sweep(sweep: RunDirectory) -> None:
    print(
        f"{sweep.path}: "
        + printable(f"running, as {holder}" if (holder := sweep.holder()) else "not running")
    )
    rows = []
    for run in (RunDirectory(path.parent) for path in sorted(sweep.path.glob(f"*/{RECORD}"))):
        test = run.record().test
        state = "running" if run.holder() else "finished" if test else "stopped"
        rows.append((run.path.name, state, len(run.rows()), figure(test.score.mean) if test else ""))
    print_table(("run", "state", "generations", "test score"), rows)


def show_run(directory: RunDirectory) -> None:
    record, rows, holder = directory.record(), directory.rows(), directory.holder()
    limit, generations = record.time_limit, record.settings.generations
    state = f"running, as {holder}" if holder else "finished" if record.test else "stopped; `resume` goes on"
    print(f"{directory.path}: {printable(state)}")
    print(f"generation {len(rows)}" + (f", with a limit of {limit:g} s" if limit else f" of {generations}"))
    if rows:
        seconds = sum(row["seconds"] for row in rows[-RECENT:]) or 1e-3
        rate = sum(row["games"] for row in rows[-RECENT:]) / seconds
        left = (generations - len(rows)) * seconds / len(rows[-RECENT:])
        left = min(left, max(0, limit - sum(row["seconds"] for row in rows))) if limit else left
        scores = f"best {figure(rows[-1]['best'])}  mean {figure(rows[-1]['mean'])}  {figure(rate)} games/s"
        print(scores + (f"  {timedelta(seconds=round(left))} left" if holder else ""))
    if record.test:
        print(
            f"champion's {record.test.score.name} for {printable(record.title)}: mean {figure(record.test.score.mean)}"
        )
    elif (log := directory.path / LOG).exists():
        for line in log.read_text(errors="replace").splitlines()[-LOG_LINES:]:
            print(f"  | {printable(line)}")
