"""Run directories made in this process, with no farm to start."""

import json
from types import SimpleNamespace

from farm.experiment.connection import Connection
from farm.experiment.run import Run
from farm.experiment.settings import problem_ref, settings_of
from farm.options import FarmOptions
from farm.storage.directory import RunDirectory
from gp.evolution.evaluate import in_process


def record_run(path, problem, finished=True, **values):
    values["problem"] = str(problem)
    ref = problem_ref(values)
    loaded = ref.load()
    run = Run(RunDirectory(path), ref, loaded, settings_of(values, loaded), 0.0)
    connection = Connection(SimpleNamespace(trials_done=0), in_process(loaded))
    with run.directory.locked():
        run.begin([], FarmOptions(), True)
        state = run.evolve(run.recover(), connection, shown=False)
        if finished:
            run.test(state, connection)
    return run


def amend(path, **changes):
    record = path / "run.json"
    record.write_text(json.dumps(json.loads(record.read_text()) | changes))
