"""farm-coordinator: its commands and their flags."""

import atexit
import gc
import importlib
from argparse import SUPPRESS
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from farm.commands.arguments import Parser, add_options
from farm.commands.shell import exit_status, interrupt_on_termination
from farm.options import AssetOptions, FarmOptions, RunOptions, WatchOptions
from gp.authoring.shipped import DEFAULT_PROBLEM, SHIPPED
from gp.evolution.settings import Settings
from gp.support.garbage import rare_collections

NAME = "farm-coordinator"
PROGRAM_HELP = "a .sexp file, a run directory, or the name of a shipped champion"


def build_parser() -> Parser:
    parser = Parser(
        prog=NAME,
        description="Evolve game players by genetic programming, on this machine or on a farm of them.",
        epilog=f"example:\n  {NAME} run --time-limit 60",
    )
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    run = _command(
        commands, "run", "evolve a program", "examples/johansen-2012.toml --seed 2 --out runs/thesis"
    )
    run.add_argument("experiment", nargs="?", type=Path, help="a TOML file of settings, which flags override")
    add_options(run, "the run", RunOptions)
    add_options(run, "files that you bring", AssetOptions)
    _add_playing_options(run)
    add_options(run, "evolution (each problem has its own defaults)", Settings)

    resume = _command(
        commands, "resume", "go on with a stopped run, or extend one", "runs/thesis --generations 200"
    )
    resume.add_argument("directory", metavar="DIR", type=Path)
    add_options(resume, "the length of the run, in all", Settings, only=["generations"])
    add_options(resume, "or", RunOptions, only=["time_limit"])
    add_options(resume, "if it has moved", AssetOptions)
    resume.add_argument("--ready-fd", type=int, help=SUPPRESS)  # for --detach
    add_options(resume, "the farm (by default, as the run had it)", FarmOptions)
    for command in (run, resume):
        command.add_argument("--detach", action="store_true", help="go on in the background, past a logout")

    status = _command(commands, "status", "show the hosts, or a run's progress", "--hosts hosts.txt")
    status.add_argument("directory", metavar="DIR", type=Path, nargs="?")
    add_options(status, "the farm", FarmOptions, only=["hosts"])

    score = _command(commands, "score", "play a program on test seeds", "champion-builtin --games 20")
    score.add_argument("program", metavar="PROGRAM", help=PROGRAM_HELP)
    score.add_argument(
        "--games",
        type=int,
        default=SUPPRESS,
        metavar="N",
        help="how many (default: 100, or just enough more to meet all opponents equally often)",
    )
    score.add_argument(
        "--against",
        nargs="+",
        default=(),
        metavar="PROGRAM",
        help="opponents in a game for two: programs, or folders or shipped teams of them (default: the problem's own)",
    )
    score.add_argument(
        "--draft",
        nargs="+",
        type=int,
        default=(),
        metavar="N",
        help="from each run after --against, take the winners of these generations",
    )
    score.add_argument("--json", action="store_true", help="print one JSON object")
    _add_problem_files(score)
    add_options(score, "the games", Settings, only=["seed", "failures"])
    _add_playing_options(score)

    watch = _command(
        commands, "watch", "show a game in a window, or save it", "champion-builtin --save game.gif"
    )
    watch.add_argument("program", metavar="PROGRAM", help=f"{PROGRAM_HELP}; or human, to play it yourself")
    watch.add_argument(
        "--against",
        nargs="+",
        default=(),
        metavar="PROGRAM",
        help="opponents in a game for two, as for score",
    )
    add_options(watch, "the game", Settings, only=["seed"])
    add_options(watch, "the showing", WatchOptions)
    _add_problem_files(watch)
    _add_problem_options(watch)

    report = _command(
        commands, "report", "write a page on a run, or compare several", "runs/one runs/two --export paper"
    )
    report.add_argument("directories", metavar="DIR", type=Path, nargs="+", help="a run, or a folder of runs")
    report.add_argument(
        "--out",
        metavar="FILE",
        type=Path,
        help="by default report.html: in DIR, or here if there are several",
    )
    report.add_argument(
        "--export",
        metavar="DIR",
        type=Path,
        help="write figures (PDF, SVG, CSV) and tables (CSV, LaTeX) there",
    )

    explain = _command(
        commands, "explain", "print a program simplified, with its primitives", "champion-builtin"
    )
    explain.add_argument("program", metavar="PROGRAM", help=PROGRAM_HELP)
    _add_problem_files(explain)

    listing = _command(
        commands, "list", "show problems, languages, machines and champions", f"--problem {DEFAULT_PROBLEM}"
    )
    add_options(listing, "only this problem", RunOptions, only=["problem", "data"])
    return parser


def _command(commands: Any, name: str, summary: str, example: str) -> Parser:
    description = f"{summary[0].upper()}{summary[1:]}."
    usage = f"{NAME} {name} [arguments]"
    epilog = f"example:\n  {NAME} {name} {example}"
    return commands.add_parser(name, help=summary, description=description, usage=usage, epilog=epilog)


def _add_problem_files(parser: Parser) -> None:
    add_options(parser, "the problem", RunOptions, only=["problem", "data"])
    add_options(parser, "files that you bring", AssetOptions)


def _add_playing_options(parser: Parser) -> None:
    add_options(parser, "the farm", FarmOptions)
    _add_problem_options(parser)


def _add_problem_options(parser: Parser) -> None:
    for name, shipped in SHIPPED.items():
        add_options(parser, name, shipped.options)


@rare_collections()
def main(argv: Sequence[str] | None = None) -> int:
    atexit.register(gc.freeze)  # which spares the last collection

    def command() -> int | None:
        interrupt_on_termination()
        flags = vars(build_parser().parse_args(argv))
        return importlib.import_module(f"farm.commands.{flags.pop('command')}").main(flags)

    return exit_status(NAME, command)


if __name__ == "__main__":
    raise SystemExit(main())
