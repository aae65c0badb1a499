"""farm-coordinator watch"""

from pathlib import Path
from typing import Any

import numpy as np

from farm.animation import gif_of
from farm.experiment.programs import problem_for
from farm.experiment.settings import group_of, problem_ref
from farm.experiment.teams import open_team
from farm.options import WatchOptions
from farm.storage.programs import SavedProgram, open_program
from farm.terminal import figure, notify
from farm.viewing.playback import open_replay, require_replay
from gp.errors import UserError
from gp.evolution.seeds import Purpose, game_seeds
from gp.evolution.settings import Settings
from gp.problem import Problem
from gp.replay import Seats

HUMAN = "human"


def main(flags: dict[str, Any]) -> None:
    options, seed = group_of(WatchOptions, flags), group_of(Settings, flags).seed
    program = None if flags["program"] == HUMAN else open_program(flags["program"])
    team = open_team(flags["against"])
    if "save" in flags:
        _check_destination(Path(options.save), program)
    elif "seconds" in flags:
        raise UserError("--seconds is the length of a GIF; add --save FILE.gif")
    saved = [program, *team] if program else team
    problem = (problem_for(saved, flags) if saved else problem_ref(flags)).load()
    require_replay(problem)
    seats = _seats(problem, program, team, options.game)
    game_seed = game_seeds(seed, Purpose.TEST, options.game)[-1]
    with np.errstate(all="ignore"):  # as in a worker
        if options.save:
            _save(problem, seats, game_seed, options)
        else:
            _show(problem, seats, game_seed, options, f"{flags['program']}: {problem.title}")


def _check_destination(path: Path, program: SavedProgram | None) -> None:
    if program is None:
        raise UserError("`watch human` is played in a window; leave out --save")
    if path.suffix.lower() != ".gif" or path.is_dir():
        raise UserError(f"--save writes a GIF; name a file that ends in .gif, not {str(path)!r}")
    if not path.parent.is_dir():
        raise UserError(f"there is no folder {path.parent} to save {path.name} in")


def _seats(problem: Problem, program: SavedProgram | None, team: list[SavedProgram], game: int) -> Seats:
    """As in `score`, the opponents take a game each, in turn."""
    if team and not problem.opponents:
        raise UserError(f"--against needs a game for two, and {problem.title} is for one")
    opponents = [each.tree(problem.language) for each in team] or problem.opponents
    ours = None if program is None else program.tree(problem.language)
    return (ours, opponents[(game - 1) % len(opponents)]) if opponents else (ours,)


def _give_notice(problem: Problem, seats: Seats) -> None:
    for note in problem.notes:
        notify(note)
    if None in seats:  # a person's loop may not be the one that `is_compiled` knows of
        notify("Opening the game. The first time, that takes up to a minute.")
    elif not problem.is_compiled():
        notify("First use: compiling the game and the language. This takes up to a minute, once.")


def _save(problem: Problem, seats: Seats, seed: int, options: WatchOptions) -> None:
    _give_notice(problem, seats)
    gif = gif_of(problem, seats, seed, options.start, options.seconds, options.speed, options.overlay)
    Path(options.save).write_bytes(gif)
    print(f"Saved {options.save} ({len(gif) / 1000:,.0f} kB).")


def _show(problem: Problem, seats: Seats, seed: int, options: WatchOptions, title: str) -> None:
    from farm.viewing.window import Window, require_display

    require_display()
    _give_notice(problem, seats)
    replay = open_replay(problem, seats, seed, options.start)
    window = Window(replay, title, None in seats, options.speed, options.overlay)
    window.run()
    print(f"{'Score' if window.is_over else 'Score so far'} for {problem.title}: {figure(replay.score())}")
