"""What the environments of both machines share: spaces, rewards and pictures."""

from abc import ABC, abstractmethod
from typing import Any, ClassVar

import gymnasium
import numpy as np
from gymnasium import spaces

from emulator.gym import objects
from emulator.gym.settings import GameSettings
from emulator.mspacman.joystick import JOYSTICK, reset_joystick
from emulator.mspacman.maze import DOWN, LEFT, NO_DIRECTION, RIGHT, UP
from emulator.mspacman.observation import OBSERVATION
from emulator.mspacman.screen.display import HEIGHT, WIDTH
from emulator.records import blank

STICKS = {0: NO_DIRECTION, 1: RIGHT, 2: DOWN, 3: LEFT, 4: UP}  # by action
OBS_TYPES = ("objects", "rgb")
FRAMES_A_SECOND = 60
MOST_FRAMESKIP = 3600
SEED_LIMIT = 2**63


class MsPacmanEnv(gymnasium.Env, ABC):
    metadata = {"render_modes": ["rgb_array"], "render_fps": FRAMES_A_SECOND // 4}  # noqa: RUF012
    palette: np.ndarray
    # The values that it takes, of settings that it cannot honour in full.
    honoured: ClassVar[dict[str, tuple[Any, ...]]] = {}

    def __init__(
        self, obs_type: str = "objects", frameskip: int = 4, render_mode: str | None = None, **settings: Any
    ) -> None:
        if obs_type not in OBS_TYPES:
            raise ValueError(f"obs_type must be 'objects' or 'rgb', not {obs_type!r}")
        if not isinstance(frameskip, int | np.integer) or not 1 <= frameskip <= MOST_FRAMESKIP:
            raise ValueError(
                f"frameskip must be a whole number from 1 to {MOST_FRAMESKIP:,}, not {frameskip!r}"
            )
        if render_mode not in (None, "rgb_array"):
            raise ValueError(f"render_mode must be 'rgb_array' or None, not {render_mode!r}")
        self.sees_objects, self.frameskip, self.render_mode = (
            obs_type == "objects",
            int(frameskip),
            render_mode,
        )
        self.metadata = {**self.metadata, "render_fps": FRAMES_A_SECOND / frameskip}
        self.action_space = spaces.Discrete(len(STICKS))
        pixels = spaces.Box(0, 255, (HEIGHT, WIDTH, 3), np.uint8)
        self.observation_space = objects.space() if self.sees_objects else pixels
        # Numba takes in the array that holds a record far faster than the record itself.
        self.observations = blank(OBSERVATION).base
        self.usual = self.settings = GameSettings().changed(settings, self.honoured)
        self._fitness = 0

    @abstractmethod
    def _begin(self, seed: int) -> None: ...

    @abstractmethod
    def _run(self, stick: int, frames: int) -> tuple[int, int, int, bool]:
        """Play, and bring the observation up to date. Return the fitness, score and level, and whether it is over."""

    @abstractmethod
    def _draw(self, picture: np.ndarray) -> None: ...

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Any, dict[str, Any]]:
        given = {name: value for name, value in (options or {}).items() if name != "game_seed"}
        settings = self.usual.changed(given, self.honoured)
        super().reset(seed=seed)
        game_seed = (options or {}).get("game_seed", self.np_random.integers(SEED_LIMIT))
        if not isinstance(game_seed, int | np.integer) or not 0 <= int(game_seed) < SEED_LIMIT:
            raise ValueError(f"game_seed must be a whole number from 0 to 2**63 - 1, not {game_seed!r}")
        self.settings, self.observations, self.joysticks = (
            settings,
            blank(OBSERVATION).base,
            blank(JOYSTICK).base,
        )
        reset_joystick(self.joysticks[0], ~int(game_seed), settings.lag, settings.sticky)
        self._begin(int(game_seed))
        _, _, level, _ = self._run(NO_DIRECTION, 0)
        self._fitness = 0  # so that the rewards add up to it, even if she ate as the game began
        return self._observe(), {"score": 0, "level": level}

    def step(self, action: Any) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        stick = STICKS.get(action.item() if isinstance(action, np.ndarray) else action)
        if stick is None:
            raise ValueError(f"an action is a whole number from 0 to {len(STICKS) - 1}, not {action!r}")
        fitness, score, level, is_over = self._run(stick, self.frameskip)
        reward, self._fitness = float(fitness - self._fitness), fitness
        return self._observe(), reward, is_over, False, {"score": score, "level": level}

    def render(self) -> Any:
        return self._pixels() if self.render_mode else None

    def _observe(self) -> Any:
        return objects.objects_in(self.observations) if self.sees_objects else self._pixels()

    def _pixels(self) -> np.ndarray:
        picture = np.empty((HEIGHT, WIDTH), np.uint8)
        self._draw(picture)
        return self.palette.take(picture, axis=0)
