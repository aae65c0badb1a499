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
from emulator.mspacman.joystick import push, reset_joystick
from emulator.mspacman.maze import NO_DIRECTION
from emulator.mspacman.screen.reader import FRAMES_PER_LOOK, READER, read_screen, reset_reader, set_palette
from emulator.records import Record, layout
from gp.errors import UserError
from gp.interpreters.compiled.cache import CachedKernel
from gp.interpreters.compiled.linking import call_for_int
from gp.interpreters.compiled.program import Program
from gp.problems.mspacman.agent import Driver
from gp.problems.mspacman.machines.machine import CONTROLS, Machine
from gp.problems.mspacman.options import BOARD_LAG, MsPacmanOptions
from gp.problems.mspacman.perception.tracking import forget
from gp.replay import SAME_GAME

COUNTERS = layout(
    score=np.int64,
    levels=np.int64,
    clock=np.int64,  # every frame
    frames=np.int64,  # of live play
    frames_since_pill=np.int64,
    paused_frames=np.int64,  # in a row
    pills_eaten=np.int64,  # on this level
    pills=np.int64,
    lives=np.int64,
    deaths=np.int64,
)
STATE = layout(
    **CONTROLS,
    counters=COUNTERS,
    chance=CHANCE,
    reader=READER,
    palette=(np.uint8, (16, 3)),
)


class ArcadeMachine(Machine):
    def __init__(self, driver: Driver, options: MsPacmanOptions, memory: Record, rom: RomSet) -> None:
        super().__init__(driver, options, memory)
        self.kernel = _play_arcade
        self.graphics, self.palette, self.picture = load_graphics(rom), load_palette(rom), blank_picture()
        self.booted = power_on(rom)
        _check(CachedKernel(cabinet.boot)(self.booted))

    def advance(self, program: Program, steps: int, seed: int = SAME_GAME) -> int:
        if seed != SAME_GAME:
            self.state, self.board = self.blank_state(STATE), snapshot(self.booted)
            self.state.palette = self.palette
        first = self.state.counters["clock"]
        _check(
            self.kernel(program, self.board, self.graphics, self.picture, self.state, self.sight, steps, seed)
        )
        return int(self.state.counters["clock"] - first)

    def counters(self) -> dict[str, int]:
        counters = self.state.counters
        is_on = self.board.ram[cabinet.MAIN_STATE] == cabinet.IN_GAME
        return {
            **{name: int(counters[name]) for name in ("score", "levels", "pills", "deaths", "frames")},
            "stopped": int(is_on and counters["levels"] < self.options.last_level),
            "idle": int(counters["frames_since_pill"] >= self.options.max_idle_frames),
        }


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
        counters.pills += max(0, board.ram[cabinet.PILLS_EATEN] - counters.pills_eaten)
        counters.pills_eaten, counters.frames_since_pill = board.ram[cabinet.PILLS_EATEN], 0
    counters.deaths += board.ram[cabinet.LIVES] < counters.lives
    counters.lives = board.ram[cabinet.LIVES]


@njit
def _is_within(counters: Record, settings: Record) -> bool:
    return (
        counters.levels < settings.last_level
        and counters.frames < settings.max_frames
        and counters.frames_since_pill < settings.max_idle_frames
        and counters.paused_frames < cabinet.WAIT_FRAMES
    )


@CachedKernel
def _play_arcade(
    program: Program,
    board: Record,
    graphics: Record,
    picture: np.ndarray,
    state: Record,
    sight: Record,
    steps: int,
    seed: int,
) -> int:
    """Play on, or begin a game on a booted board. Return DONE, or the wait that failed."""
    counters, settings = state.counters, state.settings
    if seed != SAME_GAME:
        wait = cabinet.start_game(board, state.chance, seed)
        if wait != cabinet.DONE:
            return wait
        set_palette(state.reader, state.palette)
        reset_reader(state.reader)
        reset_joystick(state.joystick, ~seed, max(0, settings.lag - BOARD_LAG), settings.sticky)
        forget(sight, settings)
    last = counters.clock + steps
    while counters.clock < last and cabinet.in_game(board) and _is_within(counters, settings):
        if board.frames % FRAMES_PER_LOOK == 0:
            draw(board, graphics, picture)
            state.shows_play = read_screen(state.reader, picture, state.observation)
            sight.seen_at = counters.clock
        sight.clock = counters.clock
        wanted = (
            call_for_int(state.decide, (program, state.observation, sight))
            if state.shows_play
            else NO_DIRECTION
        )
        run_frame(board, cabinet.STICKS[push(state.joystick, wanted)])
        _count_frame(counters, board)
    return cabinet.DONE


MACHINE = ArcadeMachine
