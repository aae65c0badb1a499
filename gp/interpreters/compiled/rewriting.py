"""A step in Numba's pipeline that keeps Python's meaning.

Numba alone would truncate, wrap round and return NaN where Python does not. So each function is rewritten, in Numba's
intermediate form, to use the operators of `checked`, and one that uses anything else is not compiled.
"""

import inspect
from collections.abc import Callable
from typing import Any

import numpy as np
from numba.core import ir
from numba.core.compiler import CompilerBase, DefaultPassBuilder
from numba.core.compiler_machinery import FunctionPass, register_pass
from numba.core.ir_utils import build_definitions
from numba.core.untyped_passes import IRProcessing
from numba.extending import is_jitted

from gp.interpreters.compiled.checked import CHECKED, NotCompiled, array_sum, as_item, as_stored, as_truths

SAFE_METHODS = ("any", "all", "argmin", "argmax", "copy")

UNKNOWN = object()

PYTHONS_OWN = (np.bool_, np.int64, np.float64)  # NumPy's other types wrap round or round in ways of their own


class _Rewriter:
    def __init__(self, form: Any, translator: Any, function: Any) -> None:
        self._form, self._translator, self._function = form, translator, function

    def rewrite(self) -> None:
        if self._function.__code__.co_exceptiontable:  # it could catch what the checks raise
            raise NotCompiled(f"{self._function.__name__} uses try, with or a comprehension")
        for block in self._form.blocks.values():
            self._scope, self._body = block.scope, []
            for statement in block.body:
                self._place = statement.loc
                self._statement(statement)
                self._body.append(statement)
            block.body = self._body
        self._form._definitions = build_definitions(self._form.blocks)

    def _statement(self, statement: Any) -> None:
        if isinstance(statement, ir.SetAttr):
            old = self._hold(ir.Expr.getattr(statement.target, statement.attr, self._place))
            name = self._hold(ir.Const(statement.attr, self._place))
            statement.value = self._hold(self._call(as_stored, old, statement.value, name))
        elif isinstance(statement, ir.SetItem):
            statement.value = self._hold(self._call(as_item, statement.target, statement.value))
        elif isinstance(statement, ir.Assign):
            require_pythons_own(self._constant(statement.value))
            if isinstance(statement.value, ir.Expr):
                statement.value = self._expression(statement.value)
            if self._is_replaced(self._constant(statement.value)):
                statement.value = ir.Const(None, self._place)  # Numba could give it no type

    def _expression(self, expression: Any) -> Any:
        match expression.op:
            case "binop" | "inplace_binop":
                function = expression.immutable_fn if expression.op == "inplace_binop" else expression.fn
                checked = self._checked(function)
                return (
                    expression if checked is function else self._call(checked, expression.lhs, expression.rhs)
                )
            case "unary":
                return self._call(self._checked(expression.fn), expression.value)
            case "getattr" if expression.attr in self._translator.truth_arrays:
                return self._call(as_truths, self._hold(expression))
            case "call":
                return self._checked_call(expression)
            case "make_function":
                raise NotCompiled(f"{self._function.__name__} has a function or a comprehension inside it")
        return expression

    def _checked_call(self, call: Any) -> Any:
        definition = self._definition(call.func)
        callee = self._constant(definition)
        if callee is not UNKNOWN:
            call.func = self._hold(ir.Global("checked", self._checked(callee), self._place))
        elif (
            getattr(definition, "op", "") == "getattr"
            and definition.attr == "sum"
            and not (call.args or call.kws)
        ):
            return self._call(array_sum, definition.value)
        elif getattr(definition, "op", "") == "getattr" and definition.attr not in SAFE_METHODS:
            raise NotCompiled(
                f"{self._function.__name__} calls the method {definition.attr}; a function would compile"
            )
        return call

    def _checked(self, callee: Any) -> Any:
        if inspect.isfunction(callee) or is_jitted(callee):
            self._translator.note_call(self._function, callee)
            return self._translator.kernel(callee)
        if inspect.isclass(callee) and issubclass(callee, Exception):
            return callee
        if callee not in CHECKED:
            raise NotCompiled(f"{self._function.__name__} calls {getattr(callee, '__name__', callee)}")
        return CHECKED[callee]

    def _is_replaced(self, value: Any) -> bool:
        """Calls have kernels of their own by now, and any other use of a function is refused for want of a type."""
        return (
            value is not UNKNOWN and callable(value) and not inspect.isclass(value) and not is_jitted(value)
        )

    def _definition(self, variable: Any) -> Any:
        try:
            return self._form.get_definition(variable)
        except KeyError:  # it has several
            return None

    def _constant(self, value: Any) -> Any:
        """Return what a global is, or a module's attribute."""
        if isinstance(value, ir.Global | ir.FreeVar):
            return value.value
        if isinstance(value, ir.Expr) and value.op == "getattr":
            module = self._constant(self._definition(value.value))
            return getattr(module, value.attr, UNKNOWN) if inspect.ismodule(module) else UNKNOWN
        return UNKNOWN

    def _hold(self, value: Any) -> Any:
        variable = self._scope.redefine("$checked", self._place)
        self._body.append(ir.Assign(value, variable, self._place))
        return variable

    def _call(self, function: Callable[..., Any], *arguments: Any) -> Any:
        return ir.Expr.call(
            self._hold(ir.Global("checked", function, self._place)), arguments, (), self._place
        )


def require_pythons_own(value: Any) -> None:
    if isinstance(value, tuple):
        for item in value:
            require_pythons_own(item)
    is_type = inspect.isclass(value) and issubclass(value, np.generic)
    if (is_type or isinstance(value, np.ndarray | np.generic)) and np.dtype(
        value if is_type else value.dtype
    ) not in PYTHONS_OWN:
        name = np.dtype(value if is_type else value.dtype)
        raise NotCompiled(
            f"it uses NumPy's {name}, whose sums differ from Python's; use int64, float64 or bool"
        )


@register_pass(mutates_CFG=False, analysis_only=False)
class _Rewriting(FunctionPass):
    _name = "gp_farm_checked_operators"

    def __init__(self) -> None:
        FunctionPass.__init__(self)

    def run_pass(self, state: Any) -> bool:
        copy = state.func_id.func
        _Rewriter(state.func_ir, copy.translator, copy.original).rewrite()
        return True


class CheckedPipeline(CompilerBase):
    def define_pipelines(self) -> list[Any]:
        passes = DefaultPassBuilder.define_nopython_pipeline(self.state)
        passes.add_pass_after(_Rewriting, IRProcessing)
        passes.finalize()
        return [passes]
