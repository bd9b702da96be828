"""A loss that was added outside `call` stayed. Keras 3 clears such losses at each call."""

from functools import partial
from typing import Any, List

from compat_shims._libraries.keras.shared import internals
from compat_shims._libraries.keras.shared.one_layer import around
from compat_shims._libraries.keras.shared.user_objects import is_number
from compat_shims.toolkit import Call, argument


def add_constants(call: Call) -> Any:
    """Takes the losses that Keras 3 would refuse and that need no Keras tensor, and passes the others on."""
    import keras
    from keras.src.backend.common import global_state

    layer, key = call.instance, "losses" if "losses" in call.kwargs else "loss"
    is_graph = isinstance(layer, keras.Function)
    is_in_call = global_state.get_global_attribute("current_call_ctx") is not None
    if is_in_call and not is_graph:
        return call.proceed()
    taken: List[Any] = []
    others: List[Any] = []
    for loss in keras.tree.flatten(argument(call, 0, key)):
        is_value = is_number(loss) or type(loss).__name__ == "ndarray" or (is_graph and keras.ops.is_tensor(loss))
        (taken if is_value else others).append(loss)
    if not taken:
        return call.proceed()
    call.note()
    for loss in taken:
        if is_in_call:
            internals.losses(layer).append(keras.ops.cast(loss, keras.config.floatx()))
        else:
            _keep(layer, loss)
    call.args, call.kwargs = (others,), {}
    return call.proceed() if others else None


def _keep(layer: Any, loss: Any) -> None:
    import keras

    if keras.ops.is_tensor(loss) and keras.backend.backend() == "tensorflow":
        from compat_shims._libraries.keras.layers.added_losses.weight_terms import warn_of_constants

        warn_of_constants(loss)
    around(layer, internals.get_own_losses, partial(_with_constant, loss))


def _with_constant(loss: Any, own: Any) -> List[Any]:
    import keras

    return [*own(), keras.ops.mean(keras.ops.cast(loss, keras.config.floatx()))]
