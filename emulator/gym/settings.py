"""The game's settings, as `make` and `reset` take them."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from numbers import Integral, Real
from typing import Any

LAST_LEVEL = 133
CHOICES = {"view": ("state", "screen"), "fitness": ("score", "levels", "pills", "ghosts", "fruit", "frames")}
LIMITS = {
    "lag": (0, 30),
    "sticky": (0, 1),
    "start_level": (1, LAST_LEVEL),
    "lives": (1, 1000),
    "max_levels": (0, 10**6),
}


@dataclass(frozen=True)
class GameSettings:
    lag: int = 0
    sticky: float = 0.0
    view: str = "state"
    start_level: int = 1
    lives: int = 3
    max_levels: int = 0
    fitness: str = "score"

    @property
    def last_level(self) -> int:
        return self.start_level + self.max_levels - 1 if self.max_levels else LAST_LEVEL

    def changed(self, given: Mapping[str, Any], only: Mapping[str, Collection[Any]]) -> GameSettings:
        """`only` has the values that this machine can honour, where those are not all."""
        values = {str(name).replace("-", "_"): value for name, value in given.items()}
        for name, value in values.items():
            _check(name, value)
            if name in only and value not in only[name]:
                raise ValueError(f"this machine cannot honour {name}={value!r}")
        return replace(self, **{name: type(getattr(self, name))(value) for name, value in values.items()})


def _check(name: str, value: Any) -> None:
    if name in CHOICES:
        if value not in CHOICES[name]:
            raise ValueError(f"{name} must be one of {', '.join(CHOICES[name])}, not {value!r}")
    elif name in LIMITS:
        (least, most), is_whole = LIMITS[name], name != "sticky"
        if not isinstance(value, Integral if is_whole else Real) or not least <= float(value) <= most:
            raise ValueError(
                f"{name} must be a {'whole ' * is_whole}number from {least} to {most:,}, not {value!r}"
            )
    else:
        raise ValueError(
            f"there is no option {name!r}; the game's settings are {', '.join([*LIMITS, *CHOICES])}"
        )
