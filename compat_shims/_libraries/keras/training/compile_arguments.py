"""The arguments of `Model.compile` in the forms that Keras 1 and 2 took, and the order of all its shims."""

from typing import Any, Dict

from compat_shims._libraries.keras.shared import internals
from compat_shims._libraries.keras.shared.compiling import KERAS_2_ORDER, by_output, enter_compile, output_names
from compat_shims._libraries.keras.shared.training_era import compiled_by_old_code, era_of, remember
from compat_shims.shim import Adapt, Clue, Order
from compat_shims.toolkit import Call, is_running, name_positionals, refusal, run_steps

_UNTIL_2_3 = (*KERAS_2_ORDER[:4], "sample_weight_mode", "weighted_metrics", "target_tensors")
# Each chose between ways of running that gave the same numbers, and only one of which is left.
_WITHOUT_EFFECT = ("experimental_run_tf_function", "cloning")
_REFUSED = {
    "target_tensors": "pass the targets to fit(), as arrays or in a tf.data.Dataset",
    "distribute": "build and compile the model inside `with strategy.scope():`",
    "options": "remove it; it configured a session, and Keras no longer runs one",
    "run_metadata": "use tf.profiler",
    "pss_evaluation_shards": "remove it",
}
_EXPERIMENTAL_STEPS: Dict[str, Any] = {"attribute": "compile", "keyword": "experimental_steps_per_execution"}


def old_arguments(call: Call) -> Any:
    is_keras_3 = is_running("keras", ">=3")
    if is_keras_3 and len(call.args) > 2:
        _old_positions(call)
    enter_compile(call)
    if is_keras_3:
        _old_keywords(call)
        _optimizer_name(call)
        if compiled_by_old_code(call.instance):
            run_steps("keras.old_compile", call)
        _losses_by_output(call)
    return call.proceed()


def _old_positions(call: Call) -> None:
    """The third argument was `metrics`, and is now `loss_weights`."""
    import keras

    remember(call)
    third = [each for each in keras.tree.flatten(call.args[2:3]) if each is not None]
    later = [each for each in call.args[3:6] if each is not None]
    is_old = any(isinstance(each, str) or callable(each) for each in third)
    if not is_old and not (later and not third and era_of(call).precedes("3.0")):
        return
    call.note("Reading the positional arguments in Keras 2's order, with metrics= third.")
    has_mode = any(isinstance(each, str) for each in call.args[4:5])
    has_mode = has_mode or any(isinstance(each, (list, dict)) for each in call.args[5:6])
    name_positionals(call, _UNTIL_2_3 if has_mode else KERAS_2_ORDER)


def _old_keywords(call: Call) -> None:
    kwargs = call.kwargs
    if "sample_weight_mode" in kwargs:
        del kwargs["sample_weight_mode"]
        call.note("Keras now tells sample_weight_mode= from the shape of the weights.")
    for name in _WITHOUT_EFFECT:
        if kwargs.pop(name, None) is not None:
            call.note(f"There is one way left to run a model, so {name}= has nothing to choose.")
    for name, cure in _REFUSED.items():
        value = kwargs.pop(name, None)
        if value is not None and not (isinstance(value, (int, list)) and not value):
            raise refusal(call, f"cannot honour {name}= on Keras 3: {cure}")
    if kwargs.get("steps_per_execution", 1) is None:
        call.note("Reading steps_per_execution=None as 1.")
        kwargs["steps_per_execution"] = 1


def _optimizer_name(call: Call) -> None:
    optimizer = call.kwargs.get("optimizer")
    if isinstance(optimizer, str) and not optimizer.islower():
        import keras

        try:
            call.kwargs["optimizer"] = keras.optimizers.get(optimizer)
        except ValueError:
            call.kwargs["optimizer"] = keras.optimizers.get(optimizer.lower())
            call.note(f"Reading the optimizer's name {optimizer!r} without regard to case.")


def _losses_by_output(call: Call) -> None:
    """Keras 3 wants an entry for every output, and as many weights as losses."""
    names = output_names(call.instance)
    loss, weights = call.kwargs.get("loss"), call.kwargs.get("loss_weights")
    if isinstance(loss, list) and loss and all(each is None for each in loss) and compiled_by_old_code(call.instance):
        call.note("A list with no loss for any output stands for loss=None.")
        call.kwargs["loss"] = call.kwargs["loss_weights"] = loss = None
    if len(names) < 2 or loss is None or isinstance(internals.outputs_struct(call.instance), dict):
        return
    is_partial = any(isinstance(each, dict) and set(each) < set(names) for each in (loss, weights))
    is_shared = not isinstance(loss, (list, tuple, dict)) and isinstance(weights, (list, tuple, dict))
    is_mixed = isinstance(loss, (list, tuple)) and isinstance(weights, dict) and sorted(names) != names
    if is_partial or is_shared or (is_mixed and era_of(call).precedes("3.0")):
        call.note("Matching loss= and loss_weights= to the outputs by name.")
        call.kwargs["loss"] = by_output(loss, names, None)
        call.kwargs["loss_weights"] = None if weights is None else by_output(weights, names, 1.0)


SHIMS = [
    Adapt(
        "keras.Model.compile.arguments",
        old_arguments,
        wraps="keras.Model.compile",
        renamed={"experimental_steps_per_execution": "steps_per_execution"},
        changed="3.0",
        versions=">=2.6",
        reason="compile() lost some arguments, and takes the others in a new order and in fewer forms.",
        fix="pass metrics= by keyword, remove the old keywords, and give every output a loss and a weight",
        keywords=("sample_weight_mode", "target_tensors", "distribute"),
        dropped=("experimental_run_tf_function",),
        symptom="got an unexpected keyword argument 'sample_weight_mode'",
    ),
    Order(
        "keras.Model.compile",
        # It only reads the optimizer's name, which the next one replaces.
        "keras.Model.compile.adagrad",
        # Early, since the others would read the positional arguments in today's order.
        "keras.Model.compile.arguments",
        "keras.Model.compile.graph_optimizer",
        "keras.optimizers.TFOptimizer.on_keras_2",
        "keras.Model.compile.optimizer_state",
        "keras.Model.compile.optimizer_state.on_keras_2",
        "keras.Model.compile.output_names.on_keras_2",
        # `metrics` goes by the names of the losses, which `losses` wraps, and `results` by the metrics that it chose.
        "keras.Model.compile.metrics",
        "keras.Model.compile.results",
        "keras.Model.compile.losses",
        "keras.Model.compile.trainable",
        # Losses made of a model's tensors. Last, since it replaces functions that the others have to recognize.
        "keras.Model.compile.model_tensors",
    ),
    Clue("keras", before="3.0", attribute="compile", keyword="sample_weight_mode"),
    # Only TensorFlow 2.3 had no other name for it.
    Clue("keras", since="2.4", before="3.0", **_EXPERIMENTAL_STEPS),
    Clue("tensorflow", since="2.3", before="2.4", made_by="keras", accepted_until="2.16", **_EXPERIMENTAL_STEPS),
]
