"""Keras 3's flat list of an optimizer's variables, given to either generation of Keras 2's optimizers."""

from typing import Any, List, Sequence, Tuple

import numpy as np
import tensorflow as tf

from compat_shims import toolkit
from compat_shims._libraries.keras.newer_files.installed import keras
from compat_shims._libraries.keras.newer_files.refusals import Inexpressible
from compat_shims._libraries.keras.newer_files.weight_plan import can_train, owned_weights, values_of
from compat_shims._libraries.keras.shared import internals

FRESH_OPTIMIZER = "This Keras cannot take the saved optimizer's state, so further training starts the optimizer afresh."
# A slot is named by its list since 2.11, and by its name before. Those of one run alternate for each weight.
Slot = Tuple[str, str]
_MOMENTS = [("_momentums", "m"), ("_velocities", "v")]
_RUNS = {
    "SGD": [("momentum", [("momentums", "momentum")])],
    "Adam": [("", _MOMENTS), ("amsgrad", [("_velocity_hats", "vhat")])],
    "AdamW": [("", _MOMENTS), ("amsgrad", [("_velocity_hats", "vhat")])],
    "Nadam": [("", _MOMENTS)],
    "Adamax": [("", [("_m", "m"), ("_u", "v")])],
    "Adagrad": [("", [("_accumulators", "accumulator")])],
    "Adadelta": [("", [("_accumulated_grads", "accum_grad"), ("_accumulated_delta_vars", "accum_var")])],
    "Ftrl": [("", [("_accumulators", "accumulator"), ("_linears", "linear")])],
    "Lion": [("", [("momentums", "")])],
    "RMSprop": [
        ("", [("_velocities", "rms")]),
        ("momentum", [("_momentums", "momentum")]),
        ("centered", [("_average_gradients", "mg")]),
    ],
}


def restore(model: Any, arrays: Sequence[Any]) -> None:
    if not arrays or model.optimizer is None:
        return
    optimizer = getattr(model.optimizer, "inner_optimizer", model.optimizer)
    if not (hasattr(optimizer, "build") or internals.create_all_weights.get(optimizer)):
        toolkit.warn("keras.models.load_model", FRESH_OPTIMIZER)
        return
    steps, *rest = arrays
    config = optimizer.get_config()
    # A schedule takes the place of the rate's variable.
    has_rate = not isinstance(config.get("learning_rate", 0), dict) and bool(rest) and rest[0].shape == ()
    rate = rest.pop(0) if has_rate else None
    pairs = _slot_values(model, optimizer, rest) if rest else []
    pairs.append((optimizer.iterations, steps))
    if rate is not None and hasattr(optimizer.learning_rate, "assign"):
        pairs.append((optimizer.learning_rate, rate))
    keras.backend.batch_set_value([(variable, values_of(array)) for variable, array in pairs])


def restore_once_built(model: Any, arrays: Sequence[Any]) -> None:
    """A checkpoint may be read into a model that makes its weights at its first call."""

    def attempt() -> None:
        try:
            restore(model, arrays)
        except Inexpressible as error:
            toolkit.warn("keras.Model.load_weights", f"{error} The weights are restored, and the optimizer is not.")

    def before_first_step(*args: Any, **kwargs: Any) -> Any:
        del vars(optimizer)["apply_gradients"]
        with tf.init_scope():
            attempt()
        return optimizer.apply_gradients(*args, **kwargs)

    optimizer = model.optimizer
    if model.built:
        attempt()
    else:
        vars(optimizer)["apply_gradients"] = before_first_step


def slots_of(optimizer: Any) -> List[Slot]:
    return [slot for slots in _runs(optimizer) for slot in slots]


def _kind(optimizer: Any) -> str:
    return next((cls.__name__ for cls in type(optimizer).__mro__ if cls.__name__ in _RUNS), "")


def _runs(optimizer: Any) -> List[List[Slot]]:
    config = optimizer.get_config()
    runs = [slots for option, slots in _RUNS.get(_kind(optimizer), ()) if not option or config.get(option)]
    return ([[("_model_variables_moving_average", "")]] if config.get("use_ema") else []) + runs


def _slot_values(model: Any, optimizer: Any, arrays: List[Any]) -> List[Tuple[Any, Any]]:
    kind, runs = _kind(optimizer), _runs(optimizer)
    # Early releases kept velocities that SGD without momentum never reads.
    if kind == "SGD" and not runs and not any(np.any(array) for array in arrays):
        return []
    product = arrays.pop() if kind == "Nadam" and arrays[-1].shape == () else None
    able = [pair for pair in owned_weights(model) if can_train(*pair)]
    # A model that was frozen after it was compiled, as in a GAN, has state for what it no longer lists as trainable.
    for weights in ([weight for owner, weight in able if owner.trainable], [weight for _, weight in able]):
        places = [(weight, slot) for slots in runs for weight in weights for slot in slots]
        if not kind and weights:
            own = _own_variables(optimizer, weights)
            if [tuple(each.shape) for each in own] == [tuple(array.shape) for array in arrays]:
                return list(zip(own, arrays))
        if [tuple(weight.shape) for weight, _ in places] == [tuple(array.shape) for array in arrays]:
            is_legacy = hasattr(optimizer, "get_slot")
            (internals.create_all_weights(optimizer) if is_legacy else optimizer.build)(weights)
            pairs = [(_variable(optimizer, *place), array) for place, array in zip(places, arrays)]
            if product is not None:
                pairs.append(((internals.m_cache if is_legacy else internals.u_product)(optimizer), product))
            return pairs
    raise Inexpressible(f"The {len(arrays)} variables of its optimizer have no place in {type(optimizer).__name__}.")


def _own_variables(optimizer: Any, weights: List[Any]) -> List[Any]:
    """A custom optimizer makes its slots in the same order on either Keras."""
    is_legacy = hasattr(optimizer, "get_slot")
    (internals.create_all_weights(optimizer) if is_legacy else optimizer.build)(weights)
    return [
        each for each in (optimizer.weights if is_legacy else optimizer.variables) if each is not optimizer.iterations
    ]


def _variable(optimizer: Any, weight: Any, slot: Slot) -> Any:
    if hasattr(optimizer, "get_slot"):
        return optimizer.get_slot(weight, slot[1])
    return getattr(optimizer, slot[0])[internals.index_dict(optimizer)[internals.var_key(optimizer)(weight)]]
