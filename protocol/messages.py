"""Everything that a coordinator and a server say to each other."""

from dataclasses import dataclass

type Options = dict[str, str | int | float | bool]


@dataclass(frozen=True)
class Hello:
    """Opens a conversation. The server answers with a `Status`."""

    machine: str  # where the coordinator runs, which its address cannot tell through a tunnel


@dataclass(frozen=True)
class Offer:
    """Names a problem, for later chunks to refer to as `job`. The server sends an `Answer`."""

    job: int
    problem: str
    options: Options
    fingerprint: str


@dataclass(frozen=True)
class Chunk:
    """Trials to play. The server answers with `Done` or `Failed`."""

    ticket: int
    job: int
    trial_seconds: float  # a trial that takes longer has hung
    warmup_seconds: float  # added while a worker loads the problem and plays its first trial
    trials: bytes  # see `protocol.payload`


@dataclass(frozen=True)
class Cancel:
    """The chunk's results are no longer wanted."""

    ticket: int


@dataclass(frozen=True)
class Inquiry:
    """Asks for a `Report`, and starts no worker."""


@dataclass(frozen=True)
class Report:
    fingerprint: str  # of the library alone
    runs: int  # coordinators that it has agreed to work for
    rate: float  # trials a second, of late


@dataclass(frozen=True)
class Status:
    """Sent on every change, and as a pulse. A refusal voids every chunk that the server holds."""

    workers: int
    refusal: str  # empty if the server takes work


@dataclass(frozen=True)
class Starved:
    """Other programs have begun to leave the workers next to no time."""

    share: float  # of a core, that each gets


@dataclass(frozen=True)
class Answer:
    job: int
    objection: str  # empty if the server has this problem in this version


@dataclass(frozen=True)
class Done:
    ticket: int
    seconds: float
    results: bytes  # of the chunk's first trials: all of them, if they fit in a message


@dataclass(frozen=True)
class Failed:
    ticket: int
    position: int  # in the chunk, of the trial that raised, crashed or hung
    traceback: str  # its last line is the cause
    hung: bool = False


@dataclass(frozen=True)
class Error:
    """The server could make nothing of a message."""

    reason: str


type Request = Hello | Offer | Chunk | Cancel | Inquiry
type Reply = Status | Starved | Answer | Done | Failed | Report | Error
type Message = Request | Reply
