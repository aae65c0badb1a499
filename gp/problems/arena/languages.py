"""Holm and Nielsen's two languages, each with both of their grammars."""

from collections.abc import Sequence
from dataclasses import replace

from gp.problems.arena import words
from gp.trees import ranges
from gp.trees.grammar import Productions
from gp.trees.kinds import Kind
from gp.trees.language import Language
from gp.trees.primitives import CONSTANT_NAME, Primitive, branch, constants, do_form, primitive

PROG_2 = replace(
    do_form(int),
    name="prog-2",
    parameters=(Kind.of(int),) * 2,
    variadic=False,
    doc="Run both arguments, and give the second.",
)
CONDITIONALS = [branch(each, int) for each in words.CONDITIONALS]
SENSORS = list(map(primitive, words.SENSORS))


def _grammars(actions: Sequence[Primitive], moves: Sequence[Primitive]) -> dict[str, Productions]:
    conditionals = [f"({each.name} statement statement)" for each in CONDITIONALS]
    relative_moves = [f"({each.name} value value)" for each in moves]
    shared = {
        "action": [each.name for each in actions],
        "sensor": [each.name for each in SENSORS],
        "number": [CONSTANT_NAME],
        "value": ["sensor", "number"],
    }
    loose = {
        "function": [
            "(prog-2 statement statement)",
            "(if-less-than anything anything anything anything)",
            "(wait statement)",
            *conditionals,
            *relative_moves,
        ],
        "statement": ["function", "action"],
        "anything": ["statement", "value"],
    }
    # Under `wait` stands whatever could have stood in its place.
    extended = {
        "program": ["function", "(wait program)"],
        "function": [
            "(prog-2 step step)",
            "(if-less-than sensor value statement statement)",
            "(if-less-than number sensor statement statement)",
            *conditionals,
            *relative_moves,
        ],
        "statement": ["function", "action", "(wait statement)"],
        "step": ["(prog-2 step step)", "action", "(wait step)"],
    }
    return {"cfg": loose | shared, "e-cfg": extended | shared}


def _language(name: str, own_actions: Sequence[Primitive], moves: Sequence[Primitive] = ()) -> Language:
    actions = [*own_actions, *map(primitive, words.ACTIONS)]
    functions = [PROG_2, *CONDITIONALS, branch(words.if_less_than, int), primitive(words.wait), *moves]
    numbers = constants(int, ranges.integers(0, words.MOST))
    return Language(name, int, [*functions, *actions, *SENSORS, numbers], _grammars(actions, moves))


LANGUAGES = {
    "l1": _language(
        "l1",
        [
            primitive(words.face_enemy_and_tell, "face-enemy"),
            primitive(words.circle_strafe_left),
            primitive(words.circle_strafe_right),
        ],
        [primitive(words.strafe_relative)],
    ),
    "l2": _language("l2", [primitive(words.face_enemy)]),
}
