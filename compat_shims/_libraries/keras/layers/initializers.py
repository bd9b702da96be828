"""Initializers took a dtype, some had shorter names, and some shapes had other fans."""

from functools import reduce
from operator import mul
from typing import TYPE_CHECKING, Any, Iterator, List

from compat_shims._libraries.keras.shared import age
from compat_shims._libraries.keras.shared.layer_arguments import take
from compat_shims.shim import Adapt, Rewrite
from compat_shims.toolkit import Call, argument, literal

if TYPE_CHECKING:
    from compat_shims.checking import Draft, Edit, Subject

_INITIALIZERS = (
    "Constant Identity Ones Zeros Orthogonal RandomNormal RandomUniform TruncatedNormal VarianceScaling GlorotNormal "
    "GlorotUniform"
)
_RENAMED = {"one": "ones", "zero": "zeros"}


def initializer(call: Call) -> Any:
    """A weight's layer always chose its dtype, whatever the initializer had been given."""
    take(call, "dtype")
    take(call, "verify_shape")
    return call.proceed()


def fans(call: Call) -> Any:
    shape = tuple(call.args[0])
    # EinsumDense names its input and output axes. Keras 2 took its kernel for a convolution's.
    if len(shape) > 2 and argument(call, 1, "input_axes") is not None:
        if age.current().precedes("3.0", "The initial scale of EinsumDense and MultiHeadAttention"):
            call.note("A kernel's fans come from its last two axes, times the others.", because=age.current().because())
            call.args, call.kwargs = (shape,), {}
        return call.proceed()
    if len(shape) in (0, 2, 3, 4, 5):
        return call.proceed()
    caller = age.current()
    if not caller.is_standalone_before("2.4", "The initial scale of a vector"):
        return call.proceed()
    call.note("Each fan of a vector is the root of its size.", because=caller.because())
    fan = reduce(mul, map(int, shape)) ** 0.5
    return fan, fan


def lengthen_names(subject: "Subject", draft: "Draft") -> Iterator[List["Edit"]]:
    for call in subject.facts.calls if subject.runs("keras", ">=3") else ():
        for keyword in call.keywords:
            name = literal(keyword.value) if (keyword.arg or "").endswith("_initializer") else None
            if isinstance(name, str) and name in _RENAMED and subject.objects.constructs(call, "keras.layers.Layer"):
                with draft.attempt():
                    yield [draft.replacing(keyword.value, draft.text(keyword.value).replace(name, _RENAMED[name]))]


SHIMS = [
    *(
        Adapt(
            "keras.initializers." + name,
            initializer,
            changed="3.0",
            reason="Initializers no longer take a dtype; the weight has its layer's.",
            fix="remove dtype=",
            keywords=("dtype",),
        )
        for name in _INITIALIZERS.split()
    ),
    Adapt(
        "keras.src.initializers.random_initializers.compute_fans",
        fans,
        changed="3.0",
        reason="Glorot's, He's and LeCun's initializers now count other fans for some shapes.",
        fix="give the scale yourself, with RandomUniform or TruncatedNormal",
        for_old_code=True,
    ),
    Rewrite("keras", lengthen_names),
]
