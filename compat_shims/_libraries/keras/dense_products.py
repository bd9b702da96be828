"""Keras 3 before 3.16 takes the product of a Keras tensor and anything else for sparse."""

from typing import Any

from compat_shims.shim import Adapt
from compat_shims.toolkit import Call, resolve


def keep_dense(call: Call) -> Any:
    product = call.proceed()
    operands = (*call.args, *call.kwargs.values())
    if not product.sparse or any(getattr(each, "sparse", False) for each in operands) or not call.era().is_old():
        return product
    call.note(because=call.era().because())
    return resolve("keras.KerasTensor")(product.shape, product.dtype)


SHIMS = [
    Adapt(
        "keras.KerasTensor.__mul__.dense",
        keep_dense,
        wraps="keras.src.ops.numpy.Multiply.compute_output_spec",
        changed="3.0",
        versions=">=3,<3.16",
        reason="A dense tensor times a number was dense.",
        fix='pip install "keras>=3.16"',
        for_old_code=True,
    )
]
