"""From flags and an experiment file to a problem and its settings."""

import tomllib
from collections.abc import Mapping
from dataclasses import asdict, fields
from pathlib import Path
from typing import Any

from farm.files import read_text
from farm.options import ALL_OPTIONS, PROBLEM_OPTIONS, AssetOptions, FarmOptions, RunOptions
from farm.storage.programs import nearest_shipped
from gp.authoring.catalog import ProblemRef, resolve
from gp.errors import UserError, unknown
from gp.evolution.settings import Settings, overlaid
from gp.problem import Problem
from gp.support.options import Options, key_of

Values = Mapping[str, Any]  # by the names of fields

DEFINITIONS = {definition.name: definition for group in ALL_OPTIONS for definition in fields(group)}
MOST_SEEDS = 10**6
UNTIL_THE_TIME_LIMIT = 10**9  # generations


def read_experiment(path: Path) -> dict[str, Any]:
    """Return the values in a TOML file. Its paths count from its own folder."""
    try:
        table = tomllib.loads(read_text(path))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise UserError(f"{path} is not valid TOML: {error}") from None
    values = {}
    for key, value in table.items():
        name = key.replace("-", "_")
        if name == "seeds":
            name, value = "seed", list(range(1, min(value, MOST_SEEDS) + 1)) if type(value) is int else value
        if name not in DEFINITIONS:
            raise UserError(f"{path}: {unknown('setting', key, map(key_of, DEFINITIONS))}")
        if name in values:
            raise UserError(f"{path} sets {key_of(name)} twice")
        values[name] = value
    return anchored(values, path.parent)


def anchored(values: Values, folder: Path) -> dict[str, Any]:
    """Return the values with their paths counted from `folder`."""

    def beside(value: Any, name: str) -> Any:
        if isinstance(value, list):
            return [beside(item, name) for item in value]
        suffix = DEFINITIONS[name].metadata.get("path")
        if suffix is None or not isinstance(value, str) or not value or not value.endswith(suffix):
            return value
        is_shipped = name == "seed_programs" and nearest_shipped(value) and not (folder / value).exists()
        return value if is_shipped else str(folder / Path(value).expanduser())

    return {name: beside(value, name) for name, value in values.items()}


def group_of[Group: Options](group: type[Group], values: Values) -> Group:
    return group.of({name: values[name] for name in group.names() if name in values})


def problem_ref(values: Values, former: bool = False) -> ProblemRef:
    """With `former`, what is not given has the default that it had in format 1."""
    given, assets = group_of(RunOptions, values), asdict(group_of(AssetOptions, values))
    own = {name: values[name] for group in PROBLEM_OPTIONS for name in group.names() if name in values}
    return resolve(given.problem, {**own, "data": given.data, **assets}, former)


def farm_options(values: Values) -> FarmOptions:
    """Return what the user asked for, unless some of it would be ignored."""
    options = group_of(FarmOptions, values)
    for name in ("hosts", "workers", "memory_share", "trial_seconds") if options.dask else ():
        if getattr(options, name) != getattr(FarmOptions, name):
            raise UserError(f"{key_of(name)} has no effect on a Dask cluster; leave one of them out")
    return options


def settings_of(values: Values, problem: Problem) -> Settings:
    """What the user set overrides what suits the problem. A time limit alone lifts the generation count."""
    timed = {"generations": UNTIL_THE_TIME_LIMIT} if group_of(RunOptions, values).time_limit else {}
    return group_of(Settings, overlaid({**problem.defaults, **timed}, values))
