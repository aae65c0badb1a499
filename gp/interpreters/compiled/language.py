"""A shipped language ready to play, with a user's primitives compiled where Numba can, and else called as Python."""

import ctypes
import json
import os
import random
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numba
import numpy as np

from gp.errors import UserError
from gp.interpreters.compiled.cache import CachedKernel, kernel_folder, named
from gp.interpreters.compiled.checked import NUMBER
from gp.interpreters.compiled.functions import Translator, complaint_of
from gp.interpreters.compiled.interpreter import interpreter_of, signature_of
from gp.interpreters.compiled.linking import CALLBACK
from gp.interpreters.compiled.program import PROGRAM, Program, empty_program, load, marks_of
from gp.interpreters.compiled.records import as_plain, require_known_fields
from gp.problem import ExtraPrimitives
from gp.trees.language import Language
from gp.trees.primitives import Primitive
from gp.trees.tree import Tree

NUMBA_TYPES = {float: numba.float64, int: numba.int64, bool: numba.boolean, None: numba.none}


CHECKED_CALLS = 2000  # that a checked game makes in Python, before it goes on compiled


class _Verdict(NamedTuple):
    objection: str  # to compiling a primitive
    is_all_python: bool = False


class CompiledLanguage:
    """A shipped language with any extra primitives, its interpreter, and the programs that it has loaded."""

    def __init__(self, shipped: Language, world: np.dtype, extra: ExtraPrimitives | None = None) -> None:
        self.language = shipped.extended(extra.primitives) if extra else shipped
        self.name = f"{shipped.name}_{extra.fingerprint}" if extra else shipped.name
        self._world, self._translator = world, Translator(self.name)
        self._added = [
            each for each in self.language.primitives if each.function and each not in shipped.primitives
        ]
        for each in self._added:
            _require_fitting(each, world)
        verdicts = dict(zip(self._added, self._verdicts(), strict=True)) if extra and extra.compiled else {}
        self.notes = self.language.notes() + [
            f"{each.name} runs as plain Python, which is slower: {verdict.objection}"
            for each, verdict in verdicts.items()
            if verdict.objection
        ]
        self._uncompiled = [each for each in self._added if each not in verdicts or verdicts[each].objection]
        # One that calls compiled code is not replayed in Python, which would have to compile that all over again.
        self._plain = [
            each for each in self._added if each in self._uncompiled or verdicts[each].is_all_python
        ]
        kernels = {
            each: None if each in self._uncompiled else self._translator.kernel(each.function)
            for each in self._added
        }
        self.interpreter = CachedKernel(interpreter_of(self.language, self.name, kernels))
        self._programs = [_Loaded(self.language, world, seat) for seat in range(2)]

    @property
    def can_be_checked(self) -> bool:
        return len(self._plain) > len(self._uncompiled)

    def play[Value](self, trees: Sequence[Tree], game: Callable[..., Value], plainly: bool = False) -> Value:
        """Load the trees, and return what `game` makes of their programs. `plainly` begins it in Python."""
        generators = (random.getstate(), np.random.get_state()) if self._uncompiled else None
        try:
            return self._play(trees, game, self._plain if plainly else self._uncompiled, self._uncompiled)
        except Exception:
            if len(self._uncompiled) == len(self._added):
                raise
        # A kernel names no line, and stops wherever it cannot promise Python's answer. So let Python play.
        if generators:
            random.setstate(generators[0])
            np.random.set_state(generators[1])
        return self._play(trees, game, self._added, self._added)

    def bound[Value](self, tree: Tree | None, kernel: Callable[..., Value]) -> Callable[..., Value]:
        """Return `kernel` with a program of its own as first argument. With no tree, that must never be run."""
        loaded = _Loaded(self.language, self._world, 0)
        if tree is not None:  # such a game cannot be played over again, so Python runs what it can
            loaded.load(tree, self._address, self._plain, self._plain)
        return lambda *arguments: loaded.checked(kernel(loaded.program, *arguments))

    def marks(self, position: int, tree: Tree) -> bytes:
        return marks_of(self._programs[position].program, tree)

    @cached_property
    def _address(self) -> int:
        return self.interpreter.address(PROGRAM, self._world)

    def _play[Value](
        self, trees: Sequence[Tree], game: Callable[..., Value], at_first: Any, later: Any
    ) -> Value:
        loaded = self._programs[: len(trees)]
        for each, tree in zip(loaded, trees, strict=True):
            each.load(tree, self._address, at_first, later)
        result = game(*(each.program for each in loaded))
        for each in loaded:
            each.checked(result)
        return result

    def _verdicts(self) -> list[_Verdict]:
        """Finding out means compiling, so the answer is cached."""
        path = kernel_folder() / f"{self.name}.json"
        if not path.exists():
            draft = path.with_suffix(f".{os.getpid()}")
            draft.write_text(json.dumps(list(map(self._verdict, self._added))))
            draft.replace(path)
        return [_Verdict(*each) for each in json.loads(path.read_text())]

    def _verdict(self, primitive: Primitive) -> _Verdict:
        parameters, returns = signature_of(primitive)
        world = [numba.from_dtype(self._world)] * primitive.reads_world
        signature = (*world, *(NUMBA_TYPES[kind.base] for kind in parameters))
        try:
            kernel = self._translator.kernel(primitive.function)
            caller = numba.njit(
                named(lambda arguments: kernel(*arguments), f"{self.name}_{os.urandom(8).hex()}")
            )
            caller.compile((numba.types.Tuple(signature),))  # through a call, which fills in any defaults
        except Exception as error:  # Numba's complaints have no common class
            return _Verdict(complaint_of(error))
        given = caller.nopython_signatures[0].return_type
        if returns.base is not None and not isinstance(given, NUMBER):
            return _Verdict(f"it gives {given}, not a number")
        return _Verdict("", self._translator.is_all_python(primitive.function))


def _require_fitting(primitive: Primitive, world: np.dtype) -> None:
    for kind in (*primitive.parameters, primitive.returns):
        if kind.base not in NUMBA_TYPES:
            raise UserError(
                f"{primitive.name} has the type {kind.name}; this language holds float, int, bool and None"
            )
    if primitive.reads_world:
        require_known_fields(primitive.function, world)


class _Loaded:
    """A program's record, and the Python end of its uncompiled primitives."""

    def __init__(self, language: Language, world: np.dtype, seat: int) -> None:
        self.program: Program = empty_program()
        self.fault: BaseException | None = None
        self._language, self._world, self._seat = language, world, seat
        self._worlds: dict[int, Any] = {}
        self._callback = CALLBACK(self._call)
        self.program["python"] = ctypes.cast(self._callback, ctypes.c_void_p).value

    def load(self, tree: Tree, interpreter: int, at_first: Any, later: Any) -> None:
        """The primitives `at_first` run in Python, and after some calls only those `later`."""
        self.fault, self._calls, self.program["interpreter"] = None, 0, interpreter
        self._later = (tree, self._language, later) if later is not at_first else None
        load(self.program, tree, self._language, at_first)

    def checked[Value](self, result: Value) -> Value:
        if self.fault is not None:
            self.fault.seat = self._seat  # type: ignore[attr-defined]
            raise self.fault
        return result

    def _call(self, number: int, first: int, address: int) -> float:
        """An exception cannot cross the kernel, so the game is played out and it is raised afterwards."""
        primitive = self._language.vocabulary[number]
        parameters, returns = signature_of(primitive)
        values = self.program["stack"][first : first + len(parameters)].tolist()
        self._calls += 1
        if self._later and self._calls == CHECKED_CALLS:  # no instruction moves, so the program can go on
            load(self.program, *self._later)
        try:
            if self.fault is None and primitive.function is not None:
                arguments = [
                    kind.base and kind.base(value) for kind, value in zip(parameters, values, strict=True)
                ]
                result = primitive.function(*[self._world_at(address)] * primitive.reads_world, *arguments)
                return 0.0 if returns.base is None else float(result)
        except BaseException as fault:
            self.fault = fault
        return 0.0

    def _world_at(self, address: int) -> Any:
        if address not in self._worlds:
            memory = (ctypes.c_char * self._world.itemsize).from_address(address)
            self._worlds[address] = as_plain(np.frombuffer(memoryview(memory), self._world)[0])
        return self._worlds[address]
