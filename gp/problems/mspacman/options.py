"""Ms. Pac-Man's own settings. Light to import, since the command line lists them."""

from dataclasses import dataclass

from gp.errors import UserError
from gp.support.options import Options, key_of, option

LANGUAGES = {
    name: f"gp.problems.mspacman.{name}.language" for name in ("rating", "planner", "astar", "reactive")
}
MACHINES = {  # each module defines MACHINE, and may have DEFAULTS for a run
    name: f"gp.problems.mspacman.machines.{name.replace('-', '_')}"
    for name in ("builtin", "arcade", "atari", "atari-model")
}
FITNESSES = ("score", "levels", "pills", "ghosts", "fruit", "frames")
NO_ALE = (
    "the atari machine needs ale-py: run `pip install '.[atari]'` in the project's folder, on Python 3.14"
)

MOST_FRAMES = 100_000_000
MOST_LAG, MOST_LIVES = 30, 1000
LAST_LEVEL = 133  # about where the original breaks down
MOST_WIDTH, MOST_DEPTH = 256, 128
BOARD_LAG, CARTRIDGE_LAG = 1, 2  # their own, to which a machine adds only the rest of `lag`

# What a machine cannot honour: a setting, and which of its values, if not all but the default.
_ORIGINALS = {"start_level": (), "lives": (), "view": (), "fitness": ("ghosts", "fruit")}
REFUSED: dict[str, dict[str, tuple[str, ...]]] = {
    "builtin": {},
    "arcade": _ORIGINALS,
    "atari": _ORIGINALS,
    "atari-model": {"view": ()},
}


def _by_machine(*values: object) -> tuple[str, dict[str, object]]:
    return "machine", dict(zip(MACHINES, values, strict=True))


@dataclass(frozen=True)
class MsPacmanOptions(Options):
    machine: str = option("builtin", "what runs the game", choices=tuple(MACHINES), header=True)
    language: str = option(
        "planner",
        "the language of programs",
        choices=tuple(LANGUAGES),
        header=True,
        formerly="rating",
    )
    search_width: int = option(
        None,
        "positions that the planner keeps after each move",
        1,
        MOST_WIDTH,
        header=True,
        by=("language", {"planner": 2}),
    )
    search_depth: int = option(
        None,
        "moves that the planner looks ahead",
        1,
        MOST_DEPTH,
        header=True,
        by=("language", {"planner": 24}),
    )

    lag: int = option(
        None,
        "frames from a decision to the stick",
        0,
        MOST_LAG,
        by=_by_machine(2, BOARD_LAG, CARTRIDGE_LAG, CARTRIDGE_LAG),
        condition=True,
        formerly=0,
    )
    sticky: float = option(
        None,
        "chance on each frame that the stick stays as it was",
        0,
        1,
        by=_by_machine(0.0, 0.0, 0.25, 0.25),
        condition=True,
    )
    view: str = option(
        None,
        "whether programs are told what the screen shows, or it is read from pictures",
        choices=("state", "screen"),
        by=_by_machine("state", "screen", "screen", "state"),
        condition=True,
    )
    start_level: int = option(1, "the level on which a game begins", 1, LAST_LEVEL, condition=True)
    lives: int = option(3, "lives at the start", 1, MOST_LIVES, condition=True)
    max_levels: int = option(
        0, f"levels after which a game ends; 0 for after level {LAST_LEVEL}", 0, 10**6, condition=True
    )
    max_frames: int = option(
        1_000_000, "frames of play after which a game is stopped", 1, MOST_FRAMES, formerly=500_000
    )
    max_idle_frames: int = option(3600, "frames without a pill after which a game is stopped", 1, MOST_FRAMES)

    fitness: str = option(
        "score", "what a game is worth: its score, or one of its counters", choices=FITNESSES, condition=True
    )
    life_cost: float = option(
        0.0,
        "taken from the fitness for each life lost, and for a game that ends idle",
        0,
        10**9,
        condition=True,
    )
    second_cost: float = option(
        0.0, "taken from the fitness for each second of play", 0, 10**9, condition=True
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        for name, values in REFUSED[self.machine].items():
            if name in self.changed() and getattr(self, name) in (values or [getattr(self, name)]):
                raise UserError(
                    f"the {self.machine} machine cannot honour {key_of(name)} {getattr(self, name)}"
                )

    @property
    def last_level(self) -> int:
        return self.start_level + self.max_levels - 1 if self.max_levels else LAST_LEVEL

    @property
    def is_cartridge(self) -> bool:
        return self.machine.startswith("atari")
