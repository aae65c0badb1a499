"""The way from a kernel back into Python: a C function pointer kept as data, so the kernel stays cacheable."""

import ctypes
from typing import Any

from llvmlite import ir
from numba import types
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
