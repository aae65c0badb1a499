"""Opening a problem's replay at some point of a game."""

from gp.errors import UserError
from gp.evolution.evaluate import seed_generators
from gp.problem import Problem
from gp.replay import WHOLE_GAME, MakeReplay, Replay, Seats


def require_replay(problem: Problem) -> MakeReplay:
    if problem.replay is None:
        raise UserError(f"{problem.title} has no replay, so there is nothing to watch; `score` plays it")
    return problem.replay


def open_replay(problem: Problem, programs: Seats, seed: int, start: float = 0) -> Replay:
    """Return a trial's replay, `start` seconds in. A negative start counts back from the end."""
    seed_generators(seed)
    replay = require_replay(problem)(programs, seed)
    rate = replay.frames_a_second
    if start < 0:
        return open_replay(problem, programs, seed, max(0, start + replay.advance(WHOLE_GAME) / rate))
    if (played := replay.advance(round(start * rate))) < round(start * rate):
        raise UserError(f"this game is over after {played / rate:,.1f} seconds; give an earlier --start")
    return replay
