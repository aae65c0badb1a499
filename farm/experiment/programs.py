"""Which problem a saved program is played on."""

from collections import ChainMap
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from farm.experiment.settings import Values, problem_ref
from farm.options import HEADER_KEYS
from farm.storage.programs import SavedProgram, problem_copy
from farm.storage.record import read_record
from gp.authoring.catalog import ProblemRef
from gp.authoring.shipped import ASSETS
from gp.errors import UserError
from gp.trees.nested import names_in


def problem_for(programs: Sequence[SavedProgram], flags: Values) -> ProblemRef:
    """Flags come first, then the first program's run and header. What those leave open, its opponents may settle."""
    program, header = programs[0], dict(ChainMap(*(each.header for each in programs)))
    saved = header
    if "problem" not in flags and program.run is not None:
        saved = {**header, **_as_recorded(program.run, flags)}
    elif "problem" not in flags and str(header.get("problem")).endswith(".py"):
        raise UserError(f"{program.path} was evolved on {header['problem']!r}; pass that file with --problem")
    implied = {setting for name in ASSETS.keys() & flags.keys() for setting in ASSETS[name].implies}
    values = {**{name: value for name, value in saved.items() if name not in implied}, **flags}
    ref = problem_ref(values)
    if "data" in flags:
        ref.catalog.require_data_used(ref.spec.name)
    return ref if "language" in values else _in_likeliest_language(program, ref, values)


def _as_recorded(run: Path, flags: Values) -> dict[str, Any]:
    """Return what makes a run's champion play as it did in that run, budgets included."""
    record = read_record(run)
    assets = {
        name: path
        for name, path in record.assets.items()
        if all(flags.get(setting, value) == value for setting, value in ASSETS[name].implies.items())
    }
    # A default may follow from another setting, as a machine has its own lag, and flags may change that one.
    chosen = {*record.changed_settings, *HEADER_KEYS}
    settings = {name: value for name, value in record.problem_settings.items() if name in chosen}
    return {**settings, **assets, **problem_copy(run, record.problem)}


def _in_likeliest_language(program: SavedProgram, ref: ProblemRef, values: Values) -> ProblemRef:
    """A typed-in program has no header: take the language that knows most of its words."""
    candidates = []
    for name in ref.catalog.languages(ref.spec.name):
        with suppress(UserError):  # the other settings rule it out
            candidates.append(problem_ref({**values, "language": name}))
    if not candidates:
        return ref
    words = names_in(program.nested())
    return max(candidates, key=lambda each: len(words & {p.name for p in each.load().language.primitives}))
