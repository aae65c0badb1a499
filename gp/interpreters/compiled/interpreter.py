"""One compiled interpreter a language. Only its switch over primitives is generated."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
from numba import njit

from gp.interpreters.compiled.cache import named, specialised
from gp.interpreters.compiled.linking import call_for_float, call_python
from gp.interpreters.compiled.program import Op, Program
from gp.trees.kinds import Kind
from gp.trees.language import Language
from gp.trees.primitives import Form, Primitive

Interpreter = Callable[[Program, Any], float]

CASTS = {float: "{}", int: "int({})", bool: "{} != 0.0", None: "None"}


apply: Any = None  # in each copy of `_interpret`, its language's switch


@njit(forceinline=True)
def run(program: Program, world: Any) -> float:
    """Return the value of a program that a `CompiledLanguage` has loaded."""
    return call_for_float(program.interpreter, (program, world))


def interpreter_of(language: Language, name: str = "", kernels: Mapping[Primitive, Any] = {}) -> Interpreter:
    """Return a function to compile, which runs a loaded program on a world and gives its value as a float.

    `kernels` has primitives that are compiled already, or None for those that cannot be.
    """
    name = name or language.name
    return specialised(_interpret, name, apply=_compile_switch(language, name, kernels))


def _interpret(program: Program, world: Any) -> float:
    # The top of the stack stays in a register; `height` counts the values under it.
    counter, caller, height, top = 0, 0, 0, 0.0
    while True:
        instruction = program.code[np.uint32(counter)]
        program.ran[instruction.node] = 1
        op = instruction.op
        counter += 1
        if op >= Op.FIRST_PRIMITIVE:
            top, height = apply(op, top, height, program, world)
        elif op == Op.PUSH:
            top, height = instruction.operand, _push(program, height, top)
        elif op == Op.END:
            return top
        elif op == Op.JUMP or op == (Op.JUMP_IF_OR_POP if top else Op.JUMP_UNLESS_OR_POP):
            counter = instruction.target
        elif op < Op.INVOKE:
            if op == Op.POP_JUMP_UNLESS and not top:
                counter = instruction.target
            top, height = _under(program, height, 1), height - 1
        elif op == Op.INVOKE:
            top, height = _take_arguments(program, top, height, int(instruction.operand))
            counter, caller = instruction.target, counter
        elif op == Op.ARGUMENT:
            top, height = program.arguments[instruction.target], _push(program, height, top)
        elif op == Op.RETURN:
            counter = caller
        else:
            height = _push(program, height, top) - instruction.target
            top = call_python(program.python, int(instruction.operand), height, world)


@njit
def _push(program: Program, height: int, value: float) -> int:
    program.stack[np.uint32(height)] = value
    return height + 1


@njit
def _under(program: Program, height: int, places: int) -> float:
    return program.stack[np.uint32(height - places)]


@njit
def _take_arguments(program: Program, top: float, height: int, count: int) -> tuple[float, int]:
    for number in range(count - 1, -1, -1):
        program.arguments[number] = top
        top, height = _under(program, height, 1), height - 1
    return top, height


def signature_of(primitive: Primitive) -> tuple[tuple[Kind, ...], Kind]:
    """Return the kinds that a primitive's function takes and gives, which for a branch are its test's."""
    if primitive.form is Form.BRANCH:
        return primitive.parameters[:-2], Kind.of(bool)
    return primitive.parameters, primitive.returns


def _compile_switch(
    language: Language, name: str, kernels: Mapping[Primitive, Any]
) -> Callable[..., tuple[float, int]]:
    namespace: dict[str, Any] = {"np": np, "push": _push, "under": _under, "__name__": __name__}
    lines = ["def apply(op, top, height, program, world):"]
    for primitive, number in language.numbers.items():
        is_ours = primitive.function is not None and primitive not in kernels
        kernel = njit(primitive.function, error_model="numpy") if is_ours else kernels.get(primitive)
        if kernel is not None:
            namespace[f"primitive_{number}"] = kernel
            lines.append(f"    if op == {Op.FIRST_PRIMITIVE + number}:")
            lines += [f"        {line}" for line in _case(primitive, f"primitive_{number}")]
    lines.append("    return top, height")
    exec("\n".join(lines), namespace)  # holds numbers and our own names alone
    return njit(
        named(namespace["apply"], name), forceinline=True, no_cpython_wrapper=True, no_cfunc_wrapper=True
    )


def _case(primitive: Primitive, function: str) -> list[str]:
    """Return the lines that replace a primitive's arguments on the stack with its value."""
    parameters, returns = signature_of(primitive)
    count = len(parameters)
    places = [f"under(program, height, {count - 1 - position})" for position in range(count - 1)] + ["top"]
    arguments = [CASTS[kind.base].format(at) for kind, at in zip(parameters, places, strict=False)]
    call = f"{function}({', '.join(['world'] * primitive.reads_world + arguments)})"
    height = f"height - {count - 1}" if count else "push(program, height, top)"
    if returns.base is None:
        return [call, f"return 0.0, {height}"]
    return [f"return np.float64({call}), {height}"]
