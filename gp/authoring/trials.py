"""Playing a user's trial function in plain Python."""

import inspect
import random
from annotationlib import Format
from collections.abc import Callable, Mapping
from dataclasses import dataclass, make_dataclass
from functools import partial
from types import FunctionType, SimpleNamespace
from typing import Any

from gp.authoring.outcomes import averaged, outcome_of, pair_of
from gp.errors import UserError
from gp.interpreters.plain import PlainProgram, in_order
from gp.problem import REPEATS, TEST, Outcome, Result, Trial
from gp.support.options import NOUNS, Options, key_of, option
from gp.trees.language import Language
from gp.trees.primitives import TREES
from gp.trees.tree import Tree

SEEDS = 2**32  # as many as NumPy's RandomState takes


class NamedTrees(SimpleNamespace):
    def __call__(self, *arguments: Any, **named: Any) -> Any:
        raise TypeError(
            f"this program has several trees; call one of {', '.join(f'.{name}' for name in vars(self))}"
        )


@dataclass(frozen=True)
class Caller:
    """Makes a tree into what a user calls: a function of the inputs or of a world, or several under their names."""

    language: Language
    inputs: tuple[str, ...] | None  # None where it takes a world

    def __call__(self, tree: Tree) -> Any:
        return self.function_of(self.program_of(tree))

    def program_of(self, tree: Tree) -> PlainProgram:
        return PlainProgram(tree, self.language, self.inputs or ())

    def function_of(
        self, program: PlainProgram, wrap: Callable[[Any], Any] = lambda function: function
    ) -> Any:
        if program.tree[0].kind == TREES:
            return NamedTrees(**{name: wrap(self._taking_inputs(run)) for name, run in program.named.items()})
        return wrap(program.run if self.inputs is None else program.on_inputs)

    def _taking_inputs(self, run: Callable[[Any], Any]) -> Callable[..., Any]:
        names = self.inputs
        if names is None:
            return run
        return lambda *given, **named: run(
            in_order(names, given, named) if named or len(given) != len(names) else given
        )


class PlainTrial:
    def __init__(self, function: Callable[..., Any], caller: Caller, world: Callable[[], Any] | None) -> None:
        self.function, self.caller, self.world = function, caller, world
        parameters = _signature_of(function).parameters
        self.wants_seed = "seed" in parameters
        self.wants_stage = "stage" in parameters and parameters["stage"].default is inspect.Parameter.empty

    def varied(self, changes: Mapping[str, Any]) -> PlainTrial:
        """The trial's settings are those of its parameters whose defaults are numbers, text or truths."""
        parameters = _signature_of(self.function).parameters.values()
        usual = {
            each.name: each.default
            for each in parameters
            if type(each.default) in NOUNS and each.name != "seed"
        }
        if not usual:
            raise UserError(
                f"{key_of(next(iter(changes)))} cannot be changed, since the trial has no parameter with a default"
            )
        fields = [(name, type(default), option(default, "")) for name, default in usual.items()]
        settings: type[Options] = make_dataclass("TrialSettings", fields, bases=(Options,), frozen=True)
        return PlainTrial(_with_defaults(self.function, vars(settings.of(changes))), self.caller, self.world)

    def require_callable_with(self, programs: int) -> None:
        arguments = ["program"] * programs + ["world"] * bool(self.world)
        try:
            _signature_of(self.function).bind(*arguments, **self._keywords(Trial((), 0)))
        except TypeError as error:
            raise UserError(f"the trial will be called with ({', '.join(arguments)}), but: {error}") from None

    def play_alone(self, trial: Trial) -> Result:
        program = self.caller.program_of(trial.programs[0])
        scored = self._call(trial, self.caller.function_of(program))
        outcome = outcome_of(scored, program.marks() if trial.mark else b"")
        return (self.noting_repeat(outcome, trial) if trial.terms.stage == TEST else outcome,)

    def play_both_ways(self, trial: Trial) -> Result:
        """Each program takes each seat, on the same seed, since one seat is often the better."""
        from gp.evolution.evaluate import seed_generators

        programs = list(map(self.caller.program_of, trial.programs))
        one, other = (
            self.caller.function_of(each, partial(_seated, seat)) for seat, each in enumerate(programs)
        )
        home = pair_of(self._call(trial, one, other))
        seed_generators(trial.seed)
        away = pair_of(self._call(trial, other, one))
        marks = [each.marks() if trial.mark else b"" for each in programs]
        return tuple(map(averaged, home, reversed(away), marks, strict=True))

    def noting_repeat(self, outcome: Outcome, trial: Trial) -> Outcome:
        """Count a game that could not have differed from one in training. Call it straight after the game."""
        import numpy as np

        if self.wants_seed or self.wants_stage:
            return outcome
        first_draws = random.Random(trial.seed).random(), np.random.RandomState(trial.seed % SEEDS).random()
        has_drawn = (random.random(), np.random.random()) != first_draws
        return outcome if has_drawn else outcome._replace(counters={**outcome.counters, REPEATS: 1})

    def _call(self, trial: Trial, *programs: Any) -> Any:
        world = [self.world()] if self.world else []
        return self.function(*programs, *world, **self._keywords(trial))

    def _keywords(self, trial: Trial) -> dict[str, Any]:
        keywords: dict[str, Any] = {"seed": trial.seed % SEEDS} if self.wants_seed else {}
        return {**keywords, "stage": trial.terms.stage} if self.wants_stage else keywords


def _signature_of(trial: Callable[..., Any]) -> inspect.Signature:
    """A trial's annotations are never read, so they may name what only a type checker imports."""
    return inspect.signature(trial, annotation_format=Format.FORWARDREF)


def _with_defaults(function: Any, defaults: Mapping[str, Any]) -> Callable[..., Any]:
    """A function stays one, so that it can still be compiled."""
    if not isinstance(function, FunctionType) or hasattr(function, "__wrapped__"):
        return partial(function, **defaults)
    copy = FunctionType(function.__code__, function.__globals__, closure=function.__closure__)
    optional = [
        each for each in _signature_of(function).parameters.values() if each.default is not each.empty
    ]
    chosen = {each.name: defaults.get(each.name, each.default) for each in optional}
    copy.__kwdefaults__ = {name: chosen.pop(name) for name in function.__kwdefaults__ or ()} or None
    copy.__defaults__ = tuple(chosen.values())
    return copy


def _seated(seat: int, function: Callable[..., Any]) -> Callable[..., Any]:
    """Let an error say which of two programs met it."""

    def call(*arguments: Any, **named: Any) -> Any:
        try:
            return function(*arguments, **named)
        except Exception as error:
            error.seat = seat  # type: ignore[attr-defined]
            raise

    return call
