"""Evolution from Python."""

import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from gp import sexp
from gp.analysis import scoring
from gp.analysis.scoring import Score
from gp.authoring.catalog import ProblemSpec, locate
from gp.authoring.shipped import ASSETS, DEFAULT_PROBLEM
from gp.errors import UserError
from gp.evolution.breed import Methods
from gp.evolution.contest import Entrant
from gp.evolution.loop import Evolution
from gp.evolution.operators import Parent
from gp.evolution.selection import Selection
from gp.evolution.settings import Settings
from gp.evolution.statistics import Generation
from gp.interpreters.plain import as_callable
from gp.problem import Evaluator, Problem
from gp.trees.nested import from_nested, to_nested
from gp.trees.tree import Tree

WIDTH = 100


class Program:
    """An evolved program: call it, or print it. Named trees are its attributes."""

    def __init__(self, tree: Tree | str, problem: Problem) -> None:
        self.tree = sexp.read(tree, problem.language) if isinstance(tree, str) else tree
        self._function = (
            problem.as_function(self.tree)
            if problem.as_function
            else as_callable(self.tree, problem.language)
        )

    def __call__(self, *inputs: Any) -> Any:
        return self._function(*inputs)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return getattr(self._function, name)

    def __repr__(self) -> str:
        return sexp.write(self.tree, WIDTH)


@dataclass(frozen=True)
class Evolved:
    champion: Program
    score: float  # the champion's, on the validation seeds
    history: list[Generation]
    front: list[tuple[float, Program]]  # with the setting `pareto`

    def __repr__(self) -> str:
        return f"; validation score {self.score:g}, after {len(self.history)} generations\n{self.champion}"


def load(problem: str | Path = DEFAULT_PROBLEM, **settings: Any) -> Problem:
    """Return a shipped or installed problem, or the one in a file. Keywords are its settings, and `data`."""
    catalog, name = locate(problem, settings)
    options = {key: value for key, value in settings.items() if key not in ("data", *ASSETS)}
    catalog.options(name).of(options)
    return catalog.load(ProblemSpec(name, options))


def evolve(
    problem: Problem,
    evaluator: Evaluator | None = None,
    *,
    seed_programs: Iterable[Program | str] = (),
    on_generation: Callable[[Generation], bool | None] | None = None,
    selection: Selection | str | None = None,
    crossover: Callable[[Parent, Parent], tuple[Tree, Tree]] | None = None,
    mutation: Callable[[Parent], Tree] | None = None,
    statistics: Mapping[str, Callable[[Sequence[Entrant]], float]] = {},
    **values: Any,
) -> Evolved:
    """Evolve, by default in this process. Further keywords are settings. The run ends if `on_generation` is true."""
    if not isinstance(problem, Problem):
        raise UserError(
            "evolve takes what gp.define or gp.load returns; pass a file with gp.extend to gp.load"
        )
    named = {"selection": selection} if isinstance(selection, str) else {}
    settings = Settings.of({**problem.defaults, **named, **values})
    methods = Methods(None if isinstance(selection, str) else selection, statistics=statistics)
    evolution = Evolution(problem, settings, _with_checks(methods, crossover, mutation, problem))
    state = evolution.first_state([_tree_of(each, problem) for each in seed_programs])
    for note in problem.notes:
        warnings.warn(note, stacklevel=2)
    evaluate, history = evaluator or _in_process(problem), []
    while state.generation < settings.generations and not evolution.has_reached_target(state):
        state, generation = evolution.advance(state, evaluate)
        history.append(generation)
        if on_generation is not None and on_generation(generation) is True:
            break
    assert state.champion is not None
    front = [(score, Program(tree, problem)) for score, tree in state.front]
    return Evolved(Program(state.champion.tree, problem), state.champion.validation_score, history, front)


def score(
    program: Program | Tree | str,
    problem: Problem,
    evaluator: Evaluator | None = None,
    *,
    games: int = 100,
    seed: int = 1,
    against: Sequence[Program | Tree | str] = (),
) -> Score:
    """Play a program on the test seeds that `farm-coordinator score` uses. Opponents take a game each, in turn."""
    Settings(games=games, seed=seed)
    if against and not problem.opponents:
        raise UserError("against needs a game for two")
    tree, *team = (_tree_of(each, problem) for each in (program, *against))
    played = replace(problem, opponents=team or problem.opponents)
    return scoring.score(tree, played, seed, games, evaluator or _in_process(problem))


def _in_process(problem: Problem) -> Evaluator:
    from gp.evolution.evaluate import in_process  # imports NumPy, which a server's network process must not

    return in_process(problem)


def _tree_of(program: Program | Tree | str, problem: Problem) -> Tree:
    return sexp.read(sexp.write(program) if isinstance(program, tuple) else str(program), problem.language)


def _with_checks(methods: Methods, crossover: Any, mutation: Any, problem: Problem) -> Methods:
    """A kernel trusts its trees, so check what a user's operators make."""

    def checked(tree: Tree) -> Tree:
        try:
            if from_nested(to_nested(tuple(tree)), problem.language) == tuple(tree):
                return tuple(tree)
            cause = "its nodes do not form one tree"
        except (UserError, LookupError) as error:
            cause = str(error)
        raise UserError(f"your operator made a faulty tree: {cause}")

    def checked_crossover(mother: Parent, father: Parent) -> tuple[Tree, Tree]:
        daughter, son = crossover(mother, father)
        return checked(daughter), checked(son)

    if crossover is not None:
        methods = replace(methods, crossover=checked_crossover)
    return replace(methods, mutation=lambda parent: checked(mutation(parent))) if mutation else methods
