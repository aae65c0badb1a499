"""Evolution from Python."""

import warnings
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

from gp import sexp
from gp.analysis import scoring
from gp.analysis.scoring import Score
from gp.authoring.catalog import resolve
from gp.authoring.shipped import DEFAULT_PROBLEM
from gp.errors import UserError
from gp.evolution.breed import Methods
from gp.evolution.contest import Entrant
from gp.evolution.failures import account_of
from gp.evolution.loop import Evolution
from gp.evolution.operators import Parent
from gp.evolution.prerequisites import require_effect
from gp.evolution.selection import Selection
from gp.evolution.settings import TRIAL_SECONDS, Settings, overlaid
from gp.evolution.statistics import Generation
from gp.interpreters.plain import as_callable
from gp.problem import Evaluator, Problem
from gp.trees.nested import from_nested, to_nested
from gp.trees.tree import Tree

WIDTH = 100


class Program:
    """An evolved program: call it, print it or pickle it. Named trees are its attributes."""

    def __init__(self, tree: Tree | str, problem: Problem) -> None:
        self.tree = sexp.read(tree, problem.language) if isinstance(tree, str) else tree
        self._origin = problem.origin
        self._caller = problem.as_function or partial(as_callable, language=problem.language)
        self._function = self._caller(self.tree)

    def __call__(self, /, *inputs: Any, **named: Any) -> Any:
        return self._function(*inputs, **named)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return getattr(self._function, name)

    def __repr__(self) -> str:
        return sexp.write(self.tree, WIDTH)

    def __getstate__(self) -> tuple[Any, ...]:
        """One of a loaded problem loads that again. Any other takes its primitives, as pickle takes functions."""
        return self.tree, self._origin, None if self._origin else self._caller

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        tree, origin, caller = state
        if origin:
            Program.__init__(self, sexp.write(tree), origin.load())
        else:
            self.tree, self._origin, self._caller, self._function = tree, None, caller, caller(tree)


@dataclass(frozen=True)
class Evolved:
    champion: Program
    score: float  # the champion's, on the validation seeds
    history: list[Generation]
    front: list[tuple[float, Program]]  # with the setting `pareto`
    test: Score | None = None  # the champion's, with the setting `test_games`

    def __repr__(self) -> str:
        return f"; validation score {self.score:g}, after {len(self.history)} generations\n{self.champion}"


def load(problem: str | Path = DEFAULT_PROBLEM, **settings: Any) -> Problem:
    """Return a shipped or installed problem, or the one in a file. Keywords are its settings, and `data`."""
    ref = resolve(problem, settings)
    ref.catalog.require_data_used(ref.spec.name)
    return ref.load()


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
    trial_seconds: float | None = None,
    **values: Any,
) -> Evolved:
    """Evolve, by default in this process. Further keywords are settings. The run ends if `on_generation` is true."""
    if not isinstance(problem, Problem):
        raise UserError(
            "evolve takes what gp.define or gp.load returns; pass a file with gp.extend to gp.load"
        )
    given = {**values, "selection": selection} if isinstance(selection, str) else values
    settings = Settings.of(overlaid(problem.defaults, given))
    own = ["selection"] * callable(selection)  # which may read any setting
    require_effect(given, [settings], problem.defaults, own)
    if trial_seconds is not None and (evaluator or not settings.forgives or not trial_seconds > 0):
        raise UserError('trial_seconds must be above 0, with failures="last"; give an evaluator its own')
    methods = Methods(selection if callable(selection) else None, statistics=statistics)
    evolution = Evolution(problem, settings, _with_checks(methods, crossover, mutation, problem))
    programs = [seed_programs] if isinstance(seed_programs, str | Program) else seed_programs
    state = evolution.first_state([_tree_of(each, problem) for each in programs])
    for note in problem.notes:
        warnings.warn(note, stacklevel=2)
    evaluate, history = evaluator or _in_process(problem, trial_seconds or TRIAL_SECONDS), []
    while state.generation < settings.generations and not evolution.has_reached_target(state):
        state, generation = evolution.advance(state, evaluate)
        history.append(generation)
        if on_generation is not None and _is_true(on_generation(generation)):
            break
    account = account_of(
        sum((each.counters for each in history), Counter()), sum(each.games for each in history)
    )
    champion, test = evolution.require_champion(state, account), None
    if account:
        warnings.warn(account, stacklevel=2)
    if "test_games" in {**problem.defaults, **given}:
        test = scoring.score(
            champion.tree, problem, settings.seed, settings.test_games, evaluate, settings.forgives
        )
    front = [(score, Program(tree, problem)) for score, tree in state.front]
    return Evolved(Program(champion.tree, problem), champion.validation_score, history, front, test)


def _is_true(answer: Any) -> bool:
    """NumPy's truth counts, but not whatever else a callback happens to return, such as `write`'s count."""
    return answer is True or (getattr(answer, "dtype", None) == "bool" and bool(answer))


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
    return scoring.score(
        tree,
        played,
        seed,
        games,
        evaluator or _in_process(problem),
        problem.defaults.get("failures") == "last",
    )


def _in_process(problem: Problem, seconds: float = TRIAL_SECONDS) -> Evaluator:
    from gp.evolution.evaluate import in_process  # imports NumPy, which a server's network process must not

    return in_process(problem, seconds)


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
