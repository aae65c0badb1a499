import traceback

import numpy as np
import pytest

import gp
from emulator.records import blank, layout
from gp import sexp
from gp.evolution.evaluate import play_trial
from gp.interpreters.compiled.records import as_plain
from gp.problem import Trial
from tests.gp.languages import random_trees
from tests.places import ROOT

EXTENSION = """
import random
import gp
from gp.problems.mspacman.astar.words import Point, Weight, adjust_point, get_blinky


def twice(weight):
    return 2 * weight


def shun(memory: gp.World, point: Point, weight: Weight) -> None:
    adjust_point(memory, point, twice(weight))


def shun_slowly(memory: gp.World, point: Point, weight: Weight) -> None:
    memory.weights[point] += {True: sum([weight] * 2), False: None}[point >= 0] or 0


def any_weight() -> Weight:
    return random.random()


def faulty(memory: gp.World) -> Weight:
    return memory.weights[memory.sight.here + 1000]


problem = gp.extend("mspacman", [shun, shun_slowly, any_weight, faulty], language="astar", population=7)
"""


@pytest.fixture(scope="module")
def extended(tmp_path_factory):
    path = tmp_path_factory.mktemp("extension") / "more.py"
    path.write_text(EXTENSION)
    return gp.load(path, lag=0)


def scores(problem, text):
    tree = sexp.read(text, problem.language)
    return [play_trial(problem, Trial((tree,), seed))[0].score for seed in range(3)]


def test_added_primitives_are_compiled_where_they_can_be_and_play_alike(extended):
    assert [note.split()[0] for note in extended.notes] == ["shun-slowly", "any-weight"]
    assert extended.defaults["population"] == 7
    shipped = scores(extended, "(adjust-point get-blinky 100)")
    assert (
        scores(extended, "(shun get-blinky 50)") == scores(extended, "(shun-slowly get-blinky 50)") == shipped
    )
    assert shipped != scores(extended, "(shun get-blinky 0)")


def test_an_added_primitive_that_draws_at_random_repeats(extended):
    text = "(adjust-circle get-blinky 100 any-weight)"
    assert scores(extended, text) == scores(extended, text)


def test_a_fault_in_a_compiled_primitive_is_shown_at_its_own_line(extended):
    with pytest.raises(IndexError) as caught:
        scores(extended, "(shun get-blinky faulty)")
    assert "memory.sight.here + 1000" in "".join(traceback.format_exception(caught.value))


def test_a_whole_trial_is_compiled_and_agrees_with_plain_python(tmp_path):
    source = (ROOT / "examples/ant.py").read_text()
    (tmp_path / "slow.py").write_text(
        source.replace("self.food = ", "self.name = 'Ann'\n        self.food = ")
    )
    compiled, plain = gp.load(ROOT / "examples/ant.py"), gp.load(tmp_path / "slow.py")
    assert not compiled.notes and "plain Python" in plain.notes[0]
    trials = [Trial((tree,), 0, mark=True) for tree in random_trees(100, compiled.language, functions=1)]
    assert list(map(compiled.play, trials)) == list(map(plain.play, trials))


def test_python_reads_a_record_as_a_kernel_does():
    record = blank(layout(actors=(layout(x=np.int16), 2), pills=(np.uint8, 2)))
    plain = as_plain(record)
    plain.actors[1].x, plain.pills[0] = 300, 200
    assert [each.x * each.x for each in plain.actors] == [0, 90_000] and plain.pills[0] + plain.pills[
        0
    ] == 400
    assert record["actors"][1]["x"] == 300
