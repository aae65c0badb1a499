"""Calls from a kernel to an address that it holds as data: of another kernel, or of Python.

Numba compiles a callee again into every caller. This way a game, an agent and a language each compile once,
whichever others they are joined to, and all stay cacheable.
"""

import ctypes
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

# (the primitive's number, where its arguments begin on the stack, the world's address) -> its value
CALLBACK = ctypes.CFUNCTYPE(ctypes.c_double, ctypes.c_int64, ctypes.c_int64, ctypes.c_void_p)


@intrinsic
def call_python(typing: Any, address: Any, number: Any, first: Any, world: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        address, *passed = arguments
        callback = ir.FunctionType(ir.DoubleType(), [each.type for each in passed])
        return builder.call(builder.inttoptr(address, callback.as_pointer()), passed)

    return types.float64(types.uint64, types.int64, types.int64, world), generate


def kernel_call(returns: Any) -> Any:
    """Return `call(address, arguments)`, for kernels that give this Numba type. Their exceptions pass through."""

    @intrinsic
    def call(typing: Any, address: Any, passed: Any) -> Any:
        def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            convention, kinds = context.call_conv, tuple(passed)
            kernel = builder.inttoptr(arguments[0], convention.get_function_type(returns, kinds).as_pointer())
            values = cgutils.unpack_tuple(builder, arguments[1])
            status, result = convention.call_function(builder, kernel, returns, kinds, values)
            with cgutils.if_unlikely(builder, status.is_error):
                convention.return_status_propagate(builder, status)
            return result

        return returns(types.int64, passed), generate

    return call


call_for_int, call_for_float = kernel_call(types.int64), kernel_call(types.float64)
