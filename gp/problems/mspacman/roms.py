"""The user's ROM set, for the arcade machine."""

from pathlib import Path
from typing import TYPE_CHECKING

from gp.errors import UserError

if TYPE_CHECKING:
    from emulator.arcade.roms import RomSet


def rom_set(path: Path | None) -> RomSet:
    from emulator.arcade.roms import RomError, load_rom_set

    if path is None:
        raise UserError(
            "the arcade machine needs your own ROM set; give --rom here, and to farm-deploy for the hosts"
        )
    try:
        return load_rom_set(path)
    except RomError as error:
        raise UserError(str(error)) from None
