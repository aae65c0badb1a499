"""farm-coordinator score"""

import json
import time
from collections.abc import Callable
from contextlib import nullcontext, suppress
from functools import partial
from typing import Any

from farm.experiment.connection import connect
from farm.experiment.programs import problem_for
from farm.experiment.settings import farm_options, group_of
from farm.experiment.teams import HeadToHead, open_team, play_team
from farm.network import Outvoted
from farm.storage.programs import SavedProgram, open_program
from farm.storage.record import read_record
from farm.terminal import figure, print_table, prints_aside
from gp.analysis.scoring import REPEAT_NOTE, Score, in_whole_turns, json_number, score
from gp.authoring.shipped import shipped_programs
from gp.errors import UserError
from gp.evolution.failures import account_of
from gp.evolution.settings import Settings
from gp.problem import Problem

USUAL_GAMES = 100


def main(flags: dict[str, Any]) -> None:
    with prints_aside() if flags["json"] else nullcontext():
        show = _play(flags)
    show()


def _play(flags: dict[str, Any]) -> Callable[[], None]:
    """Play the games, and return what prints the result."""
    settings = group_of(Settings, flags)
    program, team = open_program(flags["program"]), open_team(flags["against"], flags["draft"])
    ref = problem_for([program, *team], flags)
    with connect(ref, farm_options(flags)) as connection:
        problem = ref.load()
        if team and not problem.opponents:
            raise UserError(f"--against needs a game for two, and {ref.spec.name} is for one")
        tree = program.tree(problem.language)
        opponents = [each.tree(problem.language) for each in team] or problem.opponents
        games = settings.games if "games" in flags else in_whole_turns(USUAL_GAMES, len(opponents))
        recorded = {"failures": read_record(program.run).settings.failures} if program.run else {}
        forgive = {**problem.defaults, **recorded, **flags}.get("failures", "").lower() == "last"
        connection.warm_up(problem, tree, forgive)
        started = time.perf_counter()
        terms = (settings.seed, games, connection.evaluate, forgive)
        result, records = _until_agreed(
            lambda: (
                play_team(tree, problem, opponents, *terms)
                if opponents
                else (score(tree, problem, *terms), [])
            )
        )
        seconds = time.perf_counter() - started
    names = (
        list(map(_name_of, team))
        or list(problem.opponent_names)
        or [f"opponent {n + 1}" for n in range(len(opponents))]
    )
    against = list(zip(names, records, strict=False))
    if flags["json"]:
        where = {"problem": ref.spec.name, **ref.spec.options, "seed": settings.seed}
        return partial(
            print, json.dumps({**where, **result.as_json(), **_team_json(against), "seconds": seconds})
        )
    return partial(_print_result, result, problem, against)


def _until_agreed(play: Callable[[], tuple[Score, list[HeadToHead]]]) -> tuple[Score, list[HeadToHead]]:
    while True:
        with suppress(Outvoted):
            return play()


def _print_result(result: Score, problem: Problem, against: list[tuple[str, HeadToHead]]) -> None:
    print(describe(result, problem))
    if against:
        _print_team(against)


def _name_of(program: SavedProgram) -> str:
    return (
        program.path.stem if program.path in shipped_programs().values() else str(program.run or program.path)
    )


def _team_json(against: list[tuple[str, HeadToHead]]) -> dict[str, Any]:
    totals = {
        key: sum(getattr(record, key) for _, record in against)
        for key in ("wins", "draws", "losses", "points")
    }
    rows = [{"name": name, **record._asdict(), "mean": json_number(record.mean)} for name, record in against]
    return {**totals, "against": rows} if against else {}


def _print_team(against: list[tuple[str, HeadToHead]]) -> None:
    rows = [(name, *record[:3], figure(record.mean)) for name, record in against]
    print_table(("against", "won", "drawn", "lost", "mean"), rows)
    totals = "Won {wins:,}, drew {draws:,} and lost {losses:,}: {points:+.2f} points".format(
        **_team_json(against)
    )
    print(f"{totals}, on a scale from -{len(against)} to +{len(against)}.")


def describe(result: Score, problem: Problem) -> str:
    games = len(result.scores)
    text = f"{result.name.capitalize()} for {problem.title}: "
    text += f"mean {figure(result.mean)} over {games:,} game{'s' * (games > 1)}"
    if result.is_repeat:
        text = f"{REPEAT_NOTE}\n{text}"
    elif games > 1 and len(set(result.scores)) == 1:
        text += " (the same in each)"
    elif result.interval is not None:
        low, high = map(figure, result.interval)
        text += f" (95% interval {low} to {high}; from {figure(min(result.scores))} to {figure(max(result.scores))})"
    if stopped := result.counters.get("stopped"):
        text += f"\n{problem.budget} ended {stopped:,} of them."
    return "\n".join(filter(None, [text, account_of(result.counters, games)]))
