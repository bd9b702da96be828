"""What a recurrent cell of one's own could count on: its base's dropout masks and config, and outputs of any type."""

from functools import partial
from inspect import signature
from typing import Any, Dict

from compat_shims._libraries.keras.layers.base_layer import OLD_LAYER, USERS_LAYER
from compat_shims._libraries.keras.shared import age
from compat_shims._libraries.keras.shared.one_layer import around
from compat_shims._libraries.keras.shared.user_objects import is_users
from compat_shims.shim import Fallback, Step
from compat_shims.toolkit import Change


def _masks(method: str, cell: Any, inputs: Any, training: Any, count: int = 1) -> Any:
    """Keras 3's cell keeps one mask or a list of them through a sequence, whether or not it is training."""
    import keras

    made = getattr(cell, method)(inputs)
    if made is None:
        return None
    held = keras.tree.flatten(made) if training else [keras.ops.ones_like(inputs)]
    return [held[gate % len(held)] for gate in range(count)] if count > 1 else held[0]


def get_dropout_mask_for_cell(self: Any, inputs: Any, training: Any, count: int = 1) -> Any:
    return _masks("get_dropout_mask", self, inputs, training, count)


def get_recurrent_dropout_mask_for_cell(self: Any, inputs: Any, training: Any, count: int = 1) -> Any:
    return _masks("get_recurrent_dropout_mask", self, inputs, training, count)


def _keep_output_type(change: Change, layer: Any, made: age.CodeAge) -> None:
    import keras

    if made.is_old and type(layer) is keras.layers.RNN:
        seen: Dict[str, str] = {}
        around(layer, "inner_loop", partial(_note_type, seen))
        around(layer, "call", partial(_with_type, change, layer, seen))


def _note_type(seen: Dict[str, str], original: Any, *args: Any, **kwargs: Any) -> Any:
    import keras

    result = original(*args, **kwargs)
    seen["dtype"] = keras.backend.standardize_dtype(getattr(result[0], "dtype", None))
    return result


def _with_type(change: Change, layer: Any, seen: Dict[str, str], original: Any, *args: Any, **kwargs: Any) -> Any:
    import keras

    result = original(*args, **kwargs)
    if "float" in seen.get("dtype", "float") or not is_users(layer.cell):
        return result
    change.note()
    if layer.return_state:
        return (keras.ops.cast(result[0], seen["dtype"]), *result[1:])
    return keras.ops.cast(result, seen["dtype"])


def _without_seed(change: Change, layer: Any, made: age.CodeAge) -> None:
    """An old subclass takes the keywords that its base had then, and may hand any others on to another layer."""

    def get_config(original: Any) -> Any:
        config = original()
        if config.get("seed", 0) is None and "seed" not in signature(type(layer).__init__).parameters:
            change.note()
            del config["seed"]
        return config

    if made.is_old and any(cls.__name__ == "DropoutRNNCell" for cls in type(layer).__mro__):
        around(layer, "get_config", get_config)


SHIMS = [
    *(
        Fallback(
            "keras.src.layers.rnn.dropout_rnn_cell.DropoutRNNCell." + method.__name__,
            method,
            removed="3.0",
            fidelity="approximate",
            reason="The gates share one mask, unless the cell has implementation=1.",
            fix=f"call {method.__name__.replace('_for_cell', '')}(inputs), under `if training:`",
        )
        for method in (get_dropout_mask_for_cell, get_recurrent_dropout_mask_for_cell)
    ),
    Step(
        "keras.layers.RNN.cell_config",
        _without_seed,
        of=USERS_LAYER,
        versions=">=3",
        reason="The config of a built-in cell now has a seed.",
        fix="take seed= in the subclass's constructor",
    ),
    Step(
        "keras.layers.RNN.output_type",
        _keep_output_type,
        of=OLD_LAYER,
        versions=">=3",
        reason="A cell's outputs are now cast to the layer's type, even if they are indices.",
        fix="cast the layer's output back",
    ),
]
