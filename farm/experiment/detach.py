"""Hands a run to a coordinator that no terminal can take down with it."""

import json
import os
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from farm.server.printed import DETACHED
from farm.storage.directory import LOG, RunDirectory
from gp.errors import Failure, UserError


def detach(directory: RunDirectory, flags: list[str]) -> int:
    """Resume the run in the background. Return its process id once it is under way."""
    ours, theirs = os.pipe()
    command = [sys.executable, "-P", "-m", "farm.commands.coordinator", "resume", f"--ready-fd={theirs}"]
    with os.fdopen(ours, "rb") as pipe:
        with os.fdopen(theirs, "wb"), (directory.path / LOG).open("ab") as log:
            child = subprocess.Popen(
                [*command, *flags, "--", str(directory.path)],
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                env={**os.environ, DETACHED: "1"},
                pass_fds=[theirs],
                start_new_session=True,
            )
        answer = pipe.readline()
    if not answer:
        raise UserError(f"the run did not start; see {directory.path / LOG}")
    if refusal := json.loads(answer)["refusal"]:
        raise UserError(refusal)
    return child.pid


@contextmanager
def answering(descriptor: int | None) -> Iterator[Callable[[], None]]:
    """The background coordinator's side. Yield what to call once the run is under way; an error before is passed on."""

    def answer(refusal: str = "") -> None:
        nonlocal descriptor
        if descriptor is not None:
            with suppress(BrokenPipeError), os.fdopen(descriptor, "w") as pipe:
                print(json.dumps({"refusal": refusal}), file=pipe)
            descriptor = None

    try:
        yield answer
    except (UserError, Failure, OSError) as error:
        answer(str(error))
        raise
