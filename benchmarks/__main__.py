"""Run every benchmark, or those named, and write their tables into docs/benchmarks.md."""

import re
import subprocess
import sys
from pathlib import Path

PAGE = Path("docs/benchmarks.md")
SECTION = re.compile(
    r"^<!-- (?P<command>[\w ]+) -->\n(?:\|.*\n)*", re.MULTILINE
)  # a module, and any of its parts
HEADING = "| What | Measured |\n|---|---|\n"


def measure(command):
    module, *parts = command.split()
    output = subprocess.check_output([sys.executable, "-m", f"benchmarks.{module}", *parts], text=True)
    rows = "".join(line for line in output.splitlines(keepends=True) if line.startswith("|"))
    print(rows, end="", flush=True)
    PAGE.write_text(
        SECTION.sub(
            lambda old: f"<!-- {command} -->\n{HEADING}{rows}" if old["command"] == command else old[0],
            PAGE.read_text(),
        )
    )


if __name__ == "__main__":
    for command in SECTION.findall(PAGE.read_text()):
        if not sys.argv[1:] or set(sys.argv[1:]) & set(command.split()):
            measure(command)
