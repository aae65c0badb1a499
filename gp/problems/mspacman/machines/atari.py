"""Games on the Atari 2600 cartridge: ale-py makes each frame, and one compiled call answers it."""

import numpy as np
from numba import njit

from emulator.chance import CHANCE, draw_below, seed_chance
from emulator.mspacman.atari.reader import NEW_MAZE, PLAYING, READER, learn_maze, read_screen
from emulator.mspacman.maze import NO_DIRECTION
from emulator.mspacman.observation import OBSERVATION
from emulator.records import Record, blank, layout
from gp.errors import UserError
from gp.interpreters.compiled.cache import CachedKernel
from gp.interpreters.compiled.linking import call_for_int
from gp.interpreters.compiled.program import Program
from gp.problem import Outcome
from gp.problems.mspacman.agent import Driver
from gp.problems.mspacman.machines.machine import Machine
from gp.problems.mspacman.options import NO_ALE, MsPacmanOptions
from gp.problems.mspacman.perception.tracking import forget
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

# The standard evaluation of Machado and others (2018).
EPISODE_FRAMES = 108_000  # pauses included
STICKY_ODDS = 4  # on one frame in so many, the stick stays as it was

LEARN_MAZE, STOP = -2, -3  # the kernel's answers, besides a stick

GAME = layout(
    reader=READER,
    observation=OBSERVATION,
    chance=CHANCE,
    decide=np.int64,
    seed=np.int64,
    max_frames=np.int64,
    max_idle_frames=np.int64,
    begun=np.bool_,
    frames=np.int64,  # of play
    frames_since_pill=np.int64,
    wanted=np.int64,  # the agent's stick
    stick=np.int64,  # the console's
)


class AtariMachine(Machine):
    stick: int  # for the next frame, or STOP
    frames_left: int

    def __init__(self, driver: Driver, options: MsPacmanOptions) -> None:
        super().__init__(driver, options)
        self.kernel = _answer_atari
        self.console = Console()

    def advance(self, program: Program, steps: int, seed: int = SAME_GAME) -> int:
        if seed != SAME_GAME:
            self._begin(seed)
        game, ale, kernel = self.game, self.console.ale, self.kernel
        screen = game.reader.frame.screen
        # Numba takes in the arrays that hold the records some forty times faster than the records themselves.
        programs, games, sights = program.base, game.base, self.memory.base["sight"]
        stick, played, most = self.stick, 0, min(steps, self.frames_left)
        while played < most and stick != STOP:
            played += 1
            self.score += ale.act(ACTIONS[stick])
            ale.getScreen(screen)
            stick = kernel(programs, games, sights)
            if ale.game_over():
                stick = STOP
            elif stick == LEARN_MAZE:
                learn_maze(game.reader, game.observation)
                stick = game.stick
        self.stick, self.frames_left = stick, self.frames_left - played
        return played

    def _begin(self, seed: int) -> None:
        self.game = game = blank(GAME)
        game.decide, game.seed, (game.max_frames, game.max_idle_frames) = self.decide, seed, self.budgets
        self.console.new_game()
        self.score, self.stick, self.frames_left = 0, NO_DIRECTION, EPISODE_FRAMES - INTRO_FRAMES

    def outcome(self) -> Outcome:
        game, ale = self.game, self.console.ale
        levels = max(0, int(self.sight.level) - 1)
        counters = {"frames": int(game.frames), "levels": levels, "stopped": int(not ale.game_over())}
        return Outcome(float(self.score), counters)


@njit
def _begin(game: Record, sight: Record) -> None:
    seed_chance(game.chance, game.seed)
    forget(sight)
    game.wanted = game.stick = NO_DIRECTION
    game.begun = True


@njit
def push_stick(game: Record) -> None:
    if draw_below(game.chance, STICKY_ODDS) != 0:
        game.stick = game.wanted


@CachedKernel
def _answer_atari(programs: np.ndarray, games: np.ndarray, sights: np.ndarray) -> int:
    program, game, sight = programs[0], games[0], sights[0]
    if not game.begun:
        _begin(game, sight)
    observation = game.observation
    pills_before = observation.pills_left
    state = read_screen(game.reader, observation)
    if state == PLAYING:
        game.wanted = call_for_int(game.decide, (program, observation, sight))
        game.frames += 1
        game.frames_since_pill = 0 if observation.pills_left < pills_before else game.frames_since_pill + 1
    push_stick(game)
    if game.frames >= game.max_frames or game.frames_since_pill >= game.max_idle_frames:
        return STOP
    return LEARN_MAZE if state == NEW_MAZE else game.stick


MACHINE = AtariMachine
