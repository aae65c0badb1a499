"""A shipped problem, with whatever a user adds to it: primitives, a fitness function and defaults."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from gp.authoring.definition import Switches, Words, checked_defaults
from gp.authoring.outcomes import outcome_of
from gp.authoring.shipped import SHIPPED
from gp.errors import UserError, unknown
from gp.evolution.settings import overlaid
from gp.problem import Assets, ExtraPrimitives, Outcome, Problem, Result, Trial
from gp.support.options import key_of
from gp.trees.primitives import primitive


class Counters(dict[str, float]):
    """What a fitness function is given: `counters.score` and `counters["score"]` are the same."""

    def __missing__(self, name: str) -> float:
        raise UserError(f"the fitness function reads an {unknown('counter', name, self)}")

    def __getattr__(self, name: str) -> float:
        if name.startswith("_"):
            raise AttributeError(name)
        return self[name]


class Extension(NamedTuple):
    problem: str
    primitives: Sequence[Any] = ()
    options: Mapping[str, Any] = {}  # which it fixes
    defaults: Mapping[str, Any] = {}
    compiled: bool = True
    fitness: Callable[[Counters], float] | None = None

    def make(self, values: Mapping[str, Any], assets: Assets, fingerprint: str = "") -> Problem:
        plugin = SHIPPED[self.problem]
        options = plugin.options.of({**values, **self.options})
        extra = ExtraPrimitives(self.primitives, fingerprint, self.compiled) if self.primitives else None
        problem = plugin.make(options.values(), extra, assets)
        if self.fitness:
            for name in set(plugin.fitness_settings) & set(options.changed()):
                raise UserError(f"{key_of(name)} has no effect beside a fitness function of your own")
            problem = _with_fitness(problem, self.fitness, plugin.fitness_settings)

        def vary(changes: Mapping[str, Any]) -> Problem:
            if "language" in changes:
                raise UserError("language cannot be changed, since the same programs play every game")
            varied = plugin.options.of({**options.changed(), **changes})
            outside = plugin.identity(varied.values(), assets)
            if outside and outside != plugin.identity(options.values(), assets):
                raise UserError("these settings need files or packages that the test games do not")
            return self.make(varied.values(), assets, fingerprint)

        defaults = overlaid(problem.defaults, self.defaults)
        return replace(problem, title=options.in_title(problem.title), defaults=defaults, vary=vary)


def _with_fitness(problem: Problem, fitness: Callable[[Counters], float], replaced: Sequence[str]) -> Problem:
    def judged(outcome: Outcome) -> Outcome:
        return outcome._replace(
            score=outcome_of(fitness(Counters(outcome.counters, score=outcome.score))).score
        )

    def play(shipped: Callable[[Trial], Result], trial: Trial) -> Result:
        return tuple(map(judged, shipped(trial)))

    training = {
        name: each for name, each in problem.defaults.get("training", {}).items() if name not in replaced
    }
    return replace(
        problem,
        play=partial(play, problem.play),
        play_plainly=problem.play_plainly and partial(play, problem.play_plainly),
        title=f"{problem.title}, by {getattr(fitness, '__name__', 'your own fitness').strip('<>')}",
        defaults={**problem.defaults, "training": training},
    )


def extend(
    problem: str,
    words: Words = (),
    *,
    language: str = "",
    fitness: Callable[[Counters], float] | None = None,
    compiled: bool = True,
    **defaults: Any,
) -> Extension:
    """Return a shipped problem with more primitives in one of its languages, or with another fitness.

    `fitness` is given a game's score and counters, and returns what the game is worth.
    """
    Switches(compiled=compiled)
    if fitness is not None and not callable(fitness):
        raise UserError(
            f"fitness must be a function of a game's counters, not {fitness!r}; or give --fitness"
        )
    options = {"language": language.lower()} if language else {}
    return Extension(
        problem.lower(), list(map(primitive, words)), options, checked_defaults(defaults), compiled, fitness
    )
