"""Whole games on the arcade machine, without a return to Python.

The agent's observation comes from the picture alone. RAM gives the score, the game's end and the budgets.
"""

import numpy as np
from numba import njit

from emulator.arcade import cabinet
from emulator.arcade.board import power_on, run_frame, snapshot
from emulator.arcade.roms import RomError, RomSet
from emulator.arcade.video import blank_picture, draw, load_graphics, load_palette
from emulator.chance import CHANCE
from emulator.mspacman.maze import NO_DIRECTION
from emulator.mspacman.observation import OBSERVATION
from emulator.mspacman.screen.reader import FRAMES_PER_LOOK, READER, read_screen, reset_reader, set_palette
from emulator.records import Record, blank, layout
from gp.errors import UserError
from gp.interpreters.compiled.cache import CachedKernel
from gp.interpreters.compiled.linking import call_for_int
from gp.interpreters.compiled.program import Program
from gp.problem import Outcome
from gp.problems.mspacman.agent import Driver
from gp.problems.mspacman.machines.machine import Machine
from gp.problems.mspacman.options import MsPacmanOptions
from gp.problems.mspacman.perception.tracking import forget
from gp.replay import SAME_GAME

COUNTERS = layout(
    score=np.int64,
    levels=np.int64,
    clock=np.int64,  # every frame
    frames=np.int64,  # of live play
    frames_since_pill=np.int64,
    paused_frames=np.int64,  # in a row
    pills_eaten=np.int64,
)
GAME = layout(
    counters=COUNTERS,
    chance=CHANCE,
    reader=READER,
    observation=OBSERVATION,
    shows_play=np.bool_,
    palette=(np.uint8, (16, 3)),
)


class ArcadeMachine(Machine):
    def __init__(self, driver: Driver, options: MsPacmanOptions, rom: RomSet) -> None:
        super().__init__(driver, options)
        self.kernel = _play_arcade
        self.graphics, self.palette, self.picture = load_graphics(rom), load_palette(rom), blank_picture()
        self.booted = power_on(rom)
        _check(CachedKernel(cabinet.boot)(self.booted))

    def advance(self, program: Program, steps: int, seed: int = SAME_GAME) -> int:
        if seed != SAME_GAME:
            self.game = blank(GAME)  # so that nothing of an earlier game stays in the reader
            self.game.palette = self.palette
            self.board = snapshot(self.booted)
        first = self.game.counters["clock"]
        state = self.board, self.graphics, self.picture, self.game, self.sight
        _check(self.kernel(self.decide, program, *state, steps, seed, *self.budgets))
        return int(self.game.counters["clock"] - first)

    def outcome(self) -> Outcome:
        game, board = self.game, self.board
        counters = {name: int(game.counters[name]) for name in ("frames", "levels")}
        stopped = board.ram[cabinet.MAIN_STATE] == cabinet.IN_GAME
        return Outcome(float(game.counters["score"]), {**counters, "stopped": int(stopped)})


def _check(wait: int) -> None:
    try:
        cabinet.check_wait(wait)
    except RomError as error:
        raise UserError(str(error)) from None


@njit
def _count_frame(counters: Record, board: Record) -> None:
    counters.clock += 1
    if not cabinet.in_game(board):
        return
    live = cabinet.is_live(board)
    counters.score = cabinet.follow_score(board, counters.score)
    counters.levels = board.ram[cabinet.LEVEL]
    counters.frames += live
    counters.paused_frames = 0 if live else counters.paused_frames + 1
    counters.frames_since_pill += live
    if board.ram[cabinet.PILLS_EATEN] != counters.pills_eaten:
        counters.pills_eaten, counters.frames_since_pill = board.ram[cabinet.PILLS_EATEN], 0


@njit
def _is_within(counters: Record, frames: int, idle: int) -> bool:
    return (
        counters.frames < frames
        and counters.frames_since_pill < idle
        and counters.paused_frames < cabinet.WAIT_FRAMES
    )


@CachedKernel
def _play_arcade(
    decide: int,
    program: Program,
    board: Record,
    graphics: Record,
    picture: np.ndarray,
    game: Record,
    sight: Record,
    steps: int,
    seed: int,
    frames: int,
    idle: int,
) -> int:
    """Play on, or begin a game on a booted board. Return DONE, or the wait that failed."""
    if seed != SAME_GAME:
        wait = cabinet.start_game(board, game.chance, seed)
        if wait != cabinet.DONE:
            return wait
        set_palette(game.reader, game.palette)
        reset_reader(game.reader)
        forget(sight)
    last = game.counters.clock + steps
    while game.counters.clock < last and cabinet.in_game(board) and _is_within(game.counters, frames, idle):
        if board.frames % FRAMES_PER_LOOK == 0:
            draw(board, graphics, picture)
            game.shows_play = read_screen(game.reader, picture, game.observation)
        direction = (
            call_for_int(decide, (program, game.observation, sight)) if game.shows_play else NO_DIRECTION
        )
        run_frame(board, cabinet.STICKS[direction])
        _count_frame(game.counters, board)
    return cabinet.DONE


MACHINE = ArcadeMachine
