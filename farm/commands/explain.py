"""farm-coordinator explain"""

from typing import Any

from farm.commands.reference import primitive_rows
from farm.experiment.programs import problem_for
from farm.storage.programs import open_program, program_text
from farm.terminal import print_table, prints_aside
from gp.trees.simplify import simplify


def main(flags: dict[str, Any]) -> None:
    """The output is itself a saved program, with the primitives in comments."""
    program = open_program(flags["program"])
    with prints_aside():
        ref = problem_for([program], flags)
        language = ref.load().language
        tree = program.tree(language)
        simple = simplify(tree, language)
    print(program_text(simple, ref.spec, f"simplified from {len(tree):,} nodes to {len(simple):,}"))
    used = dict.fromkeys(language.primitive_of(node) for node in simple if node.value is None)
    rows = [(f"; {usage}", meaning) for usage, _, meaning in primitive_rows(used, language)]
    print_table(("; primitive", "meaning"), rows)
