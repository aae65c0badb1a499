"""Games on the Atari 2600 cartridge: ale-py makes each frame, and one compiled call answers it."""

from functools import cached_property

import numpy as np
from numba import njit

from emulator.mspacman.atari.reader import NEW_MAZE, PLAYING, READER, learn_maze, read_screen
from emulator.mspacman.builtin.counting import EXTRA_LIFE_SCORE
from emulator.mspacman.joystick import push, reset_joystick
from emulator.mspacman.maze import NO_DIRECTION
from emulator.records import Record, layout
from gp.errors import UserError
from gp.interpreters.compiled.cache import CachedKernel
from gp.interpreters.compiled.linking import call_for_int
from gp.interpreters.compiled.program import Program
from gp.problems.mspacman.agent import Driver
from gp.problems.mspacman.machines.machine import CONTROLS, Machine
from gp.problems.mspacman.options import CARTRIDGE_LAG, NO_ALE, MsPacmanOptions
from gp.problems.mspacman.perception.tracking import FRESH_LEVEL_PILLS, forget
from gp.replay import SAME_GAME

try:
    from emulator.mspacman.atari.console import ACTIONS, INTRO_FRAMES, Console
except ModuleNotFoundError as error:
    raise UserError(NO_ALE) from error

DEFAULTS = {
    "population": 30,
    "generations": 10,
    "games": 1,
    "race_rounds": 1,
    "race_games": 2,
    "validation_games": 5,
    "test_games": 20,
}

EPISODE_FRAMES = 108_000  # pauses included, as in Hessel and others (2018)

LEARN_MAZE, STOP = -2, -3  # the kernel's answers, besides a stick

STATE = layout(
    **CONTROLS,
    reader=READER,
    seed=np.int64,
    clock=np.int64,
    frames=np.int64,  # of play
    frames_since_pill=np.int64,
    level=np.int64,
    pills=np.int64,  # eaten
)


class AtariMachine(Machine):
    stick: int  # for the next frame, or STOP
    frames_left: int

    def __init__(self, driver: Driver, options: MsPacmanOptions, memory: Record) -> None:
        super().__init__(driver, options, memory)
        self.kernel = _answer_atari

    @cached_property
    def console(self) -> Console:
        return Console()

    def advance(self, program: Program, steps: int, seed: int = SAME_GAME) -> int:
        if seed != SAME_GAME:
            self._begin(seed)
        state, ale, kernel = self.state, self.console.ale, self.kernel
        screen = state.reader.frame.screen
        # Numba takes in the arrays that hold the records some forty times faster than the records themselves.
        programs, states, sights = program.base, state.base, self.memory.base["sight"]
        stick, played, most = self.stick, 0, min(steps, self.frames_left)
        while played < most and stick != STOP:
            played += 1
            self.score += ale.act(ACTIONS[stick])
            ale.getScreen(screen)
            stick = kernel(programs, states, sights)
            if ale.game_over():
                stick = STOP
            elif stick == LEARN_MAZE:
                learn_maze(state.reader, state.observation)
                stick = state.joystick["stick"]
        self.stick, self.frames_left = stick, self.frames_left - played
        return played

    def _begin(self, seed: int) -> None:
        self.state = self.blank_state(STATE)
        self.state.seed = seed
        self.console.new_game()
        self.score, self.stick, self.frames_left = 0, NO_DIRECTION, EPISODE_FRAMES - INTRO_FRAMES

    def counters(self) -> dict[str, int]:
        state, ale, options = self.state, self.console.ale, self.options
        return {
            "score": self.score,
            "levels": max(0, int(state.level) - 1),
            "pills": int(state.pills),
            "deaths": options.lives + (self.score >= EXTRA_LIFE_SCORE) - ale.lives(),
            "frames": int(state.frames),
            "stopped": int(not ale.game_over() and state.level <= options.last_level),
            "idle": int(state.frames_since_pill >= options.max_idle_frames),
        }


@njit
def _count_frame(state: Record, pills_before: int) -> None:
    eaten = pills_before - state.observation.pills_left
    is_new_level = -eaten > FRESH_LEVEL_PILLS
    state.level += is_new_level
    state.pills += pills_before if is_new_level else eaten
    state.frames_since_pill = (
        0 if eaten > 0 and state.shows_play else state.frames_since_pill + state.shows_play
    )
    state.frames += state.shows_play


@CachedKernel
def _answer_atari(programs: np.ndarray, states: np.ndarray, sights: np.ndarray) -> int:
    program, state, sight = programs[0], states[0], sights[0]
    settings, observation = state.settings, state.observation
    if state.clock == 0:
        reset_joystick(state.joystick, state.seed, max(0, settings.lag - CARTRIDGE_LAG), settings.sticky)
        forget(sight, settings)
    state.clock += 1
    pills_before = observation.pills_left
    shown = read_screen(state.reader, observation)
    state.shows_play = shown == PLAYING
    _count_frame(state, pills_before)
    if state.shows_play:
        sight.clock = sight.seen_at = state.clock
        state.wanted = call_for_int(state.decide, (program, observation, sight))
    stick = push(state.joystick, state.wanted)
    is_spent = state.frames >= settings.max_frames or state.frames_since_pill >= settings.max_idle_frames
    if is_spent or state.level > settings.last_level:
        return STOP
    return LEARN_MAZE if shown == NEW_MAZE else stick


MACHINE = AtariMachine
