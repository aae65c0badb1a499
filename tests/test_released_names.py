"""Programs that follow the first release's docs keep working."""

import pkgutil

import pytest

NAMES = {
    "gp": "AND OR Evolved Outcome Program UserError World arithmetic branch constants data_file define do_form evolve "
    "extend if_form load primitive pure read_columns typed variadic",
    "gp.sexp": "read write",
    "gp.arithmetic": "ADD SUBTRACT MULTIPLY DIVIDE MIN MAX LESS",
    "gp.replay": "Replay",
    "gp.problem": "Problem Trial",
    "gp.problems.mspacman.rating.inputs": "fruit_distance survival",
    "gp.problems.arena.problem": "make_problem",
    "gp.problems.arena.words": "shoot",
    "farm": "evaluator load_population",
    "farm.network": "Farm TrialFailed Farm.tallies Farm.trials_done",
    "farm.animation": "gif_of",
    "emulator.arena": "MATCH Move new_match step",
    "emulator.arena.maps": "LARGE",
    "emulator.records": "blank",
    "emulator.mspacman.builtin": "GAME in_play new_game observe step",
    "emulator.mspacman.maze": "DOWN",
    "emulator.mspacman.observation": "OBSERVATION",
    "emulator.mspacman.screen.display": "PALETTE",
    "emulator.mspacman.screen.drawing": "blank_picture draw",
    "emulator.mspacman.screen.reader": "READER read_screen reset_reader set_palette read_rgb",
}


@pytest.mark.parametrize("module", NAMES)
def test_the_names_are_where_they_were(module):
    for name in NAMES[module].split():
        assert pkgutil.resolve_name(f"{module}:{name}") is not None
