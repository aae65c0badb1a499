"""The reader on real screenshots, each shown alone. SCREENS names a folder of them with a labels.json."""

import json
import os
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from emulator.mspacman.builtin.fruit import FRUIT_POINTS
from emulator.mspacman.maze import TILE
from emulator.mspacman.mazes import MAZES
from emulator.mspacman.observation import ABSENT, BLUE, EYES, FLASHING, NORMAL, OBSERVATION
from emulator.mspacman.screen.reader import READER, reset_reader
from emulator.records import blank
from tests.emulator.mspacman.screen.play import read_rgb
from tests.places import SHARED

pytestmark = pytest.mark.screens

FOLDER = Path(os.environ.get("SCREENS") or SHARED / "screens")
IS_ABSENT = "SCREENS" not in os.environ and not FOLDER.exists()
LABELS = {} if IS_ABSENT else json.loads((FOLDER / "labels.json").read_text())["images"]

GHOST_NAMES = ["blinky", "pinky", "inky", "sue"]
FRUIT_NAMES = ["cherry", "strawberry", "orange", "pretzel", "apple", "pear", "banana"]
HEADINGS = ["right", "down", "left", "up"]
LOOKS = {
    "normal": NORMAL,
    "blue": BLUE,
    "frightened": BLUE,
    "flashing": FLASHING,
    "white": FLASHING,
    "eyes": EYES,
}


def is_at(actor, label):
    column, row = label["tile"]
    return actor.look != ABSENT and max(abs(actor.x // TILE - column), abs(actor.y // TILE - row)) <= 1


@pytest.mark.skipif(IS_ABSENT, reason="there are no screenshots: name a folder of them in SCREENS")
@pytest.mark.parametrize("name", LABELS or ["none"])
def test_a_screenshot_is_read_as_labelled(name):
    label, reader, seen = LABELS[name], blank(READER), blank(OBSERVATION)
    reset_reader(reader)
    is_play = read_rgb(reader, np.array(Image.open(FOLDER / name).convert("RGB")), seen)

    assert is_play == bool(label["maze"] and label["ms_pacman"] and label["ghosts"])
    assert seen.maze.key == (MAZES[label["maze"] - 1].key if label["maze"] else 0)
    if not label["maze"]:
        return
    if her := label["ms_pacman"]:
        assert is_at(seen.mspacman, her)
        assert her.get("facing") in (None, HEADINGS[seen.mspacman.heading])
    for ghost, ghost_label in label["ghosts"].items():
        look = LOOKS[ghost_label["state"]]
        # One picture cannot tell which ghost a blue one is.
        candidates = [seen.ghosts[GHOST_NAMES.index(ghost)]] if look == NORMAL else seen.ghosts
        assert any(is_at(actor, ghost_label) and actor.look == look for actor in candidates), ghost
    assert sum(actor.look != ABSENT for actor in seen.ghosts) == len(label["ghosts"])
    if fruit := label["fruit"]:
        assert is_at(seen.fruit, fruit)
        assert seen.fruit_points == FRUIT_POINTS[FRUIT_NAMES.index(fruit["type"])]
    else:
        assert seen.fruit.look == ABSENT
