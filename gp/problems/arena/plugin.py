"""The arena as the catalog knows it. The game itself is imported only when it is needed."""

from collections.abc import Mapping
from typing import Any

from gp.problem import Assets, ExtraPrimitives, Plugin, Problem
from gp.problems.arena.options import ArenaOptions


def make(settings: Mapping[str, Any], extra: ExtraPrimitives | None, assets: Assets) -> Problem:
    from gp.problems.arena.problem import make_problem

    return make_problem(settings, extra)


PLUGIN = Plugin(ArenaOptions, make)
