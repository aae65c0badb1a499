"""farm-deploy: its flags."""

import argparse
from collections.abc import Sequence
from pathlib import Path

from farm.commands.arguments import Parser
from farm.commands.shell import exit_status, interrupt_on_termination
from farm.server.logins import OVERRIDE_FLAG
from gp.authoring.shipped import ASSETS
from protocol.limits import MEMORY_SHARE

NAME = "farm-deploy"
LOCAL_DISK = "/var/tmp"
ACTIONS = {
    "status": "show each host's state",
    "logs": "show the end of each server's log",
    "stop": "stop the servers; runs will not start them again",
    "remove": "stop the servers, and remove what deploy put on the hosts",
}


def build_parser() -> Parser:
    parser = Parser(
        prog=NAME,
        description="Install this version on each host over SSH, start a server there, and check that it answers.",
        epilog=f"example:\n  {NAME} hosts.txt --accept-new-host-keys",
    )
    parser.add_argument("hosts", type=Path, help="one [user@]host[:port] a line")
    parser.add_argument(
        "--deadline", type=float, default=300, metavar="SECONDS", help="for each host (default: 300)"
    )
    actions = parser.add_argument_group("in place of deploying").add_mutually_exclusive_group()
    for name, summary in ACTIONS.items():
        actions.add_argument(f"--{name}", dest="action", action="store_const", const=name, help=summary)

    add = parser.add_argument_group("the servers").add_argument
    add(
        "--problem",
        metavar="FILE.py",
        action="append",
        default=[],
        help="install this problem too; may be repeated",
    )
    add("--data", metavar="FILE", type=Path, help="the data file of your own problem")
    for name, asset in ASSETS.items():
        add(f"--{name}", metavar="PATH", type=Path, help=f"copy to the hosts {asset.doc}")
    add("--workers", metavar="N", type=int, help="default: one for each usable core")
    add(
        "--memory-share",
        metavar="SHARE",
        type=float,
        default=MEMORY_SHARE,
        help="of a host's memory, for all its workers together (default: %(default)s)",
    )
    add(
        "--bind",
        metavar="ADDRESS",
        default="",
        help="default: all interfaces; 127.0.0.1 allows only SSH tunnels",
    )
    add(OVERRIDE_FLAG, action="store_true", help="work even on hosts whose logins cannot be read")

    group = parser.add_argument_group(
        "reaching the hosts (remembered for each)", argument_default=argparse.SUPPRESS
    )
    add = group.add_argument
    add(
        "--local-disk",
        nargs="?",
        const=LOCAL_DISK,
        metavar="DIR",
        help=f"install under {LOCAL_DISK} or DIR, not in the home",
    )
    add("--python", metavar="PATH", help="the hosts' Python, if it is not on their PATH")
    add(
        "--ssh-config",
        metavar="FILE",
        type=lambda name: str(Path(name).absolute()),
        help="in place of ~/.ssh/config",
    )
    add("--system-ssh", action=argparse.BooleanOptionalAction, help="go straight to the system's ssh")
    parser.add_argument(
        "--accept-new-host-keys",
        action="store_true",
        help="record unknown host keys; changed ones are still refused",
    )
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    def command() -> int:
        interrupt_on_termination()
        flags = build_parser().parse_args(argv)
        from farm.commands.deploy_action import deploy_command

        return deploy_command(flags)

    return exit_status(NAME, command)


if __name__ == "__main__":
    raise SystemExit(main())
