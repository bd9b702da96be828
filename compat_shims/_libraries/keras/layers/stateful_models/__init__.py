"""A stateful model took its batch size from its first layer, and could reset all of its layers."""

from typing import Any

from compat_shims._libraries.keras.shared import internals
from compat_shims.shim import Adapt, Copyable, Fallback, Rewrite
from compat_shims.toolkit import Call, argument, deliberate


def reset_states(model: Any) -> None:
    for layer in internals.all_layers(model, include_self=False):
        if getattr(layer, "stateful", False) and hasattr(layer, "reset_states"):
            layer.reset_states()


def reset_to_given_states(call: Call) -> Any:
    states = argument(call, 0, "states")
    if call.args or call.kwargs:
        call.note()
        call.args, call.kwargs = (), {}
    if states is None:
        return call.proceed()
    states = states if isinstance(states, (list, tuple)) else [states]
    if len(states) != len(call.instance.states):
        raise deliberate(ValueError(f"The layer has {len(call.instance.states)} states, and got {len(states)}."))
    for variable, value in zip(call.instance.states, states):
        variable.assign(value)


stateful = property(lambda model: any(vars(layer).get("stateful") for layer in internals.all_layers(model)))

SHIMS = [
    Fallback(
        "keras.Model.reset_states",
        reset_states,
        removed="3.0",
        fix="call reset_state() on each stateful layer",
    ),
    Fallback("keras.Model.stateful", stateful, removed="3.0", fix="ask each recurrent layer"),
    Adapt(
        "keras.layers.RNN.reset_states",
        reset_to_given_states,
        changed="3.0",
        reason="It took the states to start from.",
        fix="assign to each variable in layer.states",
        keywords=("states",),
    ),
    Rewrite("keras", f"{__name__}.stateful_edits:rewrites", ">=3"),
    Copyable(__name__),
]
