"""Which problem a saved program is played on."""

from collections import ChainMap
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from farm.experiment.settings import Values, problem_ref
from farm.storage.programs import SavedProgram, problem_copy
from farm.storage.record import read_record
from gp.authoring.catalog import ProblemRef
from gp.authoring.shipped import ASSETS
from gp.errors import UserError
from gp.trees.nested import names_in


def problem_for(programs: Sequence[SavedProgram], flags: Values) -> ProblemRef:
    """Flags come first, then the first program's run and header. What those leave open, its opponents may settle."""
    program, header = programs[0], dict(ChainMap(*(each.header for each in programs)))
    values = {**header, **flags}
    if "problem" not in flags and program.run is not None:
        values = {**header, **_as_recorded(program.run, flags), **flags}
    elif "problem" not in flags and header.get("problem", "").endswith(".py"):
        raise UserError(f"{program.path} was evolved on {header['problem']!r}; pass that file with --problem")
    implied = {setting for name in ASSETS.keys() & flags.keys() for setting in ASSETS[name].implies}
    ref = problem_ref({name: value for name, value in values.items() if name in flags or name not in implied})
    if "data" in flags:
        ref.catalog.require_data_used(ref.spec.name)
    return ref if "language" in values else _in_likeliest_language(program, ref)


def _as_recorded(run: Path, flags: Values) -> dict[str, Any]:
    """Return what makes a run's champion play as it did in that run, budgets included."""
    record = read_record(run)
    assets = {
        name: path
        for name, path in record.assets.items()
        if all(flags.get(setting, value) == value for setting, value in ASSETS[name].implies.items())
    }
    return {**record.problem_settings, **assets, **problem_copy(run, record.problem)}


def _in_likeliest_language(program: SavedProgram, ref: ProblemRef) -> ProblemRef:
    """A typed-in program has no header: take the language that knows most of its words."""
    languages = ref.catalog.languages(ref.spec.name)
    if not languages:
        return ref
    words = names_in(program.nested())
    candidates = [
        replace(ref, spec=ref.spec._replace(options={**ref.spec.options, "language": name}))
        for name in languages
    ]
    return max(candidates, key=lambda each: len(words & {p.name for p in each.load().language.primitives}))
