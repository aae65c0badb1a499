"""The command that repeats a run."""

import json
import shlex
from dataclasses import fields
from typing import Any

from farm.options import HEADER_KEYS, FarmOptions
from farm.report.runs import StoredRun
from farm.storage.directory import SEED_PROGRAMS, seed_program_name
from farm.storage.programs import problem_copy
from gp.evolution.settings import Settings
from gp.support.options import flag_of, key_of

FLAGS = {definition.name: flag_of(definition) for definition in fields(Settings)}


def repeating_command(run: StoredRun) -> str:
    """Lists that flags cannot spell, such as an empty one, go in as an experiment file."""
    values = _values(run)
    piped = [f"{key_of(name)} = {_toml(value)}" for name, value in values.items() if not _is_flag(value)]
    words = [word for name, value in values.items() if _is_flag(value) for word in _flag(name, value)]
    pipe = shlex.join(["printf", r"%s\n", *piped]) + " | " if piped else ""
    return pipe + shlex.join(["farm-coordinator", "run", *["/dev/stdin"] * bool(piped), *words])


def _values(run: StoredRun) -> dict[str, Any]:
    """The run's own copies stand for the user's files, which may have changed since."""
    record, folder = run.record, run.path.resolve()
    settings = record.all_settings
    wanted = {*record.changed_settings, *HEADER_KEYS, "seed", "generations"}
    values: dict[str, Any] = {"problem": record.problem, **problem_copy(folder, record.problem)}
    values |= {name: value for name, value in settings.items() if name in wanted and value is not None}
    if record.time_limit:  # which only picked the last generation
        values["generations"] = max(1, run.generations)
    values |= record.assets
    if count := len(record.seed_programs):
        values["seed_programs"] = [
            str(folder / SEED_PROGRAMS / seed_program_name(place)) for place in range(count)
        ]
    if record.farm.trial_seconds > FarmOptions.trial_seconds:
        values["trial_seconds"] = record.farm.trial_seconds
    return values


def _is_flag(value: Any) -> bool:
    return not isinstance(value, list | tuple) or (bool(value) and not any(map(_looks_like_a_flag, value)))


def _looks_like_a_flag(value: Any) -> bool:
    return str(value).startswith("-") and value != "-"


def _flag(name: str, value: Any) -> list[str]:
    if isinstance(value, bool):
        return [f"--{'' if value else 'no-'}{key_of(name)}"]
    flag = FLAGS.get(name, f"--{key_of(name)}")
    if isinstance(value, dict):
        return [flag, *(f"{key_of(key)}={_toml(each)}" for key, each in value.items())]
    if isinstance(value, list | tuple):
        return [flag, *map(str, value)]
    return [f"{flag}={value}"] if _looks_like_a_flag(value) else [flag, str(value)]


def _toml(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False)
