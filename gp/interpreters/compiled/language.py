"""A shipped language ready to play, with a user's primitives compiled where Numba can, and else called as Python."""

import ctypes
import json
import os
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import numba
import numpy as np

from gp.interpreters.compiled.functions import complaint_of, kernel_of
from gp.interpreters.compiled.interpreter import Interpreter, compile_interpreter, signature_of
from gp.interpreters.compiled.program import Program, empty_program, load, marks_of
from gp.interpreters.compiled.python_calls import CALLBACK
from gp.problem import ExtraPrimitives
from gp.support.folders import cache_folder
from gp.trees.language import Language
from gp.trees.primitives import Primitive
from gp.trees.tree import Tree

Value = TypeVar("Value")

NUMBA_TYPES = {float: numba.float64, int: numba.int64, bool: numba.boolean, None: numba.none}


class CompiledLanguage:
    """A shipped language with any extra primitives, its interpreter, and the programs that it has loaded."""

    def __init__(self, shipped: Language, world: np.dtype, extra: ExtraPrimitives | None = None) -> None:
        self.language = shipped.extended(extra.primitives) if extra else shipped
        self.name = f"{shipped.name}_{extra.fingerprint}" if extra else shipped.name
        self._world = world
        self._added = [each for each in self.language.primitives[len(shipped.primitives) :] if each.function]
        kernels = {each: kernel_of(each) for each in self._added}
        reasons = self._reasons_not_to_compile(kernels) if kernels else []
        self._uncompiled = {each: reason for each, reason in zip(self._added, reasons, strict=True) if reason}
        self.notes = [
            f"{each.name} runs as plain Python, which is slower: {why}"
            for each, why in self._uncompiled.items()
        ]
        self.run: Interpreter = compile_interpreter(
            self.language, self.name, kernels | dict.fromkeys(self._uncompiled)
        )
        self._programs = [_Loaded(self.language, world) for _ in range(2)]

    def play(self, trees: Sequence[Tree], game: Callable[..., Value]) -> Value:
        """Load the trees, and return what `game` makes of their programs."""
        try:
            return self._play(trees, game, self._uncompiled)
        except Exception:
            if len(self._uncompiled) == len(self._added):
                raise
        # Compiled code names no line, so let Python meet the same fault.
        return self._play(trees, game, self._added)

    def bound(self, tree: Tree | None, kernel: Callable[..., Value]) -> Callable[..., Value]:
        """Return `kernel` with a program of its own as first argument. With no tree, that must never be run."""
        loaded = _Loaded(self.language, self._world)
        if tree is not None:
            loaded.load(tree, self._uncompiled)
        return lambda *arguments: loaded.checked(kernel(loaded.program, *arguments))

    def marks(self, position: int, tree: Tree) -> bytes:
        return marks_of(self._programs[position].program, tree)

    def _play(self, trees: Sequence[Tree], game: Callable[..., Value], uncompiled: Any) -> Value:
        loaded = self._programs[: len(trees)]
        for each, tree in zip(loaded, trees, strict=True):
            each.load(tree, uncompiled)
        result = game(*(each.program for each in loaded))
        for each in loaded:
            each.checked(result)
        return result

    def _reasons_not_to_compile(self, kernels: dict[Primitive, Any]) -> list[str]:
        """Finding out means compiling, so the answer is cached."""
        path = cache_folder("extensions") / f"{self.name}-{numba.__version__}.json"
        if not path.exists():
            draft = path.with_suffix(f".{os.getpid()}")
            draft.write_text(json.dumps([self._reason(each, kernel) for each, kernel in kernels.items()]))
            draft.replace(path)
        return json.loads(path.read_text())

    def _reason(self, primitive: Primitive, kernel: Any) -> str:
        parameters, returns = signature_of(primitive)
        world = [numba.from_dtype(self._world)] * primitive.reads_world
        signature = (*world, *(NUMBA_TYPES[kind.base] for kind in parameters))
        if kernel is None:
            return "it draws from Python's or NumPy's generator, or is no Python function"
        try:
            kernel.compile(signature)
        except Exception as error:  # Numba's complaints have no common class
            return complaint_of(error)
        given = kernel.overloads[signature].signature.return_type
        is_number = isinstance(given, numba.types.Number | numba.types.Boolean)
        return "" if is_number or returns.base is None else f"it gives {given}, not a number"


class _Loaded:
    """A program's record, and the Python end of its uncompiled primitives."""

    def __init__(self, language: Language, world: np.dtype) -> None:
        self.program: Program = empty_program()
        self.fault: BaseException | None = None
        self._language, self._world = language, world
        self._worlds: dict[int, Any] = {}
        self._callback = CALLBACK(self._call)
        self.program["python"] = ctypes.cast(self._callback, ctypes.c_void_p).value

    def load(self, tree: Tree, uncompiled: Any) -> None:
        self.fault = None
        load(self.program, tree, self._language, uncompiled)

    def checked(self, result: Value) -> Value:
        if self.fault is not None:
            raise self.fault
        return result

    def _call(self, number: int, first: int, address: int) -> float:
        """An exception cannot cross the kernel, so the game is played out and it is raised afterwards."""
        primitive = self._language.vocabulary[number]
        parameters, returns = signature_of(primitive)
        values = self.program["stack"][first : first + len(parameters)].tolist()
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
            self._worlds[address] = np.frombuffer(memoryview(memory), self._world)[0]
        return self._worlds[address]
