"""Whole games on the builtin machine, without a return to Python."""

import numpy as np
from numba import njit

from emulator.mspacman.builtin import GAME, in_play, new_game, observe, step
from emulator.mspacman.joystick import push, reset_joystick
from emulator.mspacman.screen.display import HEIGHT, WIDTH
from emulator.mspacman.screen.drawing import draw
from emulator.mspacman.screen.reader import FRAMES_PER_LOOK, READER, read_screen, reset_reader
from emulator.records import Record, layout
from gp.interpreters.compiled.cache import CachedKernel, specialised
from gp.interpreters.compiled.linking import call_for_int
from gp.interpreters.compiled.program import Program
from gp.problems.mspacman.agent import Driver
from gp.problems.mspacman.machines.machine import CONTROLS, Machine
from gp.problems.mspacman.options import MsPacmanOptions
from gp.problems.mspacman.perception.tracking import forget
from gp.replay import SAME_GAME

STATES = {
    "state": layout(**CONTROLS, game=GAME),
    "screen": layout(**CONTROLS, game=GAME, reader=READER, picture=(np.uint8, (HEIGHT, WIDTH))),
}


@njit(inline="always")
def see(state: Record, sight: Record) -> None:
    state.shows_play = in_play(state.game)
    if state.shows_play:
        observe(state.game, state.observation)
        sight.seen_at = state.game.clock


@njit(inline="always")
def see_pictures(state: Record, sight: Record) -> None:
    if state.game.clock == 0:
        reset_reader(state.reader)
    if state.game.clock % FRAMES_PER_LOOK == 0:
        draw(state.game, state.picture)
        state.shows_play = read_screen(state.reader, state.picture, state.observation)
        sight.seen_at = state.game.clock


def play_builtin(program: Program, state: Record, sight: Record, steps: int, seed: int) -> int:
    game, settings = state.game, state.settings
    if seed != SAME_GAME:
        new_game(game, seed, settings.start_level, settings.lives, settings.last_level)
        reset_joystick(state.joystick, ~seed, settings.lag, settings.sticky)
        forget(sight, settings)
    first, last = game.clock, game.clock + steps
    while (
        not game.over
        and game.clock < last
        and game.frames < settings.max_frames
        and game.frames_since_pill < settings.max_idle_frames
    ):
        see(state, sight)
        if state.shows_play:
            sight.clock = game.clock
            state.wanted = call_for_int(state.decide, (program, state.observation, sight))
        step(game, push(state.joystick, state.wanted))
    return game.clock - first


class BuiltinMachine(Machine):
    kernels = {  # by view  # noqa: RUF012
        "state": CachedKernel(play_builtin),
        "screen": CachedKernel(specialised(play_builtin, "screen", see=see_pictures)),
    }

    def __init__(self, driver: Driver, options: MsPacmanOptions, memory: Record) -> None:
        super().__init__(driver, options, memory)
        self.kernel = self.kernels[options.view]

    def advance(self, program: Program, steps: int, seed: int = SAME_GAME) -> int:
        if seed != SAME_GAME:
            self.state = self.blank_state(STATES[self.options.view])
        return self.kernel(program, self.state, self.sight, steps, seed)

    def counters(self) -> dict[str, int]:
        game = self.state["game"]
        return {
            "score": int(game["score"]),
            "levels": int(game["level"]) - self.options.start_level,
            **{name: int(game["counts"][name]) for name in ("pills", "ghosts", "fruit", "deaths")},
            "frames": int(game["frames"]),
            "stopped": int(not game["over"]),
            "idle": int(game["frames_since_pill"] >= self.options.max_idle_frames),
        }


MACHINE = BuiltinMachine
