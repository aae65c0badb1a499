"""The arena's own settings. Light to import, since the command line lists them."""

from dataclasses import dataclass

from gp.support.options import Options, option

MAP_NAMES = ("small", "large")  # in the emulator's order
TEAMS = {"bots": ["bots"], "all-stars": ["all-stars"], "both": ["all-stars", "bots"]}  # folders of programs
USUAL_SECONDS, FRAG_LIMIT_SECONDS, MOST_SECONDS = 30, 3600, 86_400


@dataclass(frozen=True)
class ArenaOptions(Options):
    language: str = option("l2", "the language of programs", choices=("l2", "l1"), header=True)
    map: str = option("large", "where the bots fight", choices=MAP_NAMES, header=True)
    match_seconds: int = option(
        0, "game seconds in a match; 0 for 30, or for an hour under a frag limit", 0, MOST_SECONDS
    )
    team: str = option("bots", "the fixed opponents, which pick the champion", choices=tuple(TEAMS))
    frag_limit: int = option(0, "frags at which a bot has won the match; 0 for none", 0, 10**6)

    @property
    def seconds(self) -> int:
        return self.match_seconds or (FRAG_LIMIT_SECONDS if self.frag_limit else USUAL_SECONDS)
