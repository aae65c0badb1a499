"""How planners are evolved unless a user says otherwise: as weighted sums, tuned on single levels."""

from typing import Any

from gp.problems.mspacman.options import MsPacmanOptions

EVOLUTION = {
    "population": 100,
    "generations": 6,
    "start_method": "sums",
    "max_nodes": 120,
    "race_rounds": 3,
    "race_games": 3,
    "race_share": 0.2,
    "validation_games": 4,
    "tuning_rounds": 10,
    "tuning_samples": 40,
    "tuning_growth": 4,
    "tuning_games": 6,
    "tuning_step": 0.5,
    "tuning_terms": 10,
}

# Half have long frights, to learn hunting from. The arcade's levels from 21 on differ only in their mazes, as do the
# cartridge's from 9 on.
ARCADE_LEVELS = (1, 2, 3, 4, 6, 7, 10, 14, 21, 21, 22, 22, 26, 26, 30, 30)
CARTRIDGE_LEVELS = (1, 2, 3, 4, 5, 6, 7, 9, 9, 10, 10)
STAND_INS = {"arcade": "builtin", "atari": "atari-model"}
COSTS = {"life_cost": 20_000, "second_cost": 10}  # a level gives some 5,000 points
IDLE_FRAMES = 1200
# A larger search dies too seldom to learn from, and what keeps this one alive carries over to it.
SMALL_SEARCH = {"search_width": 2, "search_depth": 12}


def defaults_for(options: MsPacmanOptions) -> dict[str, Any]:
    """Training keeps to the levels and the fitness that the user chose."""
    is_cartridge = options.is_cartridge
    levels = CARTRIDGE_LEVELS if is_cartridge else ARCADE_LEVELS
    training = {
        "start_level": [min(max(level, options.start_level), options.last_level) for level in levels],
        "max_levels": 1,
        "lives": 1,
        **{name: min(size, getattr(options, name)) for name, size in SMALL_SEARCH.items()},
        "max_idle_frames": min(IDLE_FRAMES, options.max_idle_frames),
        **({} if {"fitness", *COSTS} & options.changed().keys() else COSTS),
        **({"machine": STAND_INS[options.machine]} if options.machine in STAND_INS else {}),
    }
    slow = {"validation_games": 2, "test_games": 20} if options.machine in STAND_INS else {}
    return {**EVOLUTION, **slow, "training": training, **({"add": ("cartridge",)} if is_cartridge else {})}
