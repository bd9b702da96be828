"""`add_loss`, `add_metric` and `add_update` as Keras 2 had them."""

from functools import partial
from typing import Any, Dict, List

from compat_shims._libraries.keras.shared import age, internals
from compat_shims._libraries.keras.shared.one_layer import around, outside_tracing, passed_on, unlocked
from compat_shims.shim import Adapt, Clue, Fallback, Order, Patch
from compat_shims.toolkit import Call, Change, argument, name_positionals

_WEIGHT_TERMS = "keras.weight_terms"
_WEIGHTS = frozenset(
    "add_loss add_weight kernel recurrent_kernel depthwise_kernel pointwise_kernel bias embeddings gamma beta "
    "weights trainable_weights trainable_variables variable".split()
)
_ADD_LOSS = ("keras.layers.Layer.add_loss", "keras.src.models.functional.Functional.add_loss")
_OUTER_TENSORS = _ADD_LOSS[0] + ".outer_tensors"
_OUTER_ADVICE: Dict[str, Any] = {
    "reason": "A layer's call() could add a loss made of the model's other tensors.",
    "fix": "pass those tensors to the layer as inputs",
}


def add_loss(call: Call) -> Any:
    import keras

    layer = call.instance
    if len(call.args) > 1 or not {"inputs", "losses"}.isdisjoint(call.kwargs):
        call.note("inputs= only said what a loss depends on, which Keras now finds out.")
        call.args, call.kwargs = (argument(call, 0, "losses"),), {}
    losses = keras.tree.flatten(argument(call, 0, "loss"))
    is_graph = isinstance(layer, keras.Function)
    if not is_graph and all(map(keras.ops.is_tensor, losses)):
        return call.proceed()
    call.note()
    with passed_on():
        for loss in losses:
            if is_graph and keras.backend.backend() == "tensorflow":
                from compat_shims._libraries.keras.layers.added_losses.weight_terms import warn_of_constants

                warn_of_constants(loss)
            if isinstance(loss, keras.KerasTensor):
                from compat_shims._libraries.keras.layers.added_losses import side_outputs

                side_outputs.add(layer, loss)
            elif callable(loss):
                around(layer, internals.get_own_losses, partial(_with_loss, loss))
            elif loss is not None:
                keras.layers.Layer.add_loss(layer, keras.ops.convert_to_tensor(loss))


def _with_loss(compute: Any, own: Any) -> List[Any]:
    import keras

    return [*own(), keras.ops.convert_to_tensor(compute())]


def add_metric(call: Call) -> None:
    import keras

    caller = age.current()
    is_name_second = len(call.args) > 1 and call.args[1] != "mean"
    name_positionals(call, ("value", "name", "aggregation") if is_name_second else ("value", "aggregation", "name"))
    layer, value, name = call.instance, call.kwargs["value"], call.kwargs.get("name")
    call.note(because=caller.because())
    with passed_on():
        if not name or call.kwargs.get("aggregation") not in (None, "mean"):
            raise ValueError("compat_shims: add_metric needs a name, and can only take the mean of a value.")
        if isinstance(value, keras.KerasTensor):
            from compat_shims._libraries.keras.layers.added_losses import side_outputs

            side_outputs.add(layer, value, name)
            return
        metric = next((each for each in internals.metrics(layer) if each.name == name), None)
        if metric is None:
            with outside_tracing(), unlocked(layer):
                metric = internals.tracker(layer).track(keras.metrics.Mean(name=name))
        metric.update_state(value)


def add_update(layer: Any, updates: Any, inputs: Any = None) -> None:
    """An assignment has run by the time it gets here, so only functions and pairs are left to do."""
    for update in updates if isinstance(updates, list) else [updates]:
        if callable(update):
            if layer.trainable:
                update()
        elif isinstance(update, tuple) and len(update) == 2 and hasattr(update[0], "assign"):
            from keras.src.backend.common import global_state

            is_training = getattr(global_state.get_global_attribute("current_call_ctx"), "training", False)
            if getattr(layer, "stateful", False) or (is_training and layer.trainable):
                update[0].assign(update[1])


def record_weight_terms(change: Change) -> None:
    code = change.code
    if code is None or code.facts is None or _WEIGHTS.isdisjoint(code.facts.attributes):
        return
    if age.CodeAge(code).may_be_old():
        import keras

        if keras.backend.backend() == "tensorflow":
            from compat_shims._libraries.keras.layers.added_losses.weight_terms import start_recording

            change.wrap("keras.layers.Layer.add_weight", partial(start_recording, change))


SHIMS = [
    *(
        Adapt(
            name,
            add_loss,
            changed="3.0",
            reason="Keras 3 takes a loss only as a tensor, from inside call().",
            fix="add the loss inside a layer's call()",
            keywords=("losses",),
            dropped=("inputs",),
            symptom="`add_loss()` can only be called from inside `build()` or `call()`",
        )
        for name in _ADD_LOSS
    ),
    Patch(
        _WEIGHT_TERMS,
        record_weight_terms,
        per_file=True,
        versions=">=2.13",
        reason="A tensor that was computed from weights followed them, and had gradients. Now it is a constant.",
        fix="compute it inside the loss function or a layer's call(), or pass add_loss a function",
    ),
    Adapt(_OUTER_TENSORS, f"{__name__}.outer_tensors:add_loss", wraps=_ADD_LOSS[0], changed="2.4", **_OUTER_ADVICE),
    Adapt(
        _OUTER_TENSORS + ".values",
        f"{__name__}.outer_tensors:keep_values",
        wraps="keras.src.engine.functional.Functional._compute_tensor_usage_count",
        versions=">=2.13,<3",
        armed_by=_OUTER_TENSORS,
        **_OUTER_ADVICE,
    ),
    *(
        Adapt(
            name + ".constants",
            f"{__name__}.constant_losses:add_constants",
            wraps=name,
            changed="3.0",
            reason="A number could be added as a loss, and counted at every step.",
            fix="add the loss as a tensor, inside a layer's call()",
        )
        for name in _ADD_LOSS
    ),
    *(Order(name, _WEIGHT_TERMS, _OUTER_TENSORS, name + ".constants", name) for name in _ADD_LOSS),
    Adapt(
        "keras.layers.Layer.add_metric",
        add_metric,
        changed="3.0",
        reason="Keras 3's add_metric only raises.",
        fix="keep a keras.metrics.Mean in the layer, and update it in call()",
        symptom="Layer `add_metric()` method is deprecated",
    ),
    Fallback(
        "keras.layers.Layer.add_update",
        add_update,
        removed="3.0",
        fidelity="approximate",
        reason="An assignment that is passed in has run already, also outside training.",
        fix="assign to the variable in call(), under `if training:`",
    ),
    Clue("keras", before="3.0", attribute="add_metric", keyword="name"),
]
