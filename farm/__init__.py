"""Coordinator, scheduler, server, deploy, run directory and the commands.

The functions here import their parts late, so that a server's network process and --help stay light.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from gp.authoring.shipped import DEFAULT_PROBLEM
from gp.evolution.statistics import Individual
from gp.problem import Evaluator


@contextmanager
def evaluator(problem: str | Path = DEFAULT_PROBLEM, **settings: Any) -> Iterator[Evaluator]:
    """Yield an evaluator for `gp.evolve` that plays on the farm, or with `dask=` on a Dask address or client.

    `settings` are the command line's: `hosts`, `workers`, `data`, and the problem's own.
    """
    from farm.experiment.connection import connect
    from farm.experiment.settings import group_of, problem_ref, require_known
    from farm.options import FarmOptions

    client = settings.pop("dask", "")
    values = {name: str(value) if isinstance(value, Path) else value for name, value in settings.items()}
    require_known(values)
    with connect(
        problem_ref({**values, "problem": str(problem)}), group_of(FarmOptions, values), client
    ) as connection:
        yield connection.evaluate


def load_population(run: str | Path, generation: int) -> list[Individual]:
    """Return a generation of a run that had the setting keep-populations."""
    from farm.storage.directory import RunDirectory

    return RunDirectory(Path(run)).population(generation)
