"""A language is a table of typed primitives. It tells readers and operators what each place in a tree allows."""

import math
import re
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import replace
from typing import Any

from gp.errors import UserError, unknown
from gp.trees.grammar import Productions, Rule, Slot, copied, from_productions, measure, reachable
from gp.trees.kinds import Kind
from gp.trees.primitives import TREES, Form, Primitive, primitive
from gp.trees.ranges import union
from gp.trees.tree import FUNCTION_ARITY, MAX_FUNCTIONS, Node

WORD = re.compile(r"(?![-+]?\.?\d|true$|false$)[^\s,();]+")  # a name that the reader gives back as a name


class Language:
    def __init__(
        self,
        name: str,
        root: Any,
        primitives: Iterable[Primitive | Callable[..., Any]],
        grammars: Mapping[str, Productions] = {},
        optional: Mapping[str, Collection[str]] = {},
    ) -> None:
        """`root` is the type of a program, or maps the names of several trees to their types.

        `optional` has sets of primitives that programs may always use, but that only a setting breeds with.
        """
        self.optional = optional
        self.name, self.root_annotation, self.productions = name, root, grammars
        self.primitives = _with_ranges_joined(map(primitive, primitives))
        self.converters = {each.returns.name: each.convert for each in self.primitives if each.convert}
        frame = _frame_of_named_trees(root) if isinstance(root, Mapping) else []
        self._types = self._typed_slots(frame[0].returns if frame else Kind.of(root), frame)
        main_kind = frame[1].parameters[0] if frame else Kind.of(root)
        self._functions = _FunctionForms(self._types[0].kind, main_kind)
        self.vocabulary = [*self.primitives, *frame, *self._functions.primitives]
        self.numbers = {each: number for number, each in enumerate(self.vocabulary)}
        self._by_name = self._index()
        # By name, where nothing is lazy and no name is used twice: such a tree can be run as it is read.
        calls = {each.name: each for each in self.primitives if each.form in (Form.CALL, Form.FOLD)}
        is_eager = not frame and len(calls) == sum(each.form is not Form.CONSTANT for each in self.primitives)
        self.eager: dict[str, Any] = {
            name: (each.function, each.reads_world, each.variadic) for name, each in calls.items() if is_eager
        }
        self._grammars = {"": self._types[0]}
        for title, productions in grammars.items():
            self._grammars[title] = from_productions(productions, self._types, self._types[0].kind)
        for each in self._grammars.values():
            self._require_finite(reachable(each))
        # Any program may be read with automatically defined functions, whatever the run that reads it breeds.
        with_functions = [self._functions.rule(self._types[0], count + 1) for count in range(MAX_FUNCTIONS)]
        self.root = Slot(self._types[0].name, self._types[0].kind, [*self._types[0].rules, *with_functions])

    def __reduce__(self) -> tuple[Any, ...]:
        return Language, (self.name, self.root_annotation, self.primitives, self.productions, self.optional)

    @property
    def has_subtypes(self) -> bool:
        """Whether a node's kind may differ from that of its place."""
        return any(rule.primitive.returns != slot.kind for slot in self._types for rule in slot.rules)

    def notes(self) -> list[str]:
        """Name the primitives that can stand nowhere in a program."""
        placed = {rule.primitive for slot in reachable(self._types[0]) for rule in slot.rules}
        return [
            f"{each.name} is never used, since no place in a program is open to this {each.returns.name}; "
            + (
                "another of its name has the type that is wanted"
                if any(other.name == each.name and each.returns.fits(other.returns) for other in placed)
                else "check its type, or add a primitive that takes it"
            )
            for each in self.primitives
            if each not in placed
        ]

    def primitive_of(self, node: Node) -> Primitive:
        return self._by_name[node.name, node.kind]

    def extended(self, more: Iterable[Primitive | Callable[..., Any]]) -> Language:
        return Language(
            self.name, self.root_annotation, [*self.primitives, *more], self.productions, self.optional
        )

    def breeding_root(
        self, grammar: str = "", drop: Collection[str] = (), functions: int = 0, add: Collection[str] = ()
    ) -> Slot:
        """Return the slot of a whole program, under a run's settings."""
        if grammar not in self._grammars:
            offered = ", ".join(self.productions) or "none"
            raise UserError(f"the {self.name} language has no grammar {grammar!r}; it has {offered}")
        names = [each.name for each in self.primitives]
        for name in drop:
            if name not in names:
                raise UserError(f"cannot drop an {unknown('primitive', name, names)}")
        for name in set(add) - set(self.optional):
            raise UserError(unknown(f"optional set of the {self.name} language", name, self.optional))
        drop = {
            *drop,
            *(name for title, names in self.optional.items() if title not in add for name in names),
        }
        slots = copied(self._grammars[grammar], lambda rule: rule.primitive.name not in drop)
        if measure(slots) and slots[0].height == math.inf:
            self._require_finite(slots)
        root = copied(slots[0], lambda rule: rule.height < math.inf)[0]
        if functions:
            root = Slot(root.name, root.kind, [self._functions.rule(root, functions)], fixed=True)
        self._require_finite(reachable(root))
        return root

    def _typed_slots(self, root: Kind, frame: list[Primitive]) -> list[Slot]:
        everything = [*frame, *self.primitives]
        kinds = [root, *(kind for each in everything for kind in (each.returns, *each.parameters))]
        slots = {kind.name: Slot(kind.name, kind) for kind in kinds}
        for kind in (kind for kind in kinds if kind != slots[kind.name].kind):
            raise UserError(f"two different types are named {kind.name}; rename one")
        for each in everything:
            slots[each.returns.name].rules.append(
                Rule(each, tuple(slots[kind.name] for kind in each.parameters))
            )
            slots[each.returns.name].fixed = each in frame
        exact = [rule for slot in slots.values() for rule in slot.rules]
        for slot in slots.values():
            names = {rule.primitive.name for rule in slot.rules}
            for rule in exact:
                # In one place a name means one thing, or a program's text would not say which.
                if rule.primitive.name not in names and rule.primitive.returns.fits(slot.kind):
                    slot.rules.append(rule)
                    names.add(rule.primitive.name)
        return list(slots.values())

    def _index(self) -> dict[tuple[str, str], Primitive]:
        index: dict[tuple[str, str], Primitive] = {}
        for each in self.vocabulary:
            if not WORD.fullmatch(each.name):
                raise UserError(f"{each.name!r} cannot be a primitive's name in a program; give it another")
            if index.setdefault((each.name, each.returns.name), each) is not each:
                raise UserError(f"two primitives named {each.name!r} return {each.returns.name}; rename one")
        return index

    def _require_finite(self, slots: list[Slot]) -> None:
        if culprit := measure(slots):
            raise UserError(
                f"the {self.name} language cannot finish a tree: "
                f"it needs a constant or a primitive without arguments that returns {culprit.name}"
            )


def _with_ranges_joined(primitives: Iterable[Primitive]) -> list[Primitive]:
    """A kind has one source of constants, however many ranges it was given."""
    joined: dict[Any, Primitive] = {}
    for each in primitives:
        first = joined.setdefault(each.returns if each.range else object(), each)
        if first is not each and first.range and each.range:
            both = union(first.range, each.range)
            joined[each.returns] = replace(first, range=both, weight=first.weight + each.weight)
    return list(joined.values())


def _frame_of_named_trees(trees: Mapping[str, Any]) -> list[Primitive]:
    named = [
        Primitive(name, Kind(f"the tree {name}", None), (Kind.of(annotation),), Form.NAMED, "A named tree.")
        for name, annotation in trees.items()
    ]
    kinds = tuple(each.returns for each in named)
    return [Primitive(TREES, Kind(TREES, None), kinds, Form.TREES, "Holds the named trees."), *named]


class _FunctionForms:
    """Koza's automatically defined functions. None calls another, so none can recurse."""

    def __init__(self, root: Kind, kind: Kind) -> None:
        self.kind = kind
        arity = 0 if kind.base is None else FUNCTION_ARITY  # an action makes no sense as an argument
        self.root = Primitive(
            "functions", root, (), Form.FUNCTIONS, "The functions' bodies, then the program."
        )
        self.calls = [
            Primitive(f"adf{number}", kind, (kind,) * arity, Form.INVOKE, "Run this function.", number=number)
            for number in range(MAX_FUNCTIONS)
        ]
        self.arguments = [
            Primitive(f"arg{number}", kind, (), Form.ARGUMENT, "The function's argument.", number=number)
            for number in range(arity)
        ]
        self.primitives = [self.root, *self.calls, *self.arguments]

    def rule(self, program: Slot, count: int) -> Rule:
        """Return the rule of a root with so many functions, over copies of a program's grammar."""
        main = copied(program)
        bodies = copied(next(slot for slot in reachable(program) if slot.kind == self.kind))
        for slot in (slot for slot in main if slot.kind == self.kind):
            slot.rules += [Rule(call, (slot,) * len(call.parameters)) for call in self.calls[:count]]
        for slot in (slot for slot in bodies if slot.kind == self.kind):
            slot.rules += [Rule(argument, ()) for argument in self.arguments]
        return Rule(self.root, (*[bodies[0]] * count, main[0]))
