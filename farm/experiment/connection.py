"""Where trials are played: the farm, or a Dask cluster."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any

from farm.hosts import DEFAULT_HOSTS, read_hosts
from farm.network import Farm, Timeouts
from farm.network.dask import DaskFarm
from farm.options import FarmOptions
from farm.terminal import notify
from gp.authoring.catalog import Catalog, ProblemRef
from gp.evolution.training import changes_for
from gp.problem import Evaluator, Problem, Terms, Trial
from gp.support.options import key_of
from gp.trees.tree import Tree

notify_once = cache(notify)  # the runs of a sweep would each say it


@dataclass(frozen=True)
class Connection:
    farm: Farm | DaskFarm
    evaluate: Evaluator

    def warm_up(self, problem: Problem, tree: Tree, forgive: bool, training: Mapping[str, Any] = {}) -> None:
        """Wait for a first game, so that starting and compiling count in no rate and no time limit."""
        for note in problem.notes:
            notify_once(note)
        if not problem.is_compiled():
            notify_once("First use: compiling the game and the language. This takes up to a minute, once.")
        self.try_out(problem, [tree], forgive, training)

    def try_out(
        self, problem: Problem, trees: Iterable[Tree], forgive: bool, training: Mapping[str, Any]
    ) -> None:
        """Play a game with each, which counts for nothing."""
        terms = Terms(forgive=forgive, changes=changes_for(training, 0))
        self.evaluate([Trial((tree, *problem.opponents[:1]), 0, terms=terms) for tree in trees])


def with_hosts_file(options: FarmOptions) -> FarmOptions:
    """Name the hosts file in full, if there is one, so that a run can be resumed from any folder."""
    is_used = options.hosts or DEFAULT_HOSTS.exists()
    return (
        replace(options, hosts=str(Path(options.hosts or DEFAULT_HOSTS).absolute())) if is_used else options
    )


def open_farm(catalog: Catalog, options: FarmOptions, dask_client: Any = None) -> Farm | DaskFarm:
    if dask_client or options.dask:
        return DaskFarm(catalog, dask_client or options.dask, notify)
    hosts, patience = with_hosts_file(options).hosts, Timeouts(options.trial_seconds)
    given = [
        name for name in ("workers", "memory_share") if getattr(options, name) != getattr(FarmOptions, name)
    ]
    if hosts and given and not any(host.is_plain_localhost for host in read_hosts(Path(hosts))):
        notify(f"{key_of(given[0])} counts only for the embedded server, and {hosts} does not list localhost")
    return Farm(
        catalog,
        Path(hosts) if hosts else None,
        options.workers or None,
        notify,
        patience=patience,
        memory_share=options.memory_share,
    )


@contextmanager
def connect(ref: ProblemRef, options: FarmOptions, dask_client: Any = None) -> Iterator[Connection]:
    with open_farm(ref.catalog, options, dask_client) as farm:
        yield Connection(farm, farm.evaluator(ref.spec))
