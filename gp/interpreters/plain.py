"""The plain Python evaluator: a tree as nested closures. The compiled interpreter must agree with it."""

from collections.abc import Callable, Sequence
from functools import partial, reduce
from itertools import repeat
from typing import Any

from gp.trees.language import Language
from gp.trees.primitives import Form, Primitive
from gp.trees.tree import Node, Tree, subtree_end

Run = Callable[[Any], Any]  # takes the world
Part = tuple[Run, int]  # and the index of its node


class PlainProgram:
    def __init__(self, tree: Tree, language: Language, inputs: Sequence[str] = ()) -> None:
        self.tree, self._language, self._inputs = tree, language, inputs
        self._gates: list[int] = []  # the nodes that their parent may skip
        self._built: Run | None = None
        self._may_read = tree[0].name in language.eager

    def __reduce__(self) -> tuple[Any, ...]:
        return PlainProgram, (self.tree, self._language, self._inputs)

    @property
    def run(self) -> Run:
        return self._built or self._build()

    @property
    def named(self) -> dict[str, Run]:
        """The trees of an individual that has several."""
        self._built or self._build()
        return self._named

    def on_inputs(self, /, *inputs: Any, **named: Any) -> Any:
        """A program over whole columns is called once, and building it would cost more than that call."""
        if named or len(inputs) != len(self._inputs):
            inputs = in_order(self._inputs, inputs, named)
        if self._may_read:
            self._may_read = False
            return _read_through(iter(self.tree).__next__, self._language, inputs)
        return (self._built or self._build())(inputs)

    def _build(self) -> Run:
        self._named: dict[str, Run] = {}
        self._ran = bytearray(len(self.tree))  # noted at gates alone
        self._bodies: list[Part] = []
        self._arguments: list[Any] = []
        parts: list[Part] = []
        primitive_of, index = self._language.primitive_of, len(self.tree)
        converters = self._language.converters
        for node in reversed(self.tree):
            index -= 1
            if node.value is not None:
                run = (
                    partial(converters[node.kind], node.value)
                    if node.kind in converters
                    else _constant(node.value)
                )
            elif (primitive := primitive_of(node)).form is not Form.CALL:
                run = self._control(primitive, [parts.pop() for _ in range(node.arity)])
            elif node.arity == 2 and not primitive.reads_world:
                run = _binary(primitive.function, parts.pop()[0], parts.pop()[0])
            else:
                run = _call(primitive, [parts.pop()[0] for _ in range(node.arity)] if node.arity else [])
            parts.append((run, index))
        self._built = parts[0][0]
        return self._built

    def marks(self) -> bytes:
        """Return a byte for each node: 1 if it has run."""
        marks = bytearray(b"\1" * len(self.tree))
        for gate in reversed(self._gates):
            if marks[gate] and not self._ran[gate]:
                end = subtree_end(self.tree, gate)
                marks[gate:end] = bytes(end - gate)
        return bytes(marks)

    def _control(self, primitive: Primitive, parts: list[Part]) -> Run:
        runs = [run for run, _ in parts]
        match primitive.form:
            case Form.FOLD:
                return _fold(primitive, runs)
            case Form.DO:
                return _sequence(runs)
            case Form.IF:
                return self._choice(runs[0], *parts[1:])
            case Form.BRANCH:
                return self._choice(_call(primitive, runs[:-2]), *parts[-2:])
            case Form.AND | Form.OR:
                tests, holds = list(map(self._gated, parts)), all if primitive.form is Form.AND else any
                return lambda world: holds(test(world) for test in tests)
            case Form.NAMED:
                return self._named.setdefault(primitive.name, self._gated(parts[0]))
            case Form.TREES:
                return lambda world: tuple(run(world) for run in runs)
            case Form.FUNCTIONS:
                self._bodies += parts[:-1]
                self._gates += [index for _, index in parts[:-1]]
                return runs[-1]
            case Form.INVOKE:
                return self._invocation(primitive.number, runs)
            case _:
                arguments, number = self._arguments, primitive.number
                return lambda world: arguments[number]

    def _gated(self, part: Part) -> Run:
        (run, index), ran = part, self._ran
        self._gates.append(index)

        def note_and_run(world: Any) -> Any:
            ran[index] = 1
            return run(world)

        return note_and_run

    def _choice(self, test: Run, first: Part, second: Part) -> Run:
        (then, then_index), (otherwise, otherwise_index), ran = first, second, self._ran
        self._gates += then_index, otherwise_index

        def choose(world: Any) -> Any:
            if test(world):
                ran[then_index] = 1
                return then(world)
            ran[otherwise_index] = 1
            return otherwise(world)

        return choose

    def _invocation(self, number: int, runs: list[Run]) -> Run:
        arguments, bodies, ran = self._arguments, self._bodies, self._ran

        def invoke(world: Any) -> Any:
            arguments[:] = [run(world) for run in runs]  # one list serves all, since no body makes a call
            body, index = bodies[number]
            ran[index] = 1
            return body(world)

        return invoke


def in_order(names: Sequence[str], given: tuple[Any, ...], named: dict[str, Any]) -> tuple[Any, ...]:
    """Return a program's inputs from a call that named some, or raise as a function would."""
    if len(given) > len(names) or named.keys() != set(names[len(given) :]):
        listed = f"the input{'s' * (len(names) > 1)} {', '.join(names)}" if names else "no input"
        found = ", ".join([f"{len(given)} by position", *named])
        raise TypeError(f"the program takes {listed}, but was given {found}")
    return (*given, *(named[name] for name in names[len(given) :]))


def _read_through(next_node: Callable[[], Node], language: Language, inputs: tuple[Any, ...]) -> Any:
    """Return the value of the next subtree, which has no lazy form."""
    name, arity, kind, constant = next_node()
    if constant is not None:
        return language.converters[kind](constant, inputs) if kind in language.converters else constant
    function, is_input, is_fold = language.eager[name]
    if is_input:
        return function(inputs)
    if arity == 2:
        return function(
            _read_through(next_node, language, inputs), _read_through(next_node, language, inputs)
        )
    if arity == 1:
        return function(_read_through(next_node, language, inputs))
    arguments = map(_read_through, [next_node] * arity, repeat(language), repeat(inputs))
    return reduce(function, arguments) if is_fold else function(*arguments)


def _binary(function: Any, left: Run, right: Run) -> Run:
    return lambda world: function(left(world), right(world))


def _constant(value: Any) -> Run:
    return lambda world: value


def _call(primitive: Primitive, parts: list[Run]) -> Run:
    """The usual shapes get closures of their own, which run three times as fast as the general one."""
    function: Any = primitive.function
    if primitive.reads_world:
        return (lambda world: function(world, *[part(world) for part in parts])) if parts else function
    if len(parts) == 2:
        return _binary(function, *parts)
    if len(parts) == 1:
        (only,) = parts
        return lambda world: function(only(world))
    return lambda world: function(*[part(world) for part in parts])


def _fold(primitive: Primitive, parts: list[Run]) -> Run:
    function: Any = primitive.function
    if len(parts) == 2:
        return _call(primitive, parts)
    return lambda world: reduce(function, (part(world) for part in parts))


def _sequence(parts: list[Run]) -> Run:
    *earlier, last = parts

    def run_all(world: Any) -> Any:
        for part in earlier:
            part(world)
        return last(world)

    return run_all


def as_callable(tree: Tree, language: Language) -> Run:
    return PlainProgram(tree, language).run
