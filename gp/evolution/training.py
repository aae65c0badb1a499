"""The training table: settings of the problem that hold in training trials alone."""

import json
from collections.abc import Mapping
from random import Random
from typing import Any

from gp.errors import UserError
from gp.problem import Problem


def changes_for(training: Mapping[str, Any], seed: int) -> str:
    """Return the settings of one trial, as JSON. Its seed draws from each list."""
    rng = Random(f"training {seed}")  # apart from the draws of the trial itself
    changes = {name: rng.choice(each) if isinstance(each, list) else each for name, each in training.items()}
    return json.dumps(changes) if changes else ""


def require_playable(training: Mapping[str, Any], problem: Problem) -> None:
    """Try every value, each beside the first of the other lists."""
    lists = {name: each if isinstance(each, list) else [each] for name, each in training.items()}
    first = {name: values[0] for name, values in lists.items()}
    try:
        for name, values in lists.items():
            for value in dict.fromkeys(values):
                problem.vary({**first, name: value})
    except UserError as error:
        raise UserError(f"in training, {error}") from None
