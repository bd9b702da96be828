"""Old code could run a recurrent layer's `call` on a model's tensors, without going through `layer(x)`."""

from typing import Any

from compat_shims._libraries.keras.shared.one_layer import passed_on
from compat_shims.shim import Adapt
from compat_shims.toolkit import Call, argument, is_running, name_positionals, resolve


def on_keras_3(call: Call) -> Any:
    import keras

    layer, sequences = call.instance, argument(call, 0, "sequences")
    if not isinstance(sequences, keras.KerasTensor) or not type(layer).call.__module__.startswith("keras."):
        return call.proceed()
    call.note()
    name_positionals(call, ("sequences", "mask", "training", "initial_state"))
    keywords = {key: value for key, value in call.kwargs.items() if value is not None and key != "sequences"}
    if not keywords.get("training"):
        # LSTM and GRU pass on their default.
        keywords.pop("training", None)
    with passed_on():
        return layer(sequences, **keywords)


def in_graph_mode(call: Call) -> Any:
    """Outside any layer's call, the cell runs a session from within the loop that is being built, and waits forever."""
    if resolve("tensorflow.compat.v1.executing_eagerly_outside_functions")() or call.instance.unroll:
        return call.proceed()
    package = "keras.src" if is_running("keras", ">=2.13") else "keras"
    context = resolve(package + ".engine.base_layer_utils.call_context")()
    if context.in_call:
        return call.proceed()
    call.note()
    with context.enter(call.instance, argument(call, 0, "inputs"), True, argument(call, 2, "training")):
        return call.proceed()


_FIX: Any = {"fix": "write layer(x)", "for_old_code": True, "dates_code": False}

SHIMS = [
    Adapt(
        "keras.layers.RNN.call",
        on_keras_3,
        changed="3.0",
        reason="A recurrent layer's call() no longer takes a Keras tensor.",
        **_FIX,
    ),
    *(
        Adapt(
            f"keras.layers.{kind}.call.in_graph_mode",
            in_graph_mode,
            wraps=f"keras.layers.{kind}.call",
            changed="2.4",
            versions=">=2.6,<3",
            reason="In graph mode, a recurrent layer's call() on a Keras tensor never returns.",
            **_FIX,
        )
        for kind in ("RNN", "LSTM", "GRU")
    ),
]
