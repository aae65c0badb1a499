"""What can go wrong with a host, and with a trial."""

from enum import StrEnum

from farm.network.scheduling.trust import MAX_TRIES
from gp.errors import Failure
from gp.support.text import printable_lines


class Trouble(StrEnum):
    UNREACHABLE = "unreachable"
    LOST = "lost"
    BUSY = "busy"
    WRONG_KEY = "wrong key"
    OTHER_VERSION = "other version"
    GARBLED = "garbled message"
    TRIAL_FAILED = "trial failed"
    SET_ASIDE = "set aside"


class HostDown(Exception):
    """A connection could not be made, or has ended."""

    def __init__(self, trouble: Trouble, detail: str) -> None:
        super().__init__(f"{trouble}: {detail}")
        self.trouble = trouble
        self.detail = detail


class TrialFailed(Failure):
    """A trial raised, crashed its worker or hung on every try."""

    def __init__(self, program: str, seed: int, host: str, traceback: str) -> None:
        self.program = program  # one line for each of the trial's programs
        self.seed = seed
        self.host = host
        self.traceback = printable_lines(traceback.rstrip())
        super().__init__(
            f"a trial failed {MAX_TRIES} times, last on {host}, with seed {seed} and the program\n"
            f"{program}\n{self.traceback}"
        )
