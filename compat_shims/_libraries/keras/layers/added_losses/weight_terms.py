"""An expression of weights was part of the graph, and is now computed once, where it is written.

Its operations are recorded then, and made again wherever a traced function takes the result in.
"""

import sys
from functools import partial
from typing import Any, List

import keras
import tensorflow as tf

from compat_shims import toolkit
from compat_shims._libraries.keras.layers.added_losses.recording import Recorder, recompute, term_of
from compat_shims._libraries.keras.shared import age, any_keras_3, internals
from compat_shims._libraries.keras.shared.graph_mode import asks_for_graph
from compat_shims.toolkit import Call, Change, argument

_RUNS = ("fit", "evaluate", "predict", "train_on_batch", "test_on_batch", "predict_on_batch")
_SUBJECT = "Whether a tensor that is computed from weights follows them"
_ADVICE = (
    "Compute it inside the loss function or the layer's call(), or add it by itself, as a function: "
    "model.add_loss(lambda: K.sum(K.square(layer.kernel)))."
)


def may_be_for_a_graph(code: age.CodeAge) -> bool:
    if code.is_tf_keras:
        return code.is_before("2.4", "") or (code.is_old and asks_for_graph())
    return code.may_be_old() and not code.era.follows("2.4")


def start_recording(change: Change, call: Call) -> Any:
    """From the first weight on."""
    made = call.proceed()
    if tf.executing_eagerly() and may_be_for_a_graph(age.CodeAge(toolkit.caller_code("keras"))):
        recorder = toolkit.kept(Recorder)
        if recorder.has_gaps:
            change.on_undo(recorder.pause)
            change.wrap("tf.python.framework.func_graph.FuncGraph.capture", _capture)
            change.wrap("keras.layers.Layer.add_loss", _add_loss)
            if toolkit.is_running("keras", ">=3"):
                change.wrap("keras.src.models.functional.Functional.add_loss", _add_loss)
                # With this, `array * weight` is left to the weight, and gives a tensor.
                change.set(any_keras_3.weight_class(), "__array_priority__", 100)
            for name in _RUNS:
                change.wrap("keras.Model." + name, _run_unrecorded)
        recorder.start()
    return made


def _run_unrecorded(call: Call) -> Any:
    recorder = toolkit.kept(Recorder)
    was_on = recorder.is_on
    recorder.pause()
    try:
        return call.proceed()
    finally:
        if was_on:
            recorder.resume()


def _capture(call: Call) -> Any:
    term = term_of(argument(call, 0, "tensor"))
    # In a scratch graph Keras only works out shapes.
    if term is None or "scratch_graph" in call.instance.name or not may_be_for_a_graph(term.age):
        return call.proceed()
    # In TensorFlow 2 a copy of the weights may be meant to stay as it is. As an added loss it would be of no use.
    is_meant_to_follow = term.age.is_old and (term.is_in_added_loss or asks_for_graph())
    if not is_meant_to_follow and not term.age.is_before("2.4", _SUBJECT):
        return call.proceed()
    if not term.is_whole:
        _warn("A tensor was computed from weights by a compiled function, and keeps the value that it had then.")
        return call.proceed()
    call.note(because=term.age.because())
    with call.instance.as_default():
        return recompute(term)


def _add_loss(call: Call) -> Any:
    name = next(iter(call.kwargs.keys() & {"loss", "losses"}), "")
    given = call.args[0] if call.args else call.kwargs.get(name)
    if not may_be_for_a_graph(age.CodeAge(toolkit.caller_code("keras"))) or _is_in_a_call():
        return call.proceed()
    losses = [_following(call, loss) for loss in tf.nest.flatten(given)]
    if any(new is not old for new, old in zip(losses, tf.nest.flatten(given))):
        call.args, call.kwargs = (losses,), {}
    return call.proceed()


def _is_in_a_call() -> bool:
    """A loss from a layer's call() is for that call alone."""
    frame = sys._getframe()
    while frame.f_back:
        frame = frame.f_back
        name = frame.f_code.co_name
        if name in ("build", "__init__", "__call__") and isinstance(frame.f_locals.get("self"), keras.layers.Layer):
            return name == "__call__"
    return False


def _following(call: Call, loss: Any) -> Any:
    term = term_of(loss)
    if term is not None and term.is_whole:
        call.note(because=term.age.because())
        return partial(recompute, term)
    for operand in _constants_in(loss):
        term = term_of(operand)
        if term is not None:
            term.is_in_added_loss = True
        elif toolkit.kept(Recorder).has_gaps and not toolkit.is_running("keras", ">=3"):
            warn_of_constants(operand)
    return loss


def warn_of_constants(loss: Any) -> None:
    """A term that was not recorded does not say what it was made of."""
    is_recorded = not toolkit.kept(Recorder).has_gaps and may_be_for_a_graph(age.current())
    if not is_recorded and _constants_in(loss):
        _warn(
            "This added loss has a term that depends on no input, and so was computed once, beforehand. If it is made "
            "of weights, as a penalty on a kernel is, training ignores it."
        )


def _warn(text: str) -> None:
    toolkit.warn("keras.Model.add_loss", f"{text} {_ADVICE}")


def _constants_in(loss: Any) -> List[Any]:
    """The eager operands of the operations behind a loss. What a layer is given is the model's own affair."""
    found, seen, pending = [], set(), [loss]
    while pending:
        value = pending.pop()
        history = getattr(value, internals.keras_history.name, None)
        if isinstance(value, tf.__internal__.EagerTensor):
            found += [value] if value.dtype.is_floating else []
        elif history is not None and id(value) not in seen:
            seen.add(id(value))
            pending += _operands(history[0], internals.inbound_nodes(history[0])[history[1]])
    return found


def _operands(operation: Any, node: Any) -> List[Any]:
    if toolkit.is_running("keras", ">=3"):
        given = [node.arguments.args, node.arguments.kwargs, getattr(getattr(operation, "template", None), "value", ())]
    else:
        given = [node.call_args, node.call_kwargs]
        if any(map(term_of, tf.nest.flatten(given))):
            # Keras 2 would say that the weights which this operation reads are not trained.
            internals.already_warned.set(operation, True)
    operands: List[Any] = tf.nest.flatten(given)
    if isinstance(operation, keras.layers.Layer) and "OpLambda" not in type(operation).__name__:
        return [each for each in operands if not isinstance(each, tf.__internal__.EagerTensor)]
    return operands
