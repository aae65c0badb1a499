"""The coordinator's own settings, beside those of evolution and of the problem."""

from dataclasses import dataclass, fields, make_dataclass

from gp.authoring.shipped import ASSETS, DEFAULT_PROBLEM, SHIPPED
from gp.evolution.settings import TRIAL_SECONDS, Settings
from gp.support.options import Options, option
from protocol.limits import LEAST_MEMORY_SHARE, MAX_WORKERS, MEMORY_SHARE


@dataclass(frozen=True)
class RunOptions(Options):
    problem: str = option(DEFAULT_PROBLEM, "a shipped problem, or the path of a Python file", path=".py")
    data: str = option("", "a file for your own problem to read with gp.data_file()", path="")
    seed_programs: tuple[str, ...] = option((), "saved programs to put in the first generation", path="")
    time_limit: float = option(0.0, "seconds by which to stop, on a whole generation; 0 for none", 0)
    out: str = option("", "the run directory; by default a new one under runs/", path="")
    report: bool = option(True, "end by writing report.html")


@dataclass(frozen=True)
class FarmOptions(Options):
    """Where games are played. None of these can change a result."""

    hosts: str = option("", "the hosts file; by default hosts.txt, if it exists", path="")
    workers: int = option(0, "workers of the embedded server; 0 for one a core", 0, MAX_WORKERS)
    memory_share: float = option(
        MEMORY_SHARE,
        "of this machine's memory, for the embedded server's workers together",
        LEAST_MEMORY_SHARE,
        1,
    )
    dask: str = option(
        "", "the address of a Dask scheduler, to play there in place of the farm", word="ADDRESS"
    )
    trial_seconds: float = option(
        TRIAL_SECONDS, "seconds after which a trial's first try counts as hung", 0.01, 10**7
    )


@dataclass(frozen=True)
class WatchOptions(Options):
    game: int = option(1, "which of the games that `score` plays for the seed (default: 1)", 1, 100_000)
    start: float = option(
        0.0, "seconds of the game to skip; a negative number counts from its end", -(10**7), 10**7
    )
    speed: int = option(1, "times the game's own speed", 1, 64)
    overlay: bool = option(True, "show what the program thinks (default: yes)")
    save: str = option("", "write a GIF, in place of a window", word="FILE.gif")
    seconds: float = option(20.0, "seconds of the game to save, at most (default: 20)", 0, 3600)


AssetOptions: type[Options] = make_dataclass(
    "AssetOptions",
    [(name, str, option("", asset.doc, path="")) for name, asset in ASSETS.items()],
    bases=(Options,),
    frozen=True,
)
HEADER_KEYS = (
    "problem",
    *dict.fromkeys(
        each.name
        for plugin in SHIPPED.values()
        for each in fields(plugin.options)
        if "header" in each.metadata
    ),
)
PROBLEM_OPTIONS = tuple(plugin.options for plugin in SHIPPED.values())
ALL_OPTIONS: tuple[type[Options], ...] = (RunOptions, AssetOptions, FarmOptions, *PROBLEM_OPTIONS, Settings)
