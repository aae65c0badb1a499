"""What every command shares: how it ends."""

import signal
from collections.abc import Callable
from contextlib import suppress

from farm.terminal import notify
from gp.errors import Failure, UserError

FAILURE = 1
USER_MISTAKE = 2
INTERRUPTED = 130


def exit_status(name: str, command: Callable[[], int | None]) -> int:
    """Run a command. A user's mistake ends in its message and any notes on it, with no traceback."""
    try:
        return command() or 0
    except (UserError, OSError, Failure, KeyboardInterrupt) as error:
        is_interrupt = isinstance(error, KeyboardInterrupt)
        lines = [f"{name}: {'interrupted' if is_interrupt else error}", *getattr(error, "__notes__", ())]
        with suppress(OSError):  # the terminal may have gone, or the disk under a log be full
            notify("\n".join(lines))
        return INTERRUPTED if is_interrupt else FAILURE if isinstance(error, Failure) else USER_MISTAKE


def interrupt_on_termination() -> None:
    """Treat being told to stop like Ctrl-C. A hang-up that `nohup` has us ignore stays ignored."""
    for number in (signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(number) is signal.SIG_DFL:
            signal.signal(number, signal.default_int_handler)
