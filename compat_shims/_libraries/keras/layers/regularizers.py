"""The old names and defaults of regularizers and constraints."""

from typing import Any

from compat_shims.shim import Adapt, Copyable, Fallback, Meaning, Order
from compat_shims.toolkit import Call

_GET = "keras.src.regularizers.get"
_CONSTRAINTS = {"maxnorm": "MaxNorm", "nonneg": "NonNeg", "unitnorm": "UnitNorm"}


def l1_l2(l1: float = 0.01, l2: float = 0.01) -> Any:
    import keras

    return keras.regularizers.L1L2(l1=l1, l2=l2)


def by_name(call: Call) -> Any:
    try:
        return call.proceed()
    except ValueError:
        if call.args != ("l1_l2",):
            raise
    call.note()
    return l1_l2()


def constraint_by_name(call: Call) -> Any:
    name = call.args[0] if call.args else None
    try:
        return call.proceed()
    except ValueError:
        if not isinstance(name, str) or name not in _CONSTRAINTS:
            raise
    call.note()
    return call.function(_CONSTRAINTS[name])


SHIMS = [
    Meaning(
        "keras.regularizers.l1_l2",
        l1_l2,
        changed="3.0",
        reason="Both factors defaulted to 0.01, and now to 0.",
        fix="pass both l1= and l2=",
    ),
    Fallback("keras.regularizers.l1l2", l1_l2, removed="2.0", fix="write L1L2(l1=0.01, l2=0.01)"),
    Adapt(
        _GET + ".l1_l2",
        by_name,
        wraps=_GET,
        changed="3.0",
        reason='The name "l1_l2" meant both factors at 0.01.',
        fix="pass keras.regularizers.L1L2(0.01, 0.01)",
        symptom="Could not interpret regularizer identifier: l1_l2",
    ),
    Order(_GET, _GET + ".l1_l2", _GET + ".custom_objects"),
    *(
        Adapt(
            name + ".old_names",
            constraint_by_name,
            wraps=name,
            changed="3.0",
            reason="The constraints had names without an underscore too.",
            fix='write "max_norm", "non_neg" or "unit_norm"',
            symptom="Could not interpret constraint identifier: maxnorm",
        )
        for name in ("keras.constraints.get", "keras.src.constraints.get")
    ),
    *(
        Order(name, name + ".old_names", name + ".custom_objects")
        for name in ("keras.constraints.get", "keras.src.constraints.get")
    ),
    Adapt("keras.regularizers.L1", renamed={"l": "l1"}, changed="3.0"),
    Adapt("keras.regularizers.L2", renamed={"l": "l2"}, changed="3.0"),
    Adapt("keras.constraints.MaxNorm", renamed={"m": "max_value"}, changed="2.0"),
    Adapt("keras.constraints.MinMaxNorm", renamed={"low": "min_value", "high": "max_value"}, changed="2.0"),
    Copyable(__name__),
]
