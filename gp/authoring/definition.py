"""How a user writes a problem: annotated functions, and a function that plays a trial."""

import inspect
import math
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextvars import ContextVar
from dataclasses import replace
from operator import itemgetter
from pathlib import Path
from types import SimpleNamespace
from typing import Any, NamedTuple

from gp import sexp
from gp.errors import UserError
from gp.evolution.settings import Settings
from gp.interpreters.plain import PlainProgram
from gp.problem import Outcome, Problem, Result, Trial
from gp.trees import primitives, ranges
from gp.trees.grammar import Productions
from gp.trees.language import WORD, Language
from gp.trees.primitives import TREES, Form, Kind, Primitive
from gp.trees.tree import Tree

MOST_CASES = 1000  # more are summed in runs of neighbours, so that results stay small


class Loading(NamedTuple):
    """What a problem's file can know while it is being loaded."""

    data: Path | None = None
    fingerprint: str = ""


LOADING: ContextVar[Loading] = ContextVar("loading", default=Loading())  # noqa: B039

Words = Iterable[Primitive | Callable[..., Any]]


class Extension(NamedTuple):
    problem: str
    primitives: Sequence[Any]
    options: Mapping[str, Any]
    defaults: Mapping[str, Any]


def define(
    words: Words,
    trial: Callable[..., Any],
    *,
    returns: Any = float,
    inputs: Mapping[str, Any] = {},
    world: Callable[[], Any] | None = None,
    minimise: bool = False,
    title: str = "",
    grammars: Mapping[str, Productions] = {},
    opponents: Sequence[str] = (),
    assess: Callable[[Any], float] | None = None,
    **defaults: Any,
) -> Problem:
    """Return a problem. Further keywords are settings that suit it.

    `trial` takes a program, and a `seed` if it has a parameter of that name. It returns a score, or a score for
    each case, which are summed. A program is called with its `inputs` in order, or else with the world that
    its primitives read. If `returns` maps names to types, the program has a tree of each name as an attribute.
    With `opponents`, `trial` takes two programs and returns two scores. With `world`, a class, `trial` gets a
    fresh one after the program, and the whole trial is compiled if it can be.
    """
    language = Language("own", returns, [*words, *map(_input, range(len(inputs)), inputs.items())], grammars)
    takes_world = any(
        each.reads_world for each in language.primitives[: len(language.primitives) - len(inputs)]
    )
    if (takes_world or world) and inputs:
        raise UserError("a program takes inputs or a world, not both; read the inputs from the world")
    Settings.of(defaults)
    wants_seed = "seed" in inspect.signature(trial).parameters

    def as_function(tree: Tree) -> Any:
        return _function(PlainProgram(tree, language), takes_world or bool(world))

    def play(given: Trial) -> Result:
        programs = [PlainProgram(tree, language) for tree in given.programs]
        arguments = [_function(each, takes_world or bool(world)) for each in programs] + (
            [world()] if world else []
        )
        scored = trial(*arguments, seed=given.seed) if wants_seed else trial(*arguments)
        marks = [each.marks() if given.mark else b"" for each in programs]
        return tuple(map(_outcome, scored if opponents else [scored], marks))

    problem = Problem(
        language=language,
        play=play,
        title=title,
        defaults=defaults,
        minimise=minimise,
        opponents=[sexp.read(text, language) for text in opponents],
        assess=assess and (lambda tree: float(assess(as_function(tree)))),
        as_function=as_function,
    )
    return _compiled(problem, trial, wants_seed, world) if world and not opponents else problem


def _compiled(
    plain: Problem, trial: Callable[..., Any], wants_seed: bool, world: Callable[[], Any]
) -> Problem:
    from gp.interpreters.compiled.own_game import CompiledGame, NotCompiled

    try:
        game = CompiledGame(plain.language, trial, wants_seed, world, LOADING.get().fingerprint)
    except NotCompiled as reason:
        return replace(plain, notes=[f"The trial runs as plain Python, which is slower: {reason}"])

    def play(given: Trial) -> Result:
        try:
            return (game.play(given),)
        except Exception:  # compiled code names no line, so let Python meet the same fault
            return plain.play(given)

    return replace(plain, play=play)


def extend(problem: str, words: Words, *, language: str = "", **defaults: Any) -> Extension:
    """Return a shipped problem with more primitives in one of its languages."""
    Settings.of(defaults)
    described = [each if isinstance(each, Primitive) else primitives.primitive(each) for each in words]
    return Extension(problem, described, {"language": language} if language else {}, defaults)


def constants(annotation: Any, low: float, high: float) -> Primitive:
    """Random constants for a type: whole numbers from `low` to `high` for an int, and otherwise reals."""
    is_whole = Kind.of(annotation).base is int
    return primitives.constants(
        annotation, ranges.integers(int(low), int(high)) if is_whole else ranges.uniform(low, high)
    )


def data_file() -> Path | None:
    """Return the file that was given with --data, while a problem's file is being loaded."""
    return LOADING.get().data


def _input(position: int, named: tuple[str, Any]) -> Primitive:
    name = re.sub(r"[\s,();]+", "-", named[0]).strip("-")  # it may be a column's heading
    name = name if WORD.fullmatch(name) else f"input-{name}"
    return Primitive(
        name, Kind.of(named[1]), (), Form.CALL, "An input.", itemgetter(position), reads_world=True
    )


def _function(program: PlainProgram, takes_world: bool) -> Any:
    def callable_of(run: Callable[[Any], Any]) -> Callable[..., Any]:
        return run if takes_world else lambda *inputs: run(inputs)

    if program.tree[0].kind == TREES:
        return SimpleNamespace(**{name: callable_of(run) for name, run in program.named.items()})
    return program.run if takes_world else program.on_inputs


def _outcome(scored: Any, marks: bytes) -> Outcome:
    if isinstance(scored, Outcome):
        return scored._replace(marks=marks)
    if isinstance(scored, int | float) or getattr(scored, "ndim", 1) == 0:
        return Outcome(float(scored), {}, (), marks)
    if not isinstance(scored, Iterable) or isinstance(scored, str):
        raise TypeError(f"the trial must return a score or a list of them, not {scored!r:.60}")
    cases = tuple(map(float, scored.tolist() if hasattr(scored, "tolist") else scored))
    if len(cases) > MOST_CASES:
        run = math.ceil(len(cases) / MOST_CASES)
        cases = tuple(_total(cases[first : first + run]) for first in range(0, len(cases), run))
    return Outcome(_total(cases), cases=cases, marks=marks)


def _total(scores: Sequence[float]) -> float:
    """Unlike `sum`, this gives the same on every version of Python."""
    try:
        return math.fsum(scores)
    except (OverflowError, ValueError):
        return math.nan
