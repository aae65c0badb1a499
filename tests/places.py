"""Where the tests find things."""

from pathlib import Path

ROOT = Path(__file__).parents[1]
SHARED = ROOT.parent / "shared"  # public test files, which are no part of the project
