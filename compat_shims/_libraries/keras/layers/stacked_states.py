"""In standalone Keras, a recurrent layer of stacked cells took and returned their states as one flat list."""

from functools import partial
from typing import Any

from compat_shims._libraries.keras.shared import age
from compat_shims._libraries.keras.shared.one_layer import around
from compat_shims.shim import Adapt
from compat_shims.toolkit import Call, resolve


def keep_flat(call: Call) -> None:
    call.proceed()
    layer, caller = call.instance, age.current()
    is_stacked = isinstance(layer.cell, resolve("keras.layers.StackedRNNCells"))
    doubt = "The list of stacked cells' states" if layer.return_state else ""
    if is_stacked and caller.is_standalone_before("2.4", doubt):
        call.note(because=caller.because())
        around(layer, "call", partial(_call, layer))
        if layer.return_state:
            around(layer, "compute_output_shape", partial(_flat_shapes, layer))
            around(layer, "compute_mask", partial(_flat_masks, layer))


def _call(layer: Any, run: Any, sequences: Any, initial_state: Any = None, **kwargs: Any) -> Any:
    tree = resolve("keras.tree")
    if initial_state is not None:
        initial_state = tree.pack_sequence_as(layer.cell.state_size, tree.flatten(initial_state))
    outputs = run(sequences, initial_state, **kwargs)
    return tuple(tree.flatten(outputs)) if layer.return_state else outputs


def _flat_shapes(layer: Any, compute: Any, *args: Any, **kwargs: Any) -> Any:
    output = compute(*args, **kwargs)[0]
    return (output, *((output[0], size) for size in resolve("keras.tree.flatten")(layer.cell.state_size)))


def _flat_masks(layer: Any, compute: Any, inputs: Any, mask: Any) -> Any:
    return [compute(inputs, mask)[0], *(None for _ in resolve("keras.tree.flatten")(layer.cell.state_size))]


SHIMS = [
    Adapt(
        "keras.layers.RNN.stacked_states",
        keep_flat,
        wraps="keras.layers.RNN",
        changed="2.4",
        versions=">=3",
        reason="Stacked cells took and returned their states as one flat list, and now as a list for each cell.",
        fix="pass and unpack the states cell by cell",
        for_old_code=True,
        dates_code=False,
    ),
]
