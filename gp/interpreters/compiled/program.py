"""A tree lowered to postfix instructions with jumps, in a record that kernels can read."""

import struct
from collections.abc import Collection
from enum import IntEnum
from functools import lru_cache
from typing import Any

import numpy as np
from numba import njit

from gp.interpreters.compiled.cache import CachedKernel
from gp.trees.language import Language
from gp.trees.primitives import Form, Primitive
from gp.trees.tree import FUNCTION_ARITY, MAX_FUNCTIONS, MAX_NODES, Node, Tree

type Program = Any  # a record of type PROGRAM


class Op(IntEnum):
    END = 0
    PUSH = 1  # the operand
    DROP = 2
    JUMP = 3
    POP_JUMP_UNLESS = 4
    JUMP_UNLESS_OR_POP = 5  # `and`
    JUMP_IF_OR_POP = 6  # `or`
    INVOKE = 7  # an automatically defined function, with as many arguments as the operand says
    ARGUMENT = 8
    RETURN = 9
    PYTHON = 10  # call the primitive that the operand numbers, uncompiled
    FIRST_PRIMITIVE = 11  # then one for each of the language's primitives, in order


class Shape(IntEnum):
    """Where a node's instructions stand among its children's."""

    AFTER = 0  # its own, after them all
    FOLD = 1  # its own, after each but the first
    IF = 2
    BRANCH = 3  # as IF, with its own test before the branches
    SEQUENCE = 4  # its own between them, aimed at the end
    FUNCTIONS = 5


SHAPES = {
    Form.CALL: Shape.AFTER,
    Form.FOLD: Shape.FOLD,
    Form.IF: Shape.IF,
    Form.BRANCH: Shape.BRANCH,
    Form.FUNCTIONS: Shape.FUNCTIONS,
}
BETWEEN_CHILDREN = {Form.DO: Op.DROP, Form.AND: Op.JUMP_UNLESS_OR_POP, Form.OR: Op.JUMP_IF_OR_POP}

REMEMBERED_NODES = 20_000
NO_JUMP = 0  # ends a chain of jumps, none of which is ever a program's first instruction

# A node as the compiled lowering reads it, and the same for `struct`.
WORD = np.dtype([("shape", "<u2"), ("arity", "<u2"), ("op", "<u2"), ("target", "<u2"), ("operand", "<f8")])
PACK_WORD = struct.Struct("<HHHHd").pack
INSTRUCTION = np.dtype(
    (np.record, [("op", np.uint16), ("node", np.uint16), ("target", np.uint32), ("operand", np.float64)])
)
PROGRAM = np.dtype(
    (
        np.record,
        [
            ("code", INSTRUCTION, 2 * MAX_NODES + 1),  # a node's own, and one to join it to the next
            ("stack", np.float64, MAX_NODES + 2),
            ("arguments", np.float64, FUNCTION_ARITY),
            ("bodies", np.int64, MAX_FUNCTIONS + 1),  # where each function begins, and then the main program
            ("interpreter", np.int64),  # the address of its language's
            ("python", np.uint64),  # the address of what Op.PYTHON calls
            ("ran", np.uint8, MAX_NODES),
        ],
    )
)


def empty_program() -> Program:
    return np.zeros(1, PROGRAM)[0]


class _Words(dict[Node, bytes]):
    """Each node's WORD. One look-up a node is all that Python does to load a tree."""

    def __init__(self, language: Language, uncompiled: tuple[Primitive, ...]) -> None:
        self.language, self.uncompiled = language, uncompiled

    def __missing__(self, node: Node) -> bytes:
        if len(self) > REMEMBERED_NODES:
            self.clear()
        shape, op, target, operand = self._describe(node, self.language.primitive_of(node))
        return self.setdefault(node, PACK_WORD(shape, node.arity, op, target, operand))

    def _describe(self, node: Node, primitive: Primitive) -> tuple[Shape, int, int, float]:
        form, number = primitive.form, self.language.numbers[primitive]
        if node.value is not None:
            return Shape.AFTER, Op.PUSH, 0, node.value
        if form in BETWEEN_CHILDREN:
            return Shape.SEQUENCE, BETWEEN_CHILDREN[form], 0, 0
        if form in (Form.INVOKE, Form.ARGUMENT):
            return Shape.AFTER, Op[form.name], primitive.number, node.arity
        if form not in SHAPES:
            raise TypeError(f"a compiled language cannot have {primitive.name}")
        if primitive in self.uncompiled:
            arguments = {Form.FOLD: 2, Form.BRANCH: node.arity - 2}.get(form, node.arity)
            return SHAPES[form], Op.PYTHON, arguments, number
        return SHAPES[form], Op.FIRST_PRIMITIVE + number, 0, 0


_words_of = lru_cache(maxsize=64)(_Words)


@njit
def _emit(program: Program, size: int, op: int, node: int, target: int, operand: float) -> int:
    instruction = program.code[size]
    instruction.op, instruction.node, instruction.target, instruction.operand = op, node, target, operand
    return size + 1


@njit
def _land(program: Program, jump: int, size: int) -> None:
    """Aim a chain of jumps at the next instruction. Until then each one's target is the jump before it."""
    while jump != NO_JUMP:
        instruction = program.code[jump]
        jump, instruction.target = int(instruction.target), size


@njit(forceinline=True)
def _join(program: Program, size: int, word: Any, node: int, done: int, jump: int) -> tuple[int, int]:
    """Emit what follows `done` of a node's children. Return the program's size, and the node's open jump."""
    shape, left, op = word["shape"], word["arity"] - done, np.int64(word["op"])
    is_choice = shape == Shape.IF or shape == Shape.BRANCH
    if (
        (shape == Shape.AFTER and not left)
        or (shape == Shape.FOLD and done > 1)
        or (shape == Shape.BRANCH and left == 2)
    ):
        target = program.bodies[word["target"]] if op == Op.INVOKE else np.int64(word["target"])
        size = _emit(program, size, op, node, target, word["operand"])
    if is_choice and left == 2:
        return _emit(program, size, Op.POP_JUMP_UNLESS.value, node, NO_JUMP, 0.0), size
    if is_choice and left == 1:
        _land(program, jump, size + 1)
        return _emit(program, size, Op.JUMP.value, node, NO_JUMP, 0.0), size
    if shape == Shape.SEQUENCE and done and left:
        return _emit(program, size, op, node, jump, 0.0), size
    if (
        shape == Shape.SEQUENCE and done == 1
    ):  # an only child needs no instruction, but its parent needs a mark
        return _emit(program, size, Op.JUMP.value, node, size + 1, 0.0), jump
    if shape == Shape.FUNCTIONS and left:  # the root: its first instruction jumps over the bodies
        size = _emit(program, size, Op.RETURN.value if done else Op.JUMP.value, node, 0, 0.0)
        program.bodies[done] = program.code[0].target = size
    if not left:
        _land(program, jump, size)
    return size, jump


def _lower(program: Program, words: np.ndarray) -> None:
    # The path down to the node in hand: each ancestor, how many of its children are done, and its open jump.
    path = np.empty((len(words), 3), np.int64)
    size = depth = 0
    for index in range(len(words)):
        program.ran[index] = 0
        node, done, jump = index, 0, NO_JUMP
        while True:
            size, jump = _join(program, size, words[node], node, done, jump)
            if done < words[node]["arity"] or not depth:
                break
            depth -= 1
            node, done, jump = path[depth, 0], path[depth, 1] + 1, path[depth, 2]
        path[depth, 0], path[depth, 1], path[depth, 2] = node, done, jump
        depth += 1
    _emit(program, size, Op.END.value, 0, 0, 0.0)


_LOWER = CachedKernel(_lower)


def load(program: Program, tree: Tree, language: Language, uncompiled: Collection[Primitive] = ()) -> None:
    """Make `program` run `tree`, with no node marked yet."""
    words = _words_of(language, tuple(uncompiled))
    _LOWER(program, np.frombuffer(b"".join(map(words.__getitem__, tree)), WORD))


def marks_of(program: Program, tree: Tree) -> bytes:
    """Return a byte for each node of the loaded tree: 1 if it has run."""
    return program["ran"][: len(tree)].tobytes()
