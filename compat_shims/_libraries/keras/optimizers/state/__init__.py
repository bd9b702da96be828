"""What an optimizer keeps from step to step: how it is read, which variables it serves, and how long it lasts."""

from typing import Any, List

from compat_shims.shim import Adapt, Fallback, Patch
from compat_shims.toolkit import Call, Change, argument, resolve

_OPTIMIZER = "keras.optimizers.Optimizer."
_USE_VARIABLES = "read optimizer.variables"


def _callable_variables(change: Change) -> None:
    optimizer = resolve("keras.optimizers.Optimizer")
    if "variables" in vars(optimizer):
        return
    real = optimizer.variables

    class Variables(List[Any]):
        def __call__(self) -> List[Any]:
            change.note()
            return list(self)

    change.set(optimizer, "variables", property(lambda self: Variables(real.__get__(self))))


def _accept_new_variables(call: Call) -> None:
    try:
        call.proceed()
    # In a graph, the early releases of Keras 3 fail to print the variable that they refuse.
    except (ValueError, NotImplementedError):
        from compat_shims._libraries.keras.optimizers.state.slots import add_variables

        call.note()
        add_variables(call.instance, argument(call, 0, "variables"))


SHIMS = [
    *(
        Fallback(_OPTIMIZER + name, f"{__name__}.slots:{name}", removed="2.11", fix=_USE_VARIABLES)
        for name in ("weights", "get_weights", "get_slot", "get_slot_names")
    ),
    Fallback(_OPTIMIZER + "_name", property(lambda self: self.name), removed="2.11", fix="write optimizer.name"),
    Patch(
        _OPTIMIZER + "variables",
        _callable_variables,
        mentioning=".variables()",
        per_file=True,
        versions=">=3",
        reason="optimizer.variables was a method, and is now a list.",
        fix=_USE_VARIABLES,
        symptom="'list' object is not callable",
    ),
    Adapt(
        _OPTIMIZER + "apply",
        _accept_new_variables,
        wraps=_OPTIMIZER + "_check_variables_are_known",
        versions=">=3",
        reason="An optimizer now serves only the variables of its first step.",
        fix="make one optimizer for each model, or call optimizer.build() with all the variables first",
        symptom="This optimizer can only be called for the variables it was originally built with",
    ),
    Adapt(
        "keras.Model.compile.optimizer_state",
        f"{__name__}.model_moments:start_afresh",
        wraps="keras.Model.compile",
        changed="2.4",
        versions=">=3",
        reason="An optimizer now keeps its moments through a second compile(), and shares them between models.",
        fix="give each compile() a new optimizer",
    ),
]
