"""The arguments of `Model.compile`, in the forms that Keras 1 and 2 took."""

from typing import Any, Dict, List, Optional

from compat_shims._libraries.keras.shared import training_era
from compat_shims.toolkit import Call, is_running, name_positionals, refusal

_SHARED = ("optimizer", "loss")
_UNTIL_2_3 = (*_SHARED, "metrics", "loss_weights", "sample_weight_mode", "weighted_metrics", "target_tensors")
_TODAY = (*_SHARED, "loss_weights", "metrics", "weighted_metrics", "run_eagerly", "steps_per_execution", "jit_compile")
_SINCE_2_4 = (*_SHARED, "metrics", "loss_weights", *_TODAY[4:])

# Each chose between ways of running that gave the same numbers, and only one of which is left.
_WITHOUT_EFFECT = ("experimental_run_tf_function", "cloning")
_REFUSED = {
    "target_tensors": "pass the targets to fit(), as arrays or in a tf.data.Dataset",
    "distribute": "build and compile the model inside `with strategy.scope():`",
    "options": "remove it; it configured a session, and Keras no longer runs one",
    "run_metadata": "use tf.profiler",
    "pss_evaluation_shards": "remove it",
}


def old_arguments(call: Call) -> Any:
    training_era.remember(call)
    if is_running("keras", ">=3"):
        _name_arguments(call)
        _old_keywords(call)
        _old_optimizer(call)
        _fresh_slots(call)
        _losses_by_output(call)
    else:
        name_positionals(call, (*_SINCE_2_4, "pss_evaluation_shards"))
    return call.proceed()


def output_names(model: Any) -> List[str]:
    """The names that an argument can give the outputs by. Empty where they are not known before the first call."""
    outputs = getattr(model, "_outputs_struct", None)
    return sorted(outputs) if isinstance(outputs, dict) else list(getattr(model, "output_names", None) or ())


def _name_arguments(call: Call) -> None:
    """The third argument was `metrics`, and is now `loss_weights`."""
    import keras

    third = [each for each in keras.tree.flatten(call.args[2:3]) if each is not None]
    later = [each for each in call.args[3:6] if each is not None]
    is_old = any(isinstance(each, str) or callable(each) for each in third)
    if not is_old and not (later and not third and training_era.era_of(call).precedes("3.0")):
        name_positionals(call, (*_TODAY, "auto_scale_loss"))
        return
    call.note("Reading the positional arguments in Keras 2's order, with metrics= third.")
    has_mode = any(isinstance(each, str) for each in call.args[4:5])
    has_mode = has_mode or any(isinstance(each, (list, dict)) for each in call.args[5:6])
    name_positionals(call, _UNTIL_2_3 if has_mode else _SINCE_2_4)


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


def _old_optimizer(call: Call) -> None:
    optimizer = call.kwargs.get("optimizer")
    if any(cls.__module__ == "tensorflow.python.training.optimizer" for cls in type(optimizer).__mro__):
        from compat_shims._fallbacks.keras_training.optimizers.custom import TFOptimizer

        call.note("Training through the tf.train optimizer.")
        call.kwargs["optimizer"] = TFOptimizer(optimizer)
    elif isinstance(optimizer, str) and not optimizer.islower():
        import keras

        try:
            call.kwargs["optimizer"] = keras.optimizers.get(optimizer)
        except ValueError:
            call.kwargs["optimizer"] = keras.optimizers.get(optimizer.lower())
            call.note(f"Reading the optimizer's name {optimizer!r} without regard to case.")


def _fresh_slots(call: Call) -> None:
    """Standalone Keras kept an optimizer's moments with the compiled model, and only its step count with itself."""
    optimizer: Any = call.kwargs.get("optimizer")
    era = training_era.era_of(call)
    known = getattr(optimizer, "_trainable_variables_indices", None)
    if not known or not era.is_old() or not int(optimizer.iterations.numpy()):
        return
    from compat_shims._fallbacks.keras_training.optimizers.members import slots

    indices = [known[key] for key in map(optimizer._var_key, call.instance.trainable_weights) if key in known]
    used = [kind[index] for kind in slots(optimizer).values() for index in indices if kind[index] is not None]
    if used and training_era.predates_standalone(era, "2.4", "What an optimizer keeps through a second compile()"):
        call.note("The optimizer's moments start from zero again.", because=era.because())
        for slot in used:
            slot.assign(slot * 0)


def _losses_by_output(call: Call) -> None:
    """Keras 3 wants an entry for every output, and as many weights as losses."""
    names = output_names(call.instance)
    loss, weights = call.kwargs.get("loss"), call.kwargs.get("loss_weights")
    if len(names) < 2 or loss is None or isinstance(call.instance._outputs_struct, dict):
        return
    is_partial = any(isinstance(each, dict) and set(each) < set(names) for each in (loss, weights))
    is_shared = not isinstance(loss, (list, tuple, dict)) and isinstance(weights, (list, tuple, dict))
    is_mixed = isinstance(loss, (list, tuple)) and isinstance(weights, dict) and sorted(names) != names
    if is_partial or is_shared or (is_mixed and training_era.era_of(call).precedes("3.0")):
        call.note("Matching loss= and loss_weights= to the outputs by name.")
        call.kwargs["loss"] = by_output(loss, names, None)
        call.kwargs["loss_weights"] = None if weights is None else by_output(weights, names, 1.0)


def by_output(given: Any, names: List[str], default: Optional[float]) -> List[Any]:
    if isinstance(given, dict):
        by_name: Dict[str, Any] = given
        return [by_name.get(name, default) for name in names]
    return list(given) if isinstance(given, (list, tuple)) else [given] * len(names)
