"""Later arguments of tf.data.Dataset's methods, and its length."""

import sys
from typing import Any

from compat_shims.toolkit import Call, Change, NotApplicable, Unavailable, era_of, resolve


def in_order(call: Call) -> Any:
    """Both keywords allow a faster pipeline with the same elements, and one in order is among those they allow."""
    given = [keyword for keyword in call.shim.keywords if keyword in call.kwargs]
    if given:
        call.note("The step runs in order, without the speed-up that they ask for.")
    for keyword in given:
        del call.kwargs[keyword]
    return call.proceed()


def with_signature(call: Call) -> Any:
    signature = call.kwargs.pop("output_signature", None)
    if signature is not None:
        nest = resolve("tf.python.util.nest")
        if not all(isinstance(spec, resolve("tf.TensorSpec")) for spec in nest.flatten(signature)):
            raise Unavailable('Only dense tensors can come from a generator here: pip install "tensorflow>=2.4"')
        call.note("Passing it as output_types and output_shapes.")
        call.kwargs["output_types"] = nest.map_structure(lambda spec: spec.dtype, signature)
        call.kwargs["output_shapes"] = nest.map_structure(lambda spec: spec.shape, signature)
    return call.proceed()


def give_length(change: Change) -> None:
    """Libraries ask whether their input has a length, so only a program known to be newer gets one."""
    tf = sys.modules["tensorflow"]
    dataset = resolve("tf.python.data.ops.dataset_ops.DatasetV2")
    code = change.code
    assert code is not None
    if "__len__" in vars(dataset) or not code.mentions("len(") or not era_of(code, "tensorflow").follows("2.3"):
        raise NotApplicable(change.shim.id)

    def __len__(self: Any) -> int:
        length = int(tf.data.experimental.cardinality(self)) if tf.executing_eagerly() else -1
        if length < 0:
            raise TypeError("the dataset's length is infinite or unknown, or this is not eager execution")
        change.note()
        return length

    change.set(dataset, "__len__", __len__)
    change.set(dataset, "__bool__", lambda self: True)
