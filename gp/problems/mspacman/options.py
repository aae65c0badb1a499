"""Ms. Pac-Man's own settings. Light to import, since the command line lists them."""

from dataclasses import dataclass

from gp.support.options import Options, option

LANGUAGES = {name: f"gp.problems.mspacman.{name}.language" for name in ("rating", "astar", "reactive")}
MACHINES = {  # each module defines MACHINE, and may have DEFAULTS for a run
    name: f"gp.problems.mspacman.machines.{name}" for name in ("builtin", "arcade", "atari")
}
NO_ALE = "the atari machine needs ale-py: run `pip install '.[atari]'` in the project's folder"
MOST_FRAMES = 100_000_000


@dataclass(frozen=True)
class MsPacmanOptions(Options):
    language: str = option("rating", "the language of programs", choices=tuple(LANGUAGES), header=True)
    machine: str = option("builtin", "what runs the game", choices=tuple(MACHINES), header=True)
    max_frames: int = option(500_000, "frames of play after which a game is stopped", 1, MOST_FRAMES)
    max_idle_frames: int = option(3600, "frames without a pill after which a game is stopped", 1, MOST_FRAMES)
