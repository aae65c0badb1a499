"""Ms. Pac-Man as the catalog knows it. The game itself is imported only when it is needed."""

from collections.abc import Mapping
from typing import Any

from gp.errors import UserError
from gp.problem import Asset, Assets, ExtraPrimitives, Plugin, Problem
from gp.problems.mspacman.options import NO_ALE, MsPacmanOptions
from gp.problems.mspacman.published import published_beside
from gp.problems.mspacman.roms import rom_set


def make(settings: Mapping[str, Any], extra: ExtraPrimitives | None, assets: Assets) -> Problem:
    from gp.problems.mspacman.problem import make_problem

    return make_problem(settings, extra, assets.get("rom"))


def machine_identity(settings: Mapping[str, Any], assets: Assets) -> str:
    from importlib import metadata

    if settings.get("machine") == "atari":
        try:
            return metadata.version("ale-py")
        except metadata.PackageNotFoundError:
            raise UserError(NO_ALE) from None
    return rom_set(assets.get("rom")).checksum if settings.get("machine") == "arcade" else ""


ROM = Asset(
    "rom",
    "your ROM set, as a zip or a folder; it implies the arcade machine",
    read=lambda path: rom_set(path).files,
    implies={"machine": "arcade"},
)
PLUGIN = Plugin(
    MsPacmanOptions,
    make,
    is_default=True,
    assets=[ROM],
    optional_packages=["ale-py"],
    fitness_settings=["fitness", "life_cost", "second_cost"],
    identity=machine_identity,
    published=published_beside,
)
