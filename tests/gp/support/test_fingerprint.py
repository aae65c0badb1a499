import shutil
import subprocess
import sys

import pytest

from gp.support.fingerprint import library_fingerprint
from tests.places import ROOT

SCRIPT = "from gp.support.fingerprint import library_fingerprint; print(library_fingerprint())"


@pytest.mark.parametrize(
    ("edited", "decides_scores"),
    [
        ("emulator/mspacman/builtin/ghosts.py", True),
        ("gp/interpreters/compiled/interpreter.py", True),
        ("gp/arithmetic.py", True),
        ("gp/problems/arena/bots/bot-stock.sexp", True),
        ("gp/problems/arena/all-stars/all-star-dr-25.sexp", True),
        ("gp/problems/arena/champions/champion-arena.sexp", False),
    ],
)
def test_the_fingerprint_follows_what_decides_scores(edited, decides_scores, tmp_path):
    for package in ("gp", "emulator"):
        shutil.copytree(ROOT / package, tmp_path / package)
    (tmp_path / edited).write_text((tmp_path / edited).read_text() + "\n")
    found = subprocess.check_output([sys.executable, "-c", SCRIPT], cwd=tmp_path, text=True).strip()
    assert (found != library_fingerprint()) == decides_scores
