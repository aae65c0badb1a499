"""Settings that have an effect only under others, so that one which would be ignored can be refused."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any, NamedTuple

from gp.errors import UserError
from gp.evolution.contest import GAMES_BEFORE_GIVING_UP
from gp.evolution.settings import Settings
from gp.support.options import key_of


class Prerequisite(NamedTuple):
    setting: str
    holds: Callable[[Any], bool]
    wanted: str
    of: tuple[str, ...]


def _choice(setting: str, value: str, *of: str) -> Prerequisite:
    return Prerequisite(setting, value.__eq__, f"is {value}", of)


TUNING = ("tuning_samples", "tuning_growth", "tuning_games", "tuning_step", "tuning_terms")
BREEDING = (
    *("selection", "tournament_size", "rank_pressure", "crossover_rate", "mutation_rate", "constant_rate"),
    *("mutations", "mutation_depth", "mutation_boost", "guided", "non_destructive", "loose_grammar"),
)
PREREQUISITES = (
    _choice(
        "contest", "race", "games", "give_up_at", "race_rounds", "race_share", "race_games", "tuning_rounds"
    ),
    _choice("method", "evolution", *BREEDING, *TUNING, "tuning_rounds"),
    _choice("selection", "tournament", "tournament_size"),
    _choice("selection", "rank", "rank_pressure"),
    _choice("start_method", "ramped", "min_start_depth"),
    Prerequisite("start_method", "sums".__ne__, "is not sums", ("max_start_depth",)),
    Prerequisite("race_rounds", bool, "is 1 or more", ("race_share", "race_games")),
    Prerequisite(
        "games", lambda games: games > GAMES_BEFORE_GIVING_UP, "is more than three", ("give_up_at",)
    ),
    Prerequisite("tuning_rounds", bool, "is 1 or more", TUNING),
    Prerequisite("grammar", bool, "names one", ("loose_grammar",)),
    Prerequisite("crossover_rate", bool, "is above 0", ("non_destructive", "mutation_boost")),
    Prerequisite("islands", lambda islands: islands > 1, "is 2 or more", ("migration_interval", "migrants")),
    Prerequisite("migration_interval", bool, "is 1 or more", ("migrants",)),
)


def require_effect(
    given: Collection[str],
    runs: Sequence[Settings],
    defaults: Mapping[str, Any],
    overriding: Collection[str] = (),
) -> None:
    """Refuse a setting that the user changed from its default, if it has an effect on none of the runs.

    A setting among `overriding` may turn off others that are not, as a flag may those of an experiment file.
    """
    for each in PREREQUISITES:
        if not any(each.holds(getattr(run, each.setting)) for run in runs):
            for name in each.of:
                usual = defaults.get(name, getattr(Settings, name))
                is_changed = name in given and any(getattr(run, name) != usual for run in runs)
                if is_changed and (name in overriding or each.setting not in overriding):
                    raise UserError(
                        f"{key_of(name)} has no effect unless {key_of(each.setting)} {each.wanted}; "
                        "change that, or leave it out"
                    )
