"""The generational loop (Koza, 1992), as steps from one state to the next."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, pairwise
from random import Random
from typing import NamedTuple

from gp.errors import Failure
from gp.evolution.breed import Child, Methods, breed
from gp.evolution.contest import CONTESTS, Entrant, Referee, matches, play_round
from gp.evolution.failures import is_arithmetic
from gp.evolution.generate import Grower, first_population
from gp.evolution.ranking import fronts, rank
from gp.evolution.seeds import Purpose, derive, game_seeds
from gp.evolution.settings import Settings
from gp.evolution.statistics import Generation, Individual, census, finite_mean
from gp.evolution.training import require_playable
from gp.evolution.tuning import tune
from gp.problem import VALIDATION, Evaluator, Problem
from gp.support.garbage import rare_collections
from gp.trees.tree import Tree


class Champion(NamedTuple):
    tree: Tree
    generation: int
    validation_score: float


@dataclass(frozen=True)
class State:
    """All that a run carries from one generation to the next."""

    generation: int  # how many are complete
    population: list[Tree]  # the next, not played yet, island after island
    champion: Champion | None = None
    parents: list[tuple[int, ...]] = field(default_factory=list)  # of each, if populations are kept
    rivals: list[tuple[int, Tree]] = field(default_factory=list)  # a place, and the parent that it must match
    front: list[tuple[float, Tree]] = field(default_factory=list)  # the last generation's Pareto front


@dataclass(frozen=True)
class Evolution:
    problem: Problem
    settings: Settings
    methods: Methods = field(default_factory=Methods)

    def __post_init__(self) -> None:
        require_playable(self.settings.training, self.problem)

    @rare_collections()
    def first_state(self, given: Sequence[Tree] = ()) -> State:
        return State(0, first_population(self.problem.language, self.settings, self._rng(0), list(given)))

    def has_reached_target(self, state: State) -> bool:
        target, merit = self.settings.target, self.problem.merit
        return (
            state.champion is not None
            and target is not None
            and merit(state.champion.validation_score) >= merit(target)
        )

    @rare_collections()
    def advance(self, state: State, evaluate: Evaluator) -> tuple[State, Generation]:
        """Play the next generation, let its winner challenge the champion, and breed."""
        number, settings, referee = state.generation + 1, self.settings, self._referee(evaluate)
        rng = self._rng(number)
        population = self._after_duels(
            self._assessed(state.population, referee), state.rivals, number, referee
        )
        bounds = [island * len(population) // settings.islands for island in range(settings.islands + 1)]
        contest = CONTESTS[settings.contest]
        played = referee.hold(
            [contest(population[a:b], a, number, self.problem, settings) for a, b in pairwise(bounds)]
        )
        islands = [rank(entrants, settings, rng) for entrants in played]
        grower = Grower(self.problem.language, settings, rng)
        if settings.is_tuned:
            has_elites = number > 1 and settings.elitism_rate > 0  # of which the last winner is the first
            holders = [entrants[0].tree for entrants in (played if has_elites else islands)]
            winners = referee.hold(
                [
                    tune(ranked[0], holder, number, self.problem, grower)
                    for ranked, holder in zip(islands, holders, strict=True)
                ]
            )
            islands = [[winner, *ranked[1:]] for winner, ranked in zip(winners, islands, strict=True)]
        winner, challenger = self._winner(islands, state.champion, referee)
        champion = self._champion(state.champion, Champion(winner.tree, number, challenger.score))

        children = [
            child
            for ranked in self._migrated(islands, number)
            for child in breed(ranked, grower, self.methods)
        ]
        record = self._record(number, played, islands, state, referee, winner, challenger.score)
        return self._next_state(number, children, champion, islands), record

    def validate_again(self, state: State, evaluate: Evaluator) -> State:
        """Replace the champion's score, which another version of the problem gave it."""
        if state.champion is None:
            return state
        (entrant,) = self._validate([state.champion.tree], None, self._referee(evaluate))
        return replace(state, champion=state.champion._replace(validation_score=entrant.score))

    def _referee(self, evaluate: Evaluator) -> Referee:
        return Referee(evaluate, self.problem, self.settings.forgives, self.settings.training)

    def require_champion(self, state: State, account: str = "") -> Champion:
        """Return the champion, unless it has no score. `account` tells of the run's failed games."""
        if state.champion is None or not math.isfinite(state.champion.validation_score):
            raise Failure(
                "there is no champion: no generation's winner had a finite validation score. "
                + (account or "Look for NaN or infinity in the data, and in what the trial returns.")
            )
        return state.champion

    def _rng(self, generation: int) -> Random:
        return Random(derive(self.settings.seed, Purpose.BREEDING, generation))

    def _assessed(self, pool: list[Tree], referee: Referee) -> list[Tree]:
        """Cut a larger first pool down, by the problem's quick check or else by one game each."""
        if len(pool) <= self.settings.population:
            return pool
        if self.problem.assess is not None:
            merits = list(map(self._assessment, pool))
        else:
            entrants = list(map(Entrant, pool))
            referee.hold(
                [play_round(entrants, game_seeds(self.settings.seed, Purpose.ASSESSMENT, 1), self.problem)]
            )
            merits = [each.merit for each in entrants]
        best = sorted(range(len(pool)), key=merits.__getitem__, reverse=True)[: self.settings.population]
        return [pool[place] for place in sorted(best)]

    def _assessment(self, tree: Tree) -> float:
        assert self.problem.assess is not None
        try:
            return max(-math.inf, self.problem.assess(tree))  # NaN is the lowest
        except Exception as error:
            if self.settings.forgives or is_arithmetic(error):
                return -math.inf
            raise

    def _after_duels(
        self, population: list[Tree], rivals: list[tuple[int, Tree]], number: int, referee: Referee
    ) -> list[Tree]:
        """Non-destructive crossover: a parent takes back the place of a child that does worse."""
        pairs = [(Entrant(population[place]), Entrant(parent)) for place, parent in rivals]
        seeds = [derive(self.settings.seed, Purpose.DUEL, number, place) for place, _ in rivals]
        (leads,) = referee.hold([matches(pairs, seeds, self.problem)])
        back = dict(rival for rival, lead in zip(rivals, leads, strict=True) if lead < 0)
        return [back.get(place, tree) for place, tree in enumerate(population)] if back else population

    def _winner(
        self, islands: list[list[Entrant]], champion: Champion | None, referee: Referee
    ) -> tuple[Entrant, Entrant]:
        """Return the generation's winner, and its validation. Only validation can compare the winners of cups."""
        winners = [ranked[0] for ranked in islands]
        if self.settings.contest != "cup":
            winners = [max(winners, key=lambda each: (each.merit, -len(each.tree)))]
        validated = self._validate([each.tree for each in winners], champion, referee)
        return max(zip(winners, validated, strict=True), key=lambda pair: pair[1].merit)

    def _validate(self, trees: list[Tree], champion: Champion | None, referee: Referee) -> list[Entrant]:
        """The validation seeds never change, so the champion need not play them again."""
        entrants = list(map(Entrant, trees))
        for each in entrants:
            if champion is not None and each.tree == champion.tree:
                each.rounds, each.score, each.merit = (
                    1,
                    champion.validation_score,
                    self.problem.merit(champion.validation_score),
                )
        seeds = game_seeds(self.settings.seed, Purpose.VALIDATION, self.settings.validation_games)
        referee.hold(
            [play_round([each for each in entrants if not each.rounds], seeds, self.problem)], VALIDATION
        )
        return entrants

    def _champion(self, holder: Champion | None, challenger: Champion) -> Champion:
        contenders = [holder, challenger] if holder else [challenger]
        return max(contenders, key=lambda each: (self.problem.merit(each.validation_score), -len(each.tree)))

    def _migrated(self, islands: list[list[Entrant]], number: int) -> list[list[Entrant]]:
        """On a one-way ring, each island's best take the places of those that left the next."""
        interval, count = self.settings.migration_interval, self.settings.migrants
        if not interval or number % interval:
            return islands
        return [islands[island - 1][:count] + ranked[count:] for island, ranked in enumerate(islands)]

    def _next_state(
        self, number: int, children: list[Child], champion: Champion, islands: list[list[Entrant]]
    ) -> State:
        state = State(number, [child.tree for child in children], champion)
        if self.settings.keep_populations:
            state.parents.extend(tuple(each.place for each in child.parents) for child in children)
        if self.settings.non_destructive:
            crossed = [(place, child) for place, child in enumerate(children) if len(child.parents) > 1]
            state.rivals.extend(
                (place, parents[0].tree) for place, (tree, parents) in crossed if tree != parents[0].tree
            )
        if self.settings.pareto:
            state.front.extend(
                (each.score, each.tree) for front in fronts(list(chain(*islands)))[:1] for each in front
            )
        return state

    def _record(
        self,
        number: int,
        played: list[list[Entrant]],
        islands: list[list[Entrant]],
        state: State,
        referee: Referee,
        winner: Entrant,
        validation: float,
    ) -> Generation:
        everyone = [(island, each) for island, entrants in enumerate(played) for each in entrants]
        censuses = [census(ranked, self.methods.statistics) for ranked in islands]
        weights = [len(ranked) / len(everyone) for ranked in islands]
        lineage = zip(everyone, state.parents or [()] * len(everyone), strict=True)
        return Generation(
            number=number,
            winner=winner.tree,
            best=validation if self.settings.contest == "cup" else winner.score,
            validation=validation,
            mean=finite_mean([each for _, each in everyone]),
            mean_size=sum(each.mean_size * weight for each, weight in zip(censuses, weights, strict=True)),
            effective_size=sum(
                each.effective_size * weight for each, weight in zip(censuses, weights, strict=True)
            ),
            variety=len({each.tree for _, each in everyone}) / len(everyone)
            if islands[1:]
            else censuses[0].variety,
            games=referee.games,
            counters=referee.counters,
            islands=censuses,
            population=[
                Individual(each.tree, island, each.score, parents)
                for (island, each), parents in (lineage if self.settings.keep_populations else ())
            ],
        )
