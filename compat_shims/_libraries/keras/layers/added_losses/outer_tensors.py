"""A layer's call() could add a loss made of any tensor of the model, as autoencoders did with z_mean."""

import sys
from types import FrameType
from typing import Any, Dict, Optional

from compat_shims._libraries.keras.shared import internals
from compat_shims._libraries.keras.shared.one_layer import passed_on
from compat_shims.toolkit import Call, is_running, require

_RUNS_A_MODEL = ("_run_through_graph", "_run_internal_graph")
_INFERS_SHAPES = ("compute_output_spec", "compute_output_shape", "_infer_output_signature")
_MARK = "_reads_outer_tensors"


def _is_symbolic(value: Any) -> bool:
    return type(value).__name__.endswith("KerasTensor")


def add_loss(call: Call) -> Any:
    given = call.args[0] if call.args else call.kwargs.get("loss", call.kwargs.get("losses"))
    losses = given if isinstance(given, (list, tuple)) else [given]
    frame = _occasion() if any(map(_is_symbolic, losses)) else None
    if frame is None:
        return call.proceed()
    call.note()
    vars(call.instance)[_MARK] = True
    if frame.f_code.co_name in _INFERS_SHAPES:
        return None
    values = frame.f_locals["tensor_dict"]
    # Keras 2 keeps a list with one entry for each use that is still to come.
    known = dict(values) if is_running("keras", ">=3") else {int(key): each[0] for key, each in values.items() if each}
    with passed_on():
        call.args, call.kwargs = ([_value_of(loss, known) for loss in losses],), {}
    return call.proceed()


def keep_values(call: Call) -> None:
    """Keras 2 drops each value after its last use in the graph."""
    call.proceed()
    model = call.instance
    if any(_MARK in vars(layer) for layer in internals.all_layers(model)):
        internals.tensor_usage_count(model).update(list(internals.tensor_usage_count(model)))


def _occasion() -> Optional[FrameType]:
    """The frame of Keras's for which a layer is being called."""
    frame: Optional[FrameType] = sys._getframe()
    while frame:
        if frame.f_code.co_name in _RUNS_A_MODEL + _INFERS_SHAPES:
            if frame.f_globals.get("__name__", "").startswith(("keras.", "tf_keras.")):
                return frame
        frame = frame.f_back
    return None


def _value_of(value: Any, known: Dict[int, Any]) -> Any:
    if not _is_symbolic(value):
        return value
    if id(value) not in known:
        nest = require("tensorflow").nest
        operation, index, _ = internals.keras_history(value)
        node = internals.inbound_nodes(operation)[index]
        if node.is_input:
            raise ValueError(f"compat_shims: an added loss depends on {value.name!r}, which is no input of the model.")
        is_keras_3 = is_running("keras", ">=3")
        given = (node.arguments.args, node.arguments.kwargs) if is_keras_3 else (node.call_args, node.call_kwargs)
        args, kwargs = nest.map_structure(lambda each: _value_of(each, known), given)
        known.update(zip(map(id, nest.flatten(node.outputs)), nest.flatten(operation(*args, **kwargs))))
    return known[id(value)]
