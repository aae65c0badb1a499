"""Where a program loses lives and points on `builtin`, by level. Arguments: a program, and games for each level."""

import sys

from benchmarks.harness import report
from farm.experiment.programs import problem_for
from farm.storage.programs import open_program
from gp.analysis.scoring import score
from gp.evolution.evaluate import in_process

LEVELS = (*range(1, 23), 26, 30)  # later ones are like the last three


def main(name="champion-builtin", games=100):
    saved, games = open_program(name), int(games)
    for level in LEVELS:
        problem = problem_for([saved], {"start_level": level, "max_levels": 1, "lives": 1000}).load()
        result = score(saved.tree(problem.language), problem, 1, games, in_process(problem))
        each = {counter: total / games for counter, total in result.counters.items()}
        figures = "{deaths:.2f} lives lost, {ghosts:.1f} ghosts, {fruit:.2f} fruit, {idle:.0%} idle"
        report(f"Level {level}", f"{result.mean:,.0f} points, {figures.format(**each)}")


if __name__ == "__main__":
    main(*sys.argv[1:])
