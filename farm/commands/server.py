"""farm-server: plays trials for coordinators while nobody is logged in."""

import argparse
import logging
import os
import signal
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from farm.commands.shell import exit_status
from farm.server.capacity import usable_cores
from farm.server.logins import OVERRIDE_FLAG, LoginRule
from farm.server.manners import Manners
from farm.server.printed import Printed
from gp.authoring.catalog import Catalog
from gp.authoring.shipped import ASSETS, assets_in
from gp.errors import UserError
from protocol.limits import DEFAULT_PORT, LEAST_MEMORY_SHARE, MAX_WORKERS, MEMORY_SHARE

EVERY_INTERFACE = "*"
EXAMPLE = """example:
  farm-server --port 50000 --workers 4 --problem my_problem.py"""

log = logging.getLogger(__name__)


def main(argv: Sequence[str] | None = None) -> int:
    arguments = _parser().parse_args(argv)
    return exit_status("farm-server", lambda: _run(arguments))


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="farm-server",
        description="Play trials for farm-coordinator, at lowest priority, while nobody is logged in.",
        epilog=EXAMPLE,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    add = parser.add_argument
    add("--port", type=int, default=DEFAULT_PORT, help="default: %(default)s; 0 picks a free one")
    add("--bind", metavar="ADDRESS", default=EVERY_INTERFACE, help="default: all interfaces")
    add("--workers", metavar="N", type=int, help="default: one for each usable core")
    add(
        "--memory-share",
        metavar="SHARE",
        type=float,
        default=MEMORY_SHARE,
        help="of this machine's memory, for all workers together (default: %(default)s)",
    )
    add("--log", metavar="FILE", type=Path, help="write there, and keep it to about 1 MB")
    add("--problem", metavar="FILE.py", type=Path, action="append", default=[], help="serve this problem too")
    for name, asset in ASSETS.items():
        add(f"--{name}", metavar="PATH", type=Path, help=asset.doc)
    add("--data", metavar="FILE", type=Path, help="the data file of your own problem")
    add(OVERRIDE_FLAG, action="store_true", help="work for other machines even if logins cannot be read")
    add("--ready-fd", metavar="FD", type=int, help="write the port to this file descriptor once it listens")
    return parser


def _run(arguments: argparse.Namespace) -> None:
    # These would slow down --help.
    import asyncio

    from farm.server.service import serve

    workers = usable_cores() if arguments.workers is None else arguments.workers
    _require_range("--workers", workers, 1, MAX_WORKERS)
    _require_range("--memory-share", arguments.memory_share, LEAST_MEMORY_SHARE, 1)
    _require_range("--port", arguments.port, 0, 65535)
    catalog = Catalog(arguments.problem, arguments.data, assets_in(vars(arguments)))
    for name, path in catalog.assets.items():
        ASSETS[name].read(path)  # a faulty one is named now, and not in the middle of a run
    rule = LoginRule.for_this_account(arguments.ignore_unreadable_logins)
    if arguments.log:
        with arguments.log.open("ab") as file:
            os.dup2(file.fileno(), 1)
            os.dup2(file.fileno(), 2)
    manners = Manners(workers, arguments.memory_share, is_guest=True, printed=Printed(arguments.log))
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(message)s", datefmt="%Y-%m-%d %H:%M:%S")

    def announce(port: int) -> None:
        where = "all interfaces" if arguments.bind == EVERY_INTERFACE else arguments.bind
        log.info("listening on %s, port %d, with %d worker%s", where, port, workers, "s" * (workers != 1))
        if arguments.ready_fd is not None:
            with suppress(BrokenPipeError), os.fdopen(arguments.ready_fd, "w") as pipe:
                print(port, file=pipe)

    async def serve_until_terminated() -> None:
        serving = asyncio.create_task(serve(catalog, arguments.bind, arguments.port, manners, rule, announce))
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, serving.cancel)
        await serving

    with suppress(asyncio.CancelledError):
        asyncio.run(serve_until_terminated())


def _require_range(flag: str, value: float, least: float, most: float) -> None:
    if not least <= value <= most:
        raise UserError(f"{flag} must be from {least} to {most}, not {value}")


if __name__ == "__main__":
    raise SystemExit(main())
