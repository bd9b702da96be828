"""`fit`, `evaluate`, `predict` and the `*_on_batch` methods, called the old way."""

from functools import partial
from types import GeneratorType
from typing import Any, Callable, Dict, Optional, Tuple

import keras

from compat_shims._libraries.keras.shared import internals
from compat_shims._libraries.keras.shared.compiling import output_names
from compat_shims._libraries.keras.shared.training_era import compiled_by_old_code, era_of, is_standalone, predates
from compat_shims._libraries.keras.shared.user_objects import override
from compat_shims._libraries.keras.training.fit import (
    array_steps,
    array_stream,
    batches,
    callback_logs,
    class_weights,
    feeding,
)
from compat_shims._libraries.keras.training.fit.arguments import EVALUATE, FIT, PREDICT, WORKERS, plain_arguments
from compat_shims._libraries.keras.training.results.compiled_results import names_in_order, running_means
from compat_shims._libraries.keras.training.trainable_weights import is_pinned
from compat_shims.toolkit import Call, Era, is_running, name_positionals, run_steps

# Its steps are given the era, the model, the weights and the targets.
_DATA_JOB = "keras.training_data"


def fit(call: Call) -> Any:
    name_positionals(call, FIT)
    for name in call.kwargs.keys() & WORKERS:
        call.proves_age(f"passes {name}=")
    kwargs, era, workers = call.kwargs, era_of(call), _take_workers(call)
    plain_arguments(call, "steps_per_epoch", "validation_steps")
    class_weights.drop_inert_class_weight(call)
    class_weights.as_sample_weights(call)
    weights = [kwargs.get("sample_weight"), kwargs.get("class_weight")]
    run_steps(_DATA_JOB, era, call.instance, weights, kwargs.get("y"))
    if era.precedes("3.0"):
        callback_logs.add_callbacks(call, era, running_means)
        array_steps.for_fit(call)
        array_stream.read_on_across_epochs(call)
        array_steps.validate_in_training_batches(call)

    x, class_weight = kwargs.get("x"), kwargs.get("class_weight")
    if _needs_feeding(x, era, workers) or (class_weight and isinstance(x, GeneratorType)):
        prepare: Any = batches.plain_batch
        if class_weight:
            prepare = partial(class_weights.weighted_batch, output_names(call.instance), class_weight)
        epochs = max(kwargs.get("epochs", 1) - kwargs.get("initial_epoch", 0), 1)
        shuffle = bool(kwargs.get("shuffle", True))
        kwargs["x"], steps = _fed(call, x, prepare, kwargs.get("steps_per_epoch"), workers, shuffle, epochs)
        kwargs.update(steps_per_epoch=steps, shuffle=False, class_weight=None)
    if _needs_feeding(kwargs.get("validation_data"), era, workers):
        data, steps = kwargs["validation_data"], kwargs.get("validation_steps")
        kwargs["validation_data"], kwargs["validation_steps"] = _fed(call, data, batches.plain_batch, steps, workers)
    history = call.proceed()
    if compiled_by_old_code(call.instance):
        _order_history(call.instance, history.history, era)
    return history


def evaluate(call: Call) -> Any:
    if internals.use_cached_eval_dataset.confirmed() in call.kwargs:
        return call.proceed()
    has_workers = len(call.args) > len(EVALUATE) and not isinstance(call.args[len(EVALUATE)], bool)
    name_positionals(call, (*EVALUATE, *(WORKERS if has_workers else ()), "return_dict"))
    run_steps(_DATA_JOB, era_of(call), call.instance, call.kwargs.get("sample_weight"), None)
    return _run_once(call, array_steps.for_evaluate, lambda: batches.plain_batch)


def predict(call: Call) -> Any:
    name_positionals(call, PREDICT)
    if "verbose" not in call.kwargs and call.era().precedes("2.9"):
        call.note("Showing no progress bar unless asked.", because=call.era().because())
        call.kwargs["verbose"] = 0
    return _flat_list(call, _run_once(call, array_steps.for_predict, lambda: feeding.inputs_only(call.instance)))


def train_on_batch(call: Call) -> Any:
    return _on_batch(call, ("x", "y", "sample_weight", "class_weight"))


def test_on_batch(call: Call) -> Any:
    return _on_batch(call, ("x", "y", "sample_weight"))


def predict_on_batch(call: Call) -> Any:
    name_positionals(call, ("x",))
    _plain_batch(call)
    return _flat_list(call, call.proceed())


def _flat_list(call: Call, predictions: Any) -> Any:
    """Before TensorFlow 2.2, a model whose outputs are nested or named predicted one list of arrays."""
    arrays = keras.tree.flatten(predictions)
    is_nested = isinstance(predictions, (list, tuple)) and any(map(keras.tree.is_nested, predictions))
    if not (is_nested or isinstance(predictions, dict)) or not predates(call.era(), "2.3", "What predict() returns"):
        return predictions
    call.note("Returning the predictions as one flat list.", because=call.era().because())
    return arrays if len(arrays) > 1 else arrays[0]


def _plain_batch(call: Call) -> None:
    plain_arguments(call)
    for name in ("x", "y"):
        if batches.holds_objects(call.kwargs.get(name)):
            call.note("Reading arrays of objects as arrays of floats.")
            call.kwargs[name] = batches.as_arrays(call.kwargs[name])


def _on_batch(call: Call, shared: Tuple[str, ...]) -> Any:
    model, era = call.instance, era_of(call)
    if not era.precedes("3.0") and "reset_metrics" not in call.kwargs:
        if is_running("keras", "<3.15") and is_pinned(model):
            call.note("Giving the batch's own results, and not running means.")
            model.reset_metrics()
        return call.proceed()
    name_positionals(call, (*shared, "reset_metrics", "return_dict"))
    _plain_batch(call)
    class_weights.drop_inert_class_weight(call)
    class_weights.as_sample_weights(call)
    run_steps(_DATA_JOB, era, model, call.kwargs.get("sample_weight"), call.kwargs.get("y"))
    batches.keep_ranks_steady(call)
    if call.kwargs.pop("reset_metrics", True):
        model.reset_metrics()
    else:
        call.note("Letting the metrics accumulate from batch to batch.")
    # Whether Keras 3 resets them itself depends on its release.
    override(model, "reset_metrics", lambda: None)
    try:
        return call.proceed()
    finally:
        del vars(model)["reset_metrics"]


def _run_once(call: Call, read_steps: Callable[[Call], None], preparer: Callable[[], feeding.Prepare]) -> Any:
    kwargs, workers = call.kwargs, _take_workers(call)
    plain_arguments(call, "steps")
    class_weights.as_sample_weights(call)
    read_steps(call)
    if _needs_feeding(kwargs.get("x"), era_of(call), workers):
        kwargs["x"], kwargs["steps"] = _fed(call, kwargs["x"], preparer(), kwargs.get("steps"), workers)
    return call.proceed()


def _take_workers(call: Call) -> Dict[str, Any]:
    workers = {name: call.kwargs.pop(name) for name in WORKERS if name in call.kwargs}
    if workers:
        call.note("Passing workers=, use_multiprocessing= and max_queue_size= on to any Sequence.")
    return workers


def _is_sequence(data: Any) -> bool:
    return isinstance(data, keras.utils.PyDataset) and hasattr(data, "__len__")


def _needs_feeding(data: Any, era: Era, workers: Dict[str, Any]) -> bool:
    if _is_sequence(data) or isinstance(data, GeneratorType):
        return bool(workers) or era.precedes("3.0")
    # Keras 3 rejects every other iterator, such as a zip of two generators.
    return hasattr(data, "__next__") and not isinstance(data, keras.utils.PyDataset)


def _fed(
    call: Call,
    data: Any,
    prepare: feeding.Prepare,
    steps: Optional[int],
    workers: Dict[str, Any],
    shuffle: bool = False,
    epochs: int = 1,
) -> Tuple[Any, Optional[int]]:
    model, era = call.instance, era_of(call)
    call.note("Drawing batches in Keras 2's order.", because=era.because())
    if _is_sequence(data):
        steps = steps or len(data)
        if steps == len(data) or (steps < len(data) and not (era.precedes("2.4") and is_standalone(era))):
            return feeding.Epochs(model, data, prepare, steps, shuffle, workers), None
        data = feeding.cycled(data, shuffle)
    if workers.get("workers", 1) > 1 or workers.get("use_multiprocessing"):
        call.note("These batches must come in order, so one background thread draws them.", fidelity="approximate")
    return feeding.stream(model, data, prepare, steps and steps * epochs), steps


def _order_history(model: Any, history: Dict[str, Any], era: Era) -> None:
    """Keras 3 sorts the keys, and some programs take them by position."""
    prefixes = ("val_", "") if era.precedes("2.4") and is_standalone(era) else ("", "val_")
    known = [prefix + name for prefix in prefixes for name in names_in_order(model) if prefix + name in history]
    for name in known + [name for name in history if name not in known]:
        history[name] = history.pop(name)
