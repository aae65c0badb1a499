"""How much of its machine a server takes."""

from typing import NamedTuple

from farm.server.printed import Printed


class Manners(NamedTuple):
    workers: int
    memory_share: float
    is_guest: bool  # on someone else's machine, where workers run at the lowest priority
    printed: Printed | None  # none to let trials print without limit
