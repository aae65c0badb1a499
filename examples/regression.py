"""Symbolic regression: x^4 + x^3 + x^2 + x, or with `--data FILE.csv` the last column from the others."""

import numpy as np

import gp

Column = np.ndarray  # a primitive gets every row at once


def divide(a: Column, b: Column) -> Column:
    """Protected division: 1 wherever b is 0."""
    return np.where(b == 0, 1.0, np.divide(a, b))


if path := gp.data_file():
    # In a copy of this file you can choose: columns=["a", "b"], target="y", text="encode", missing="skip".
    table = gp.read_columns(path)
else:
    x = np.linspace(-1, 1, 34)
    table = {"x": x, "y": x**4 + x**3 + x**2 + x}
rows = np.random.default_rng(0).permutation(np.column_stack(list(table.values())))
if len(rows) < 3 or len(table) < 2:
    raise gp.UserError("the data needs two columns or more, and a row each for training, validation and test")

# A fifth of the rows picks the champion, and another fifth gives its test score.
held = max(1, round(len(rows) / 5))
parts = {"test": rows[:held], "validation": rows[held : 2 * held], "training": rows[2 * held :]}
columns = {stage: list(np.ascontiguousarray(part.T)) for stage, part in parts.items()}


def squared_errors(program, stage):
    *inputs, wanted = columns[stage]
    return (program(*inputs) - wanted) ** 2 / len(wanted)


problem = gp.define(
    [
        gp.typed(np.add, "+", [Column, Column], Column),
        gp.typed(np.subtract, "-", [Column, Column], Column),
        gp.typed(np.multiply, "*", [Column, Column], Column),
        gp.primitive(divide, "/"),
        gp.constants(Column, -1, 1),
    ],
    squared_errors,
    inputs=dict.fromkeys(list(table)[:-1], Column),
    returns=Column,
    minimise=True,
    target=1e-20,
    population=2000,
    generations=100,
    max_start_depth=3,
    max_nodes=30,
    selection="epsilon-lexicase",
    test_games=1,
)
