"""Does one action on every host in parallel, and shows progress."""

from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from typing import NamedTuple

import paramiko
from rich.console import Console
from rich.live import Live
from rich.text import Text

from farm.deploy.actions import DeployOptions, HostActions
from farm.hosts import Host
from farm.ssh.deadline import Deadline
from farm.ssh.errors import HostError
from farm.terminal import notify

HOSTS_AT_ONCE = 64


class HostResult(NamedTuple):
    ok: bool
    text: str


def deploy_all(
    hosts: Sequence[Host], options: DeployOptions, action: str, seconds: float
) -> list[HostResult]:
    under_way: dict[Host, Deadline] = {}

    def visit(host: Host) -> HostResult:
        under_way[host] = deadline = Deadline(seconds)
        try:
            with deadline:
                return HostResult(True, getattr(HostActions(host, options, deadline), action)())
        except (HostError, OSError, paramiko.SSHException) as error:
            return HostResult(False, str(error))
        finally:
            under_way.pop(host).close()

    def steps() -> Text:
        counts = Counter(deadline.step for deadline in under_way.copy().values())
        return Text("\n".join(f"{count:4} {step}" for step, count in counts.most_common()))

    pool = ThreadPoolExecutor(HOSTS_AT_ONCE)
    visits = {pool.submit(visit, host): host for host in hosts}
    try:
        with Live(get_renderable=steps, console=Console(stderr=True), transient=True):
            for number, done in enumerate(as_completed(visits), 1):
                notify(f"[{number}/{len(hosts)}] {visits[done]}: {'ok' if done.result().ok else 'failed'}")
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
        for deadline in under_way.copy().values():
            deadline.close()
    return [each.result() for each in visits]
