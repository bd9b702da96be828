"""A recurrent layer took `constants=`: tensors that its cell gets at every step, as the memory of an attention."""

from typing import Any, List

from compat_shims._libraries.keras.shared import internals
from compat_shims.shim import Adapt, Order, Step
from compat_shims.toolkit import Call, argument, run_steps

_ID = "keras.layers.RNN.constants"
_COMING = "a recurrent layer whose cell takes constants is about to be made"
_MADE = "a recurrent layer whose cell takes constants has been made"
_CHANGE: Any = {
    "reason": "Keras 3's recurrent layers take no constants=.",
    "fix": "pass the tensors as further states, which the cell returns unchanged",
    "symptom": "got an unexpected keyword argument 'constants'",
}
_CLASSES = ("keras.layers.RNN", "keras.layers.Bidirectional")


def cells_with_constants(part: Any) -> List[Any]:
    """In a cell, a list of cells or a recurrent layer."""
    if isinstance(part, (list, tuple)):
        return [cell for each in part for cell in cells_with_constants(each)]
    layers = internals.all_layers(part) if internals.call_signature.get(part) else ()
    cells = (each for each in layers if hasattr(each, "state_size") and not hasattr(each, "cell"))
    return [cell for cell in cells if "constants" in internals.call_signature(cell).parameters]


def construct(call: Call) -> Any:
    count = call.kwargs.pop("num_constants", None)
    part = argument(call, 0, "cell" if call.shim.wraps.endswith("RNN") else "layer")
    if not cells_with_constants(part):
        return call.proceed()
    run_steps(_COMING)
    call.proceed()
    run_steps(_MADE, call.instance, count)


SHIMS = [
    *(Adapt(_ID, construct, wraps=name, changed="3.0", keywords=("num_constants",), **_CHANGE) for name in _CLASSES),
    Step(_ID, f"{__name__}.passing:wrap_calls", of=_COMING, **_CHANGE),
    Step(_ID, f"{__name__}.passing:accept_constants", of=_MADE, **_CHANGE),
    # Last, when the positional arguments have their names.
    *(Order(name + ".call", _ID) for name in _CLASSES),
]
