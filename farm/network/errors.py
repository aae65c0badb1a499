"""What can go wrong with a host, and with a trial."""

from collections.abc import Iterable
from enum import StrEnum

from farm.network.scheduling.trust import MAX_TRIES
from gp.errors import Failure
from gp.support.text import printable_lines


class Trouble(StrEnum):
    UNREACHABLE = "unreachable"
    ON_DEMAND = "on demand"
    LOST = "lost"
    BUSY = "busy"
    WRONG_KEY = "wrong key"
    OTHER_VERSION = "other version"
    GARBLED = "garbled message"
    TRIAL_FAILED = "trial failed"
    SET_ASIDE = "set aside"
    STARVED = "starved"
    UNLIKE = "unlike result"
    UNREPEATABLE = "unrepeatable trial"


class HostDown(Exception):
    """A connection could not be made, or has ended."""

    def __init__(self, trouble: Trouble, detail: str) -> None:
        super().__init__(f"{trouble}: {detail}")
        self.trouble = trouble
        self.detail = detail


class Outvoted(Failure):
    """Results that have been returned came from hosts that play unlike the majority."""

    def __init__(self, hosts: Iterable[str]) -> None:
        self.hosts = ", ".join(sorted(hosts))
        super().__init__(
            f"most hosts play unlike {self.hosts}, whose results so far do not count; start again"
        )


class TrialFailed(Failure):
    """A trial raised, crashed its worker or hung on every try."""

    def __init__(self, program: str, seed: int, host: str, traceback: str) -> None:
        self.program = program  # one line for each of the trial's programs
        self.seed = seed
        self.host = host
        self.traceback = printable_lines(traceback.rstrip())
        super().__init__(
            f"a trial failed {MAX_TRIES} times, last on {host}. If evolved programs may raise or hang, "
            f"rank those last with --failures last. It had seed {seed} and the program\n"
            f"{program}\n{self.traceback}"
        )
