"""Coordinator, scheduler, server, deploy, run directory and the commands.

The functions here import their parts late, so that a server's network process and --help stay light.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from gp.authoring.catalog import ProblemRef, files_defining, resolve
from gp.authoring.shipped import DEFAULT_PROBLEM
from gp.errors import UserError
from gp.evolution.statistics import Individual
from gp.problem import Evaluator, Problem


@contextmanager
def evaluator(problem: Problem | str | Path = DEFAULT_PROBLEM, **settings: Any) -> Iterator[Evaluator]:
    """Yield an evaluator of one problem for `gp.evolve`. It plays on the farm, or with `dask=` on an address or client.

    `settings` are `hosts`, `workers`, `memory_share` and `trial_seconds`.
    A problem that is named, and not loaded, takes its own too.
    """
    from farm.experiment.connection import connect
    from farm.experiment.settings import farm_options
    from farm.options import FarmOptions

    client = settings.pop("dask", "")
    values = {name: str(value) if isinstance(value, Path) else value for name, value in settings.items()}
    own = {name: value for name, value in values.items() if name not in FarmOptions.names()}
    options = farm_options({**values, "dask": "a client" if client else ""})
    if isinstance(problem, Problem):
        FarmOptions.of(values)
    with connect(
        _ref_of(problem) if isinstance(problem, Problem) else resolve(problem, own), options, client
    ) as connection:
        yield connection.evaluate


def _ref_of(problem: Problem) -> ProblemRef:
    if problem.origin is not None:
        return problem.origin
    for path in files_defining(problem.identity):
        return resolve(path, {})
    raise UserError(
        "a farm's workers load a problem from its file; save it in one as `problem`, and gp.load that"
    )


def load_population(run: str | Path, generation: int) -> list[Individual]:
    """Return a generation of a run that had the setting keep-populations."""
    from farm.storage.directory import RunDirectory

    return RunDirectory(Path(run)).population(generation)
