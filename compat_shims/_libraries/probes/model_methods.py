"""`fit`, `evaluate` and `predict` in all their forms."""

from typing import Any, Dict, List, Optional

from compat_shims._libraries.probes import layer_outputs, model_data, model_parts, places, python_streams, quantities
from compat_shims._libraries.probes.fixed_noise import SHUFFLING
from compat_shims._libraries.probes.hooks import Call, wrap
from compat_shims._libraries.probes.tape import Quantity, Tape

# Of `callbacks` and `shuffle`, counting the model.
_POSITIONS = {"fit": (6, 9), "fit_generator": (5, None)}
_OTHERS = (
    *("evaluate", "evaluate_generator", "predict", "predict_generator"),
    *("train_on_batch", "test_on_batch", "predict_on_batch"),
)
_NO_RESULTS = ("batch", "size", "num_steps")


def attach(tape: Tape, module: Any) -> None:
    for model in filter(None, [vars(module).get("Model")]):
        for name in _POSITIONS:
            wrap(model, name, _fit, tape, name)
        for name in _OTHERS:
            wrap(model, name, _run_once, tape, name)


def _before(tape: Tape, kind: str, method: str, call: Call, feeds: model_data.Feeds) -> List[Quantity]:
    model = call.args[0]
    inputs, targets = feeds.first_batch(call, method)
    with tape.recording():
        found = model_parts.start(tape, kind, model)
        found += layer_outputs.on_a_few_rows(tape, kind, model, inputs)
        # That call has built a model which was waiting for its first batch.
        found += model_parts.start(tape, kind, model)
        return found + quantities.of_inputs("x", inputs) + quantities.of_inputs("y", targets)


def _run_once(tape: Tape, method: str, call: Call) -> Any:
    if not tape.is_listening():
        return call.proceed()
    model, kind = call.args[0], method.replace("_generator", "")
    with tape.busy(), python_streams.put_back(), model_data.Feeds(tape) as feeds:
        found = _before(tape, kind, method, call, feeds)
        result = call.proceed()
        feeds.used = call.get(2, "steps") if method != kind else call.kwargs.get("steps")
    with tape.recording():
        found += quantities.of_all("result", "the output" if "predict" in kind else "the result", result)
        found += model_parts.now(tape, model) if kind == "train_on_batch" else []
        about = "" if "predict" in kind else model_parts.compiled_with(model)
        tape.event(kind, places.here(), found, kind == "train_on_batch", about)
    return result


def _fit(tape: Tape, method: str, call: Call) -> Any:
    if not tape.is_listening():
        return call.proceed()
    callbacks_at, shuffle_at = _POSITIONS[method]
    if call.get(shuffle_at, "shuffle", True):
        tape.note(SHUFFLING)
    if shuffle_at or len(call.args) < 12:
        call.set(shuffle_at, "shuffle", False)
    with tape.busy(), python_streams.put_back(), model_data.Feeds(tape) as feeds:
        callback = _callback(tape, call.args[0], _before(tape, "fit", method, call, feeds), feeds)
        given = call.get(callbacks_at, "callbacks")
        if model_parts.is_a(given, "CallbackList"):
            given.append(callback)
        else:
            call.set(callbacks_at, "callbacks", [*(each for _, each in quantities.leaves(given)), callback])
        return call.proceed()


def _callback(tape: Tape, model: Any, waiting: List[Quantity], feeds: model_data.Feeds) -> Any:
    place, about = places.here(), model_parts.compiled_with(model)

    class Recorder(model_parts.part_of_keras(model, "callbacks").Callback):  # type: ignore[misc]
        def on_batch_end(self, batch: int, logs: Optional[Dict[str, Any]] = None) -> None:
            with tape.recording():
                feeds.used = (feeds.used or 0) + 1
                # After an epoch's first batch some releases give the batch's values, and others running means.
                found = waiting + _logged(logs if batch == 0 else None) + model_parts.now(tape, model)
                waiting.clear()
                tape.event("fit", place, found, True, about)

        def on_epoch_end(self, epoch: int, logs: Optional[Dict[str, Any]] = None) -> None:
            with tape.recording():
                tape.event("epoch", place, _logged(logs), False, about)

    return Recorder()


def _logged(logs: Optional[Dict[str, Any]]) -> List[Quantity]:
    names = sorted(set(logs or ()).difference(_NO_RESULTS), key=lambda name: (name != "loss", name))
    return [each for name in names for each in quantities.of_all("log", name, (logs or {})[name])]
