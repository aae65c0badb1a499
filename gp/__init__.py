"""Genetic programming: trees, languages, operators, selection and the loop."""

from gp import arithmetic
from gp.analysis.comparison import compare
from gp.api import Evolved, Program, evolve, load, score
from gp.authoring.columns import read_columns
from gp.authoring.definition import define
from gp.authoring.extension import extend
from gp.authoring.loading import data_file
from gp.authoring.terminals import constants
from gp.errors import Failure, UserError
from gp.problem import Outcome
from gp.trees.primitives import AND, OR, World, branch, do_form, if_form, primitive, pure, typed, variadic

__all__ = [
    "AND",
    "OR",
    "Evolved",
    "Failure",
    "Outcome",
    "Program",
    "UserError",
    "World",
    "arithmetic",
    "branch",
    "compare",
    "constants",
    "data_file",
    "define",
    "do_form",
    "evolve",
    "extend",
    "if_form",
    "load",
    "primitive",
    "pure",
    "read_columns",
    "score",
    "typed",
    "variadic",
]
