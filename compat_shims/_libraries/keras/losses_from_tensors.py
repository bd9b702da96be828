"""In Keras 2 a loss could be made of any of a model's tensors, as in every variational autoencoder of the time."""

import functools
from contextlib import ExitStack
from typing import Any, Callable, Dict, List

from compat_shims._libraries.keras.shared import internals
from compat_shims._libraries.keras.shared.one_layer import around
from compat_shims._libraries.keras.shared.user_functions import mentions, reads_keras_tensors
from compat_shims.shim import Adapt
from compat_shims.toolkit import Call, resolve


def _compile_with_captures(call: Call) -> Any:
    import keras

    if not internals.functional.get(call.instance, isinstance(call.instance, keras.Function)):
        return call.proceed()

    def adapted(value: Any) -> Any:
        if isinstance(value, dict):
            items = {key: adapted(each) for key, each in value.items()}
            return value if all(items[key] is value[key] for key in value) else items
        if isinstance(value, (list, tuple)):
            parts = [adapted(each) for each in value]
            return value if all(new is old for new, old in zip(parts, value)) else parts
        if isinstance(value, (keras.Loss, keras.Metric)):
            _adapt_parts(value, adapted)
            return value
        return _with_values(value, call) if reads_keras_tensors(value) or _follows_history(value) else value

    call.args = tuple(adapted(call.args))
    call.kwargs = adapted(call.kwargs)
    return call.proceed()


def _adapt_parts(holder: Any, adapted: Callable[[Any], Any]) -> None:
    """A loss or metric object computes in its own `call`, or holds the function or the object that does."""
    for name in ("call", "fn", internals.metric_fn.name, "_loss"):
        part = getattr(holder, name, None)
        new = adapted(part)
        if new is not part:
            vars(holder)[name] = new


def _with_values(function: Any, call: Call) -> Any:
    from compat_shims._libraries.keras.backend import learning_phase
    from compat_shims._libraries.keras.tensors import evaluation

    tap, follows_history = evaluation.Tap(call.instance), _follows_history(function)
    before_step: List[Any] = []
    if follows_history:
        around(call.instance, "compute_loss", functools.partial(_keep_weights, call.instance, tap, before_step))

    @functools.wraps(function)
    def loss(*args: Any, **kwargs: Any) -> Any:
        if follows_history:
            _mark_origin(args[1] if len(args) > 1 else kwargs["y_pred"], call, tap.latest)
        with tap.values(learning_phase.is_training(), on_use=call.note), _earlier_weights(tap, before_step):
            return evaluation.concrete(_converted(function)(*args, **kwargs))

    loss.__name__ = getattr(function, "__name__", None) or function.func.__name__
    loss.autograph_info__ = None  # type: ignore[attr-defined]
    return loss


def _follows_history(function: Any) -> bool:
    """A loss could find the layer that made its prediction, and from there that layer's input."""
    return mentions(function, internals.keras_history.name)


def _keep_weights(model: Any, tap: Any, kept: List[Any], compute_loss: Any, *args: Any, **kwargs: Any) -> Any:
    """Keras 3 computes the metrics after the optimizer's step. One that runs a layer again needs the weights before."""
    kept.clear()
    loss = compute_loss(*args, **kwargs)
    kept.extend([tap.latest, [(each, resolve("tensorflow.identity")(each.value)) for each in model.trainable_weights]])
    return loss


def _earlier_weights(tap: Any, kept: List[Any]) -> Any:
    if not kept or kept[0] is not tap.latest:
        return ExitStack()
    return resolve("keras.StatelessScope")(kept[1], initialize_variables=False)


def _mark_origin(prediction: Any, call: Call, values: Dict[int, Any]) -> None:
    outputs = call.instance.outputs
    matching = [each for each in outputs if values.get(id(each)) is prediction or len(outputs) == 1]
    if matching:
        call.note("The prediction names the layer that made it.")
        internals.keras_history.set(prediction, internals.keras_history(matching[0]))


def _converted(function: Any) -> Any:
    """Under our wrapper the user's function must still get AutoGraph, if it would have."""
    import tensorflow as tf

    autograph = tf.__internal__.autograph
    return autograph.tf_convert(function, autograph.control_status_ctx())


SHIMS = [
    Adapt(
        "keras.Model.compile.model_tensors",
        _compile_with_captures,
        wraps="keras.Model.compile",
        changed="3.0",
        reason="A loss or metric function uses tensors of the model besides its two arguments.",
        fix="compute it in a layer's call(), with self.add_loss()",
        symptom="Tried to convert 'x' to a tensor and failed",
    ),
]
