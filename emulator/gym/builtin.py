"""The environment on the builtin machine."""

import numpy as np
from numba import njit

from emulator.gym.environment import MsPacmanEnv
from emulator.gym.settings import CHOICES
from emulator.mspacman.builtin import GAME, new_game, observe, step
from emulator.mspacman.joystick import push
from emulator.mspacman.screen.display import PALETTE
from emulator.mspacman.screen.drawing import blank_picture, draw
from emulator.mspacman.screen.reader import FRAMES_PER_LOOK, READER, read_screen, reset_reader
from emulator.records import blank


class BuiltinEnv(MsPacmanEnv):
    palette = PALETTE

    def _begin(self, seed: int) -> None:
        settings = self.settings
        self.games, self._counter = blank(GAME).base, CHOICES["fitness"].index(settings.fitness)
        new_game(self.games[0], seed, settings.start_level, settings.lives, settings.last_level)
        self._reads_pictures = settings.view == "screen" and self.sees_objects
        if self._reads_pictures:
            self.readers, self.picture = blank(READER).base, blank_picture()
            reset_reader(self.readers[0])

    def _run(self, stick: int, frames: int) -> tuple[int, int, int, bool]:
        if self._reads_pictures:
            _run_and_read(
                self.games, self.joysticks, self.readers, self.picture, self.observations, stick, frames
            )
            return _counters(self.games, self._counter, self.settings.start_level)
        return _run(
            self.games,
            self.joysticks,
            self.observations,
            stick,
            frames,
            self._counter,
            self.settings.start_level,
        )

    def _draw(self, picture: np.ndarray) -> None:
        draw(self.games[0], picture)


@njit
def _counters(games: np.ndarray, counter: int, start_level: int) -> tuple[int, int, int, bool]:
    game, counts = games[0], games[0].counts
    fitnesses = game.score, game.level - start_level, counts.pills, counts.ghosts, counts.fruit, game.frames
    return fitnesses[counter], game.score, game.level, game.over


@njit
def _run(
    games: np.ndarray,
    joysticks: np.ndarray,
    observations: np.ndarray,
    stick: int,
    frames: int,
    counter: int,
    start_level: int,
) -> tuple[int, int, int, bool]:
    for _ in range(frames):
        step(games[0], push(joysticks[0], stick))
    observe(games[0], observations[0])
    return _counters(games, counter, start_level)


@njit
def _run_and_read(
    games: np.ndarray,
    joysticks: np.ndarray,
    readers: np.ndarray,
    picture: np.ndarray,
    observations: np.ndarray,
    stick: int,
    frames: int,
) -> None:
    game = games[0]
    for frame in range(frames + 1):
        if frame:
            step(game, push(joysticks[0], stick))
        if game.clock % FRAMES_PER_LOOK == 0 and (frame or not frames):
            draw(game, picture)
            read_screen(readers[0], picture, observations[0])
