"""The words of a language: annotated functions, lazy control forms and random constants."""

import inspect
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import partial
from typing import Annotated, Any

from gp.errors import UserError
from gp.support.text import printable
from gp.trees.kinds import Kind
from gp.trees.ranges import Range
from gp.trees.tree import Constant, Node

CONSTANT_NAME = "constant"
TREES = "trees"
WITHOUT_ANNOTATIONS = "wrap it in a def, or use gp.typed(function, name, [types], type)"

type World = Annotated[Any, "world"]
"""Annotates a first parameter that receives what the program is run on, and is no child in the tree."""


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
    convert: Callable[[Any, Any], Any] | None = (
        None  # a constant's number and the world, to its declared type
    )
    variadic: bool = False
    weight: int = 1  # how often random trees use it, against the others that fit
    is_pure: bool = False  # known to have no effect, and to give the same for the same arguments
    number: int = 0  # which function or argument it stands for
    _nodes: dict[int, Node] = field(default_factory=dict, init=False, repr=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "name", printable(self.name))

    def node(self, arity: int = 0, value: Constant | None = None) -> Node:
        return Node(self.name, arity, self.returns.name, value)

    def shared_node(self, arity: int) -> Node:
        """Trees that share their nodes take a tenth of the memory."""
        return self._nodes.get(arity) or self._nodes.setdefault(arity, self.node(arity))


def primitive(
    function: Callable[..., Any] | Primitive, name: str | None = None, *, world: Any = None
) -> Primitive:
    """Describe anything annotated that can be called. Its name in programs has hyphens for underscores.

    A method of the class `world` gets the world as `self`.
    """
    if isinstance(function, Primitive):
        return replace(function, name=name) if name else function
    source = _source_of(function)
    title, code = getattr(source, "__name__", type(source).__name__), getattr(source, "__code__", None)
    place = f"{code.co_filename}, line {code.co_firstlineno}: {title}" if code else title
    try:
        signature = inspect.signature(function, eval_str=True)
    except NameError as error:
        raise UserError(f"{place} has a faulty annotation: {error}") from None
    except TypeError, ValueError:
        cure = (
            WITHOUT_ANNOTATIONS
            if callable(function)
            else "for a fixed value, write a function that returns it"
        )
        raise UserError(f"{function!r} has no annotations: {cure}") from None
    hints = {each.name: each.annotation for each in _children(signature, place)}
    if hints and inspect.getattr_static(world, title, None) is function:
        hints[next(iter(hints))] = World
    returns = source if inspect.isclass(source) else signature.return_annotation
    if missing := [each for each, hint in [*hints.items(), ("return", returns)] if hint is signature.empty]:
        raise UserError(
            f"{place} needs a type annotation for {missing[0]!r}" + f"; {WITHOUT_ANNOTATIONS}" * (not code)
        )
    kinds = tuple(map(Kind.of, hints.values()))
    reads_world = kinds[:1] == (Kind.of(World),)
    return Primitive(
        name=name or title.strip("_").replace("_", "-"),
        returns=Kind.of(returns),
        parameters=kinds[reads_world:],
        form=Form.CALL,
        doc=(inspect.getdoc(source) or "").partition("\n")[0],
        function=function,
        reads_world=reads_world,
    )


def _source_of(function: Any) -> Any:
    """Return what the user wrote, from under any cache, compiler or `partial`."""
    function = inspect.unwrap(function)
    return _source_of(function.func) if isinstance(function, partial) else function


def _children(signature: inspect.Signature, place: str) -> list[inspect.Parameter]:
    """Return the parameters that a tree fills. A default stands where it is for a keyword, or has no annotation."""
    children, are_positions_left = [], True
    for each in signature.parameters.values():
        is_optional = each.default is not each.empty or each.kind in (each.VAR_POSITIONAL, each.VAR_KEYWORD)
        if each.kind in (each.KEYWORD_ONLY, each.VAR_KEYWORD):
            if not is_optional:
                raise UserError(f"{place} needs a default for {each.name!r}, which is a keyword alone")
        elif is_optional and each.annotation is each.empty:
            are_positions_left = False
        elif are_positions_left:
            children.append(each)
    return children


def typed(function: Callable[..., Any], name: str, parameters: Sequence[Any], returns: Any) -> Primitive:
    """Describe a function that has no annotations of its own, such as `operator.add` or a NumPy ufunc."""
    doc = (inspect.getdoc(function) or "").partition("\n")[0]
    return Primitive(name, Kind.of(returns), tuple(map(Kind.of, parameters)), Form.CALL, doc, function)


def pure(function: Callable[..., Any] | Primitive, name: str | None = None) -> Primitive:
    """Promise that only its arguments decide a primitive's value, which lets `explain` work it out."""
    return replace(primitive(function, name), is_pure=True)


def variadic(function: Callable[..., Any] | Primitive, name: str | None = None) -> Primitive:
    """Let a function of two like arguments take two or more, from the left."""
    pair = primitive(function, name)
    if pair.reads_world or len(pair.parameters) != 2 or not pair.returns.fits(pair.parameters[0]):
        raise UserError(
            f"{pair.name} cannot be variadic: it must take two arguments, and give the first one's type"
        )
    return replace(pair, form=Form.FOLD, variadic=True)


def branch(
    predicate: Callable[..., Any] | Primitive, annotation: Any = None, name: str | None = None
) -> Primitive:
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
