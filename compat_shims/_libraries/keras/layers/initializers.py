"""Initializers took a dtype, and some had shorter names."""

from typing import TYPE_CHECKING, Any, Iterator, List

from compat_shims._libraries.keras.shared.layer_arguments import take
from compat_shims.shim import Adapt, Rewrite
from compat_shims.toolkit import Call, literal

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
    Rewrite("keras", lengthen_names),
]
