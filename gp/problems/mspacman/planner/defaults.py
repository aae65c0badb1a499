"""How planners are evolved unless a user says otherwise: as weighted sums, tuned on single levels."""

from typing import Any

from gp.problems.mspacman.options import MsPacmanOptions

EVOLUTION = {
    "population": 250,
    "generations": 9,
    "start_method": "sums",
    "max_nodes": 120,
    "race_rounds": 3,
    "race_games": 3,
    "race_share": 0.2,
    "validation_games": 4,
    "tuning_rounds": 8,
    "tuning_samples": 24,
    "tuning_growth": 6,
    "tuning_games": 6,
    "tuning_step": 0.4,
    "tuning_terms": 6,
}

# From level 21 on the arcade's levels differ only in their mazes, and from level 9 on the cartridge's.
ARCADE_LEVELS = (1, 3, 6, 10, 17, 21, 21, 21, 22, 22, 22, 26, 26, 26, 30, 30)
CARTRIDGE_LEVELS = (1, 2, 3, 4, 5, 6, 7, 8, 9, 9, 9, 10, 10, 10)
STAND_INS = {"arcade": "builtin", "atari": "atari-model"}
COSTS = {"life_cost": 20_000, "second_cost": 10}  # a level gives some 5,000 points, and a life several levels
IDLE_FRAMES = 1200
# A larger search dies too seldom to learn from, and what keeps a small one alive carries over to it.
SMALL_SEARCH = {"search_width": 1, "search_depth": 10}


def defaults_for(options: MsPacmanOptions) -> dict[str, Any]:
    """Training keeps to the levels and the fitness that the user chose."""
    is_cartridge = options.is_cartridge
    levels = CARTRIDGE_LEVELS if is_cartridge else ARCADE_LEVELS
    training = {
        "start_level": [min(max(level, options.start_level), options.last_level) for level in levels],
        "max_levels": 1,
        "lives": 1,
        **(
            {}
            if is_cartridge
            else {name: min(size, getattr(options, name)) for name, size in SMALL_SEARCH.items()}
        ),
        "max_idle_frames": min(IDLE_FRAMES, options.max_idle_frames),
        **({} if {"fitness", *COSTS} & options.changed().keys() else COSTS),
        **({"machine": STAND_INS[options.machine]} if options.machine in STAND_INS else {}),
    }
    slow = {"validation_games": 2, "test_games": 20} if options.machine in STAND_INS else {}
    return {**EVOLUTION, **slow, "training": training, **({"add": ("cartridge",)} if is_cartridge else {})}
