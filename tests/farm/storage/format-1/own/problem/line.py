"""Fit a line to the points of a data file."""

import gp
from gp.arithmetic import ADD, MULTIPLY

points = gp.read_columns(gp.data_file())


def errors(program):
    return [abs(program(x) - y) for x, y in zip(points["x"], points["y"], strict=True)]


problem = gp.define([ADD, MULTIPLY, gp.constants(float, -2, 2)], errors, inputs={"x": float}, minimise=True)
