"""The words of a language: annotated functions, lazy control forms and random constants."""

import inspect
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from random import Random
from typing import Annotated, Any, NamedTuple, TypeAlias, get_origin, get_type_hints

from gp.errors import UserError
from gp.trees.tree import Constant, Node

CONSTANT_NAME = "constant"
TREES = "trees"

World: TypeAlias = Annotated[Any, "world"]
"""Annotates a first parameter that receives what the program is run on, and is no child in the tree."""


class Kind(NamedTuple):
    """A type in a language. `Annotated[int, "Name"]` or a NewType is a kind of its own, held as its base."""

    name: str
    base: Any

    @classmethod
    def of(cls, annotation: Any) -> "Kind":
        if annotation in (None, type(None)):
            return cls("action", None)
        if get_origin(annotation) is Annotated:
            return cls(str(annotation.__metadata__[0]), annotation.__origin__)
        return cls(
            getattr(annotation, "__name__", str(annotation)), getattr(annotation, "__supertype__", annotation)
        )


class Form(Enum):
    CALL = auto()  # (f a b): run the children, then the function
    FOLD = auto()  # (f a b c) is (f (f a b) c)
    IF = auto()  # (if test then else)
    AND = auto()
    OR = auto()
    DO = auto()  # (do a b c): run all, and give the last
    BRANCH = auto()  # (f a b then else): the function tests all but the last two
    CONSTANT = auto()
    TREES = auto()  # (trees (name tree) (name tree)): the root of several named trees
    NAMED = auto()
    FUNCTIONS = auto()  # (functions body body main): the root of automatically defined functions
    INVOKE = auto()  # (adf0 a b)
    ARGUMENT = auto()  # (arg0)


@dataclass(frozen=True)
class Range:
    """Where the constants of one kind come from. A written program may use any from `least` to `most`."""

    base: type
    draw: Callable[[Random], Constant]
    nudge: Callable[[Any, Random], Constant]
    least: float = -math.inf
    most: float = math.inf


@dataclass(frozen=True, eq=False)
class Primitive:
    name: str
    returns: Kind
    parameters: tuple[Kind, ...]  # a variadic form repeats the last
    form: Form
    doc: str
    function: Callable[..., Any] | None = None
    reads_world: bool = False
    range: Range | None = None
    variadic: bool = False
    weight: int = 1  # how often random trees use it, against the others that fit
    is_pure: bool = False  # known to have no effect, and to give the same for the same arguments
    number: int = 0  # which function or argument it stands for
    _nodes: dict[int, Node] = field(default_factory=dict, init=False, repr=False)

    def node(self, arity: int = 0, value: Constant | None = None) -> Node:
        return Node(self.name, arity, self.returns.name, value)

    def shared_node(self, arity: int) -> Node:
        """Trees that share their nodes take a tenth of the memory."""
        return self._nodes.get(arity) or self._nodes.setdefault(arity, self.node(arity))


def primitive(function: Callable[..., Any], name: str | None = None) -> Primitive:
    """Describe an annotated function. Its name in programs has hyphens for underscores."""
    if not inspect.isfunction(function):
        raise UserError(
            f"{function!r} has no annotations: wrap it in a def, or use typed(function, name, ...)"
        )
    place = f"{function.__code__.co_filename}, line {function.__code__.co_firstlineno}: {function.__name__}"
    try:
        hints = get_type_hints(function, include_extras=True)
    except NameError as error:
        raise UserError(f"{place} has a faulty annotation: {error}") from None
    names = list(inspect.signature(function).parameters)
    if missing := [each for each in [*names, "return"] if each not in hints]:
        raise UserError(f"{place} needs a type annotation for {missing[0]!r}")
    reads_world = bool(names) and hints[names[0]] == World
    return Primitive(
        name=name or function.__name__.strip("_").replace("_", "-"),
        returns=Kind.of(hints["return"]),
        parameters=tuple(Kind.of(hints[each]) for each in names[reads_world:]),
        form=Form.CALL,
        doc=(inspect.getdoc(function) or "").partition("\n")[0],
        function=function,
        reads_world=reads_world,
    )


def typed(function: Callable[..., Any], name: str, parameters: Sequence[Any], returns: Any) -> Primitive:
    """Describe a function that has no annotations of its own, such as `operator.add` or a NumPy ufunc."""
    doc = (inspect.getdoc(function) or "").partition("\n")[0]
    return Primitive(name, Kind.of(returns), tuple(map(Kind.of, parameters)), Form.CALL, doc, function)


def pure(function: Callable[..., Any] | Primitive, name: str | None = None) -> Primitive:
    """Promise that only its arguments decide a primitive's value, which lets `explain` work it out."""
    return replace(function if isinstance(function, Primitive) else primitive(function, name), is_pure=True)


def variadic(function: Callable[..., Any], name: str | None = None) -> Primitive:
    """Let a function of two like arguments take two or more, from the left."""
    return replace(primitive(function, name), form=Form.FOLD, variadic=True)


def branch(predicate: Callable[..., Any], annotation: Any = None, name: str | None = None) -> Primitive:
    """Give a test two more arguments, of which only one runs: the first if the test is true."""
    test, kind = primitive(predicate, name), Kind.of(annotation)
    return replace(test, returns=kind, parameters=(*test.parameters, kind, kind), form=Form.BRANCH)


def if_form(annotation: Any) -> Primitive:
    kind = Kind.of(annotation)
    doc = "The second argument if the first is true, else the third. Only one of them runs."
    return Primitive("if", kind, (Kind.of(bool), kind, kind), Form.IF, doc)


def do_form(annotation: Any = None) -> Primitive:
    kind = Kind.of(annotation)
    return Primitive(
        "do", kind, (kind,), Form.DO, "Run each argument in turn, and give the last.", variadic=True
    )


_BOOL = Kind.of(bool)
AND = Primitive(
    "and",
    _BOOL,
    (_BOOL, _BOOL),
    Form.AND,
    "Whether all are true. Stops at the first false one.",
    variadic=True,
)
OR = Primitive(
    "or", _BOOL, (_BOOL, _BOOL), Form.OR, "Whether any is true. Stops at the first true one.", variadic=True
)


def constants(annotation: Any, source: Range, doc: str = "A number.") -> Primitive:
    return Primitive(CONSTANT_NAME, Kind.of(annotation), (), Form.CONSTANT, doc, range=source)
