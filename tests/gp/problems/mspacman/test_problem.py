import subprocess
import sys
from functools import cache
from statistics import fmean

import pytest

from gp import sexp
from gp.authoring.catalog import Catalog, ProblemSpec
from gp.problem import Trial
from gp.problems.mspacman.options import LANGUAGES
from tests.gp.languages import random_trees
from tests.places import ROOT

CAREFUL = "(- (* 10 survival) pill-distance)"


def load(**options):
    return Catalog().load(ProblemSpec("mspacman", {"language": "rating", **options}))


problem_in = cache(lambda language: load(language=language))


def play(problem, text, seed=1, mark=False):
    return problem.play(Trial((sexp.read(text, problem.language),), seed, mark))[0]


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_game_depends_on_its_program_and_seed_alone(language):
    problem = load(language=language, max_levels=2)
    trials = [Trial((tree,), seed) for seed, tree in enumerate(random_trees(100, problem.language))]
    forward = [problem.play(trial) for trial in trials]
    fresh = load(language=language, max_levels=2)
    assert [fresh.play(trial) for trial in reversed(trials)] == forward[::-1]
    assert len({outcome.score for (outcome,) in forward}) > 10


def test_the_thesis_sample_plays_as_typed():
    sample = (ROOT / "examples" / "astar-sample.sexp").read_text()
    assert fmean(play(problem_in("astar"), sample, seed).score for seed in range(20)) > 1000


def test_looking_ahead_pays():
    def mean(text):
        return fmean(play(problem_in("rating"), text, seed).score for seed in range(20))

    assert mean(CAREFUL) > 3 * mean("(- 0 pill-distance)")


def test_budgets_end_a_game_and_say_so():
    assert play(problem_in("rating"), CAREFUL).counters["stopped"] == 0
    counters = play(load(max_frames=500), CAREFUL).counters
    assert [counters[name] for name in ("frames", "levels", "stopped", "idle")] == [500, 0, 1, 0]
    dithering = play(load(max_idle_frames=50), "is-reversal")
    assert (dithering.counters["frames"], dithering.counters["stopped"], dithering.counters["idle"]) == (
        50,
        1,
        1,
    )


def test_marks_show_what_ran():
    assert play(problem_in("rating"), "(if (< 2 1) survival 3)", mark=True).marks == bytes([1, 1, 1, 1, 0, 1])


LOAD_AGAIN = """
from gp import sexp
from gp.problem import Trial
from gp.problems.mspacman.machines.builtin import BuiltinMachine
from gp.problems.mspacman.problem import make_problem
from gp.problems.mspacman.rating.language import AGENT
make_problem({"language": "rating"}).play(Trial((sexp.read("0", AGENT.language),), 0))
for kernel in (BuiltinMachine.kernels["state"], AGENT.decide, AGENT.compiled.interpreter):
    print(sum(kernel.entry.stats.cache_hits.values()), end=" ")
"""


def test_a_second_process_loads_the_kernels_from_the_cache():
    play(problem_in("rating"), CAREFUL)
    assert subprocess.check_output([sys.executable, "-c", LOAD_AGAIN], text=True) == "1 1 1 "
