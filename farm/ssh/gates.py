"""No machine sees a second failed login: a recent sshd answers a few by shutting the user out.

So the first login to a machine, or through it, goes alone, and a refusal is remembered.
"""

import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager

from farm.ssh.deadline import Deadline
from farm.ssh.errors import LoginRefused

REFUSED_SECONDS = 900.0
LOGINS_AT_ONCE = 8  # sshd starts dropping them at ten


class _Gate:
    def __init__(self) -> None:
        self.turns = threading.Semaphore(1)
        self.is_open = False
        self.refusal, self.refused_until = "", 0.0

    def open(self) -> None:
        if not self.is_open:
            self.is_open = True
            self.turns.release(LOGINS_AT_ONCE - 1)


_gates: dict[tuple[str, ...], _Gate] = {}


@contextmanager
def turn_to_log_in(route: Sequence[str], deadline: Deadline) -> Iterator[None]:
    """`route` names the jump hosts, and then the host."""
    gates = [_gates.setdefault(tuple(route[: hop + 1]), _Gate()) for hop in range(len(route))]
    with ExitStack() as turns:
        with deadline.paused("waiting for its turn to log in"):
            for gate in gates:
                turns.enter_context(gate.turns)
        deadline.step = "connecting"
        for gate in gates:
            if time.monotonic() < gate.refused_until:
                raise LoginRefused(gate.refusal)
        suspects: list[_Gate] = []
        try:
            yield
        except LoginRefused as error:
            jumps = gates[:-1] if error.on_the_way else []
            suspects = [gate for gate in jumps if not gate.is_open] or jumps[-1:] or gates[-1:]
            for gate in suspects:
                gate.refusal, gate.refused_until = str(error), time.monotonic() + REFUSED_SECONDS
            raise
        finally:
            for gate in gates:
                if gate not in suspects:
                    gate.open()
