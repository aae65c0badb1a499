"""The settings of evolution. With the problem, they decide a run entirely."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from gp.errors import UserError
from gp.support.options import Options, option, rate
from gp.trees.tree import MAX_DEPTH, MAX_FUNCTIONS, MAX_NODES

MAX_POPULATION = 1_000_000
MAX_GAMES = 1_000_000
MAX_SEED = 2**63 - 1
ROUNDING = 1e-9
TRIAL_SECONDS = 60.0  # after which a trial has hung, by default

RANKINGS = ("size", "diversity", "chance")
SELECTIONS = ("tournament", "proportionate", "rank", "lexicase", "epsilon-lexicase")
MUTATIONS = ("replace", "remove", "insert")


@dataclass(frozen=True)
class Settings(Options):
    seed: int = option(1, "decides every random choice of the run", 0, MAX_SEED)
    population: int = option(300, "individuals in a generation", 2, MAX_POPULATION)
    generations: int = option(50, "generations to run", 1)

    method: str = option(
        "evolution",
        "how a generation follows the last: bred from it, or new random trees beside its elites",
        choices=("evolution", "random"),
    )
    target: float | None = option(None, "a validation score at which the run stops early")

    contest: str = option("race", "shared seeds with racing, or a knock-out cup", choices=("race", "cup"))
    games: int = option(1, "games that each individual plays in a generation", 1, MAX_GAMES)
    give_up_at: float | None = option(
        None, "an individual whose first three games average this plays no more"
    )
    race_rounds: int = option(0, "further rounds, each played by the best of the round before", 0, 20)
    race_share: float = rate(0.25, "share of a round's players that go on to the next")
    race_games: int = option(2, "games in each further round", 1, MAX_GAMES)
    validation_games: int = option(1, "games by which generations' winners vie to be champion", 1, MAX_GAMES)
    test_games: int = option(100, "fresh games that give the champion's reported score", 1, MAX_GAMES)
    training: dict[str, Any] = option(
        None,
        "the problem's settings in training games alone; a list is drawn from for each game",
        flag="train",
    )
    failures: str = option(
        "stop", "whether a trial that raises or hangs stops the run, or ranks last", choices=("stop", "last")
    )

    start_method: str = option(
        "ramped", "how first trees are made", choices=("ramped", "grow", "full", "sums")
    )
    min_start_depth: int = option(2, "least depth limit of ramped first trees", 0, MAX_DEPTH)
    max_start_depth: int = option(5, "depth limit of first trees", 0, MAX_DEPTH)
    max_start_width: int = option(3, "most arguments of a newly made variadic form", 1, MAX_NODES)
    assessment_pool: int = option(
        0, "random trees from which a quick check picks the first", 0, MAX_POPULATION
    )
    max_depth: int = option(17, "depth that offspring may not pass", 1, MAX_DEPTH)
    max_nodes: int = option(1000, "size that no new tree may pass", 1, MAX_NODES)
    grammar: str = option("", "one of the language's grammars, which every tree then follows", word="NAME")
    loose_grammar: bool = option(
        False, "the grammar binds only newly made subtrees, and crossover may break it"
    )
    drop: tuple[str, ...] = option((), "primitives to leave out of the language", word="NAME")
    add: tuple[str, ...] = option((), "optional sets of primitives to breed with", word="NAME")
    functions: int = option(0, "automatically defined functions in each individual", 0, MAX_FUNCTIONS)

    ranking: str = option("size", "what ranks individuals that did equally well", choices=RANKINGS)
    pareto: bool = option(False, "rank by fronts of score against size, and keep the first front")
    selection: str = option("tournament", "how parents are picked", choices=SELECTIONS)
    tournament_size: int = option(7, "individuals in a tournament", 1, MAX_POPULATION)
    rank_pressure: float = option(2.0, "in rank selection, the best one's chance against the median's", 1, 2)
    elitism_rate: float = rate(0.02, "share of the best that pass on unchanged, to play again")
    crossover_rate: float = rate(0.6, "chance of subtree crossover")
    mutation_rate: float = rate(0.25, "chance of mutation")
    constant_rate: float = rate(0.1, "chance of changing one constant; what the three rates leave is copying")
    mutations: tuple[str, ...] = option(MUTATIONS, "the kinds of mutation, equally likely", choices=MUTATIONS)
    mutation_depth: int = option(2, "depth limit of the subtrees that mutation makes", 0, MAX_DEPTH)
    mutation_boost: float = rate(0.0, "share of crossover that turns into mutation as variety falls to none")
    guided: bool = option(False, "let operators cut only at nodes that ran")
    non_destructive: bool = option(False, "a child of crossover must do as well as its parent to replace it")

    tuning_rounds: int = option(
        0, "rounds in which all of each winner's constants are tuned at once", 0, 10_000
    )
    tuning_samples: int = option(32, "sets of constants that a round of tuning tries", 4, MAX_POPULATION)
    tuning_growth: int = option(
        0, "more of those in each later generation, as gains get harder to see", 0, 10_000
    )
    tuning_games: int = option(1, "games that each of those plays", 1, MAX_GAMES)
    tuning_step: float = option(
        0.3, "how far tuning first moves a constant, as a share of its size", 1e-6, 100
    )
    tuning_terms: int = option(
        0, "random terms that tuning adds to a winner, and keeps if they help", 0, 1000
    )

    islands: int = option(1, "parts of the population that play and breed apart", 1, MAX_POPULATION)
    migration_interval: int = option(2, "generations between migrations round the ring; 0 for none", 0)
    migrants: int = option(1, "how many of an island's best move on each time", 1, MAX_POPULATION)

    keep_populations: bool = option(False, "save every generation whole, with scores and parents")

    @property
    def forgives(self) -> bool:
        return self.failures == "last"

    @property
    def is_tuned(self) -> bool:
        return self.tuning_rounds > 0 and self.contest == "race" and self.method == "evolution"

    def __post_init__(self) -> None:
        super().__post_init__()
        total = self.crossover_rate + self.mutation_rate + self.constant_rate
        if total > 1 + ROUNDING:
            raise UserError(
                f"crossover-rate {self.crossover_rate:g}, mutation-rate {self.mutation_rate:g} and "
                f"constant-rate {self.constant_rate:g} add up to {total:g}; lower them to 1 or less in all"
            )
        if self.islands * max(2, self.migrants) > self.population:
            raise UserError(f"a population of {self.population} is too small for these islands and migrants")
        if 0 < self.assessment_pool < self.population:
            raise UserError(f"assessment-pool must be at least the population, {self.population}")
        if self.mutation_rate and not self.mutations:
            raise UserError("mutations must name at least one kind")
        if self.contest == "cup" and "lexicase" in self.selection:
            raise UserError(
                "lexicase selection needs everyone to play the same games, which a cup does not give"
            )


def overlaid(usual: Mapping[str, Any], given: Mapping[str, Any]) -> dict[str, Any]:
    """Return the settings with `given` over `usual`. Training tables join key by key, unless the given one is empty."""
    if not given.get("training") or not all(
        isinstance(each.get("training"), Mapping) for each in (usual, given)
    ):
        return {**usual, **given}
    under, over = (Settings(training=each["training"]).training for each in (usual, given))
    return {**usual, **given, "training": under | over}
