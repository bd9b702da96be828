"""Compiling a loaded model as it was, and restoring its optimizer's state."""

import inspect
from typing import Any, Dict, List, Optional, Tuple

import keras
import numpy as np

from compat_shims import toolkit
from compat_shims._libraries.keras.optimizers.update_rules.own_rules import OwnRule
from compat_shims._libraries.keras.shared import age, internals

_BY_OUTPUT_TYPE = ("acc", "accuracy", "ce", "crossentropy")


def compile_as_saved(
    model: Any, config: Dict[str, Any], custom: Dict[str, Any], version: str, made: Optional[age.CodeAge] = None
) -> None:
    keywords = {"loss_weights": config.get("loss_weights")}
    with keras.saving.custom_object_scope(custom):
        keywords["loss"] = _each(keras.losses, config.get("loss"), custom, [])
        for key in ("metrics", "weighted_metrics"):
            prefixes = list(getattr(model, "output_names", ()))
            metrics = _each(keras.metrics, config.get(key), custom, prefixes if len(prefixes) > 1 else [])
            is_nested = isinstance(metrics, list) and len(metrics) == 1 and isinstance(metrics[0], list)
            keywords[key] = (metrics[0] if is_nested else metrics) or None
        with age.assumed(made or _writer(version)):
            model.compile(optimizer=_optimizer(config["optimizer_config"], custom), **keywords)


def _writer(version: str) -> age.CodeAge:
    """The file's age, unless the code that loads it may be what wrote it. That can say which TensorFlow it was."""
    loader, writer = age.current(), age.FileAge(version)
    major, minor = (*toolkit.release(version).release, 0)[:2]
    is_same_release = loader.precedes(f"{major}.{minor + 1}", "") and not loader.precedes(f"{major}.{minor}", "")
    return loader if major >= 3 or (is_same_release and loader.is_tf_keras == writer.is_tf_keras) else writer


def restore_optimizer(model: Any, saved: List[Tuple[str, Any]], version: str) -> None:
    optimizer = model.optimizer
    if not optimizer.built:
        optimizer.build(model.trainable_variables)
    arrays = [np.asarray(array) for _, array in saved]
    product = internals.u_product(optimizer) if isinstance(optimizer, keras.optimizers.Nadam) else None
    if toolkit.satisfies(version, ">=3"):
        targets = optimizer.variables
    elif isinstance(optimizer, OwnRule):
        targets = optimizer.weights
    elif saved[0][0] == "iteration:0" and toolkit.satisfies(version, ">=2.9"):
        unsaved = (id(internals.learning_rate(optimizer)), id(product))
        targets = [each for each in optimizer.variables if id(each) not in unsaved]
    else:
        name = next((cls.__name__ for cls in type(optimizer).__mro__ if cls.__name__ in internals.SLOTS), "")
        held = [row.get(optimizer) or () for row in internals.SLOTS.get(name, {}).values()]
        slots = [slot for kind in held for slot in kind if slot is not None]
        counts_steps = arrays[0].ndim == 0 and "iter" in saved[0][0].lower()
        # From Keras 2.3 on, Nadam's product of momenta came before its slots.
        has_product = product is not None and len(arrays) == len(slots) + 2
        targets = [internals.iterations(optimizer)] * counts_steps + [product] * has_product + slots
        # Keras 2.2 also saved slots that it did not use.
        arrays = arrays[: len(targets)] if name in ("SGD", "Adam") else arrays
    if len(arrays) == 1 and arrays[0].ndim == 0:
        targets = targets[:1]
    if [tuple(target.shape) for target in targets] != [array.shape for array in arrays]:
        toolkit.warn(
            "keras.models.load_model",
            f"The saved state of the {type(optimizer).__name__} optimizer does not fit today's. The weights are "
            "loaded, but further training starts with a fresh optimizer.",
        )
    elif toolkit.satisfies(version, ">=3") and len(arrays) > 1:
        optimizer.load_own_variables({str(place): array for place, array in enumerate(arrays)})
    else:
        for target, array in zip(targets, arrays):
            target.assign(array)


def _optimizer(description: Dict[str, Any], custom: Dict[str, Any]) -> Any:
    name = description["class_name"]
    config = {key: value for key, value in description["config"].items() if key != "is_legacy_optimizer"}
    own = custom.get(name) or keras.saving.get_registered_object(name)
    if own:
        return own.from_config(config)
    # What is left may hold lr= or decay=, which bring back the optimizer's old formulas.
    config.pop("jit_compile", None)
    if isinstance(config.get("learning_rate"), dict):
        schedule = {key: config["learning_rate"][key] for key in ("class_name", "config")}
        config["learning_rate"] = keras.optimizers.schedules.deserialize(schedule, custom)
    if name.endswith("LossScaleOptimizer") or name.endswith("LossScaleOptimizerV3"):
        return _optimizer(config.get("inner_optimizer") or config["optimizer"], custom)
    return _named(keras.optimizers, name.rpartition(">")[2], custom)(**config)


def _each(module: Any, value: Any, custom: Dict[str, Any], outputs: List[str]) -> Any:
    if isinstance(value, (list, tuple)):
        return [_each(module, item, custom, outputs) for item in value]
    if isinstance(value, str):
        return custom.get(value, value)
    if not isinstance(value, dict):
        return value
    if "class_name" not in value:
        return {key: _each(module, item, custom, outputs) for key, item in value.items()}
    if value["class_name"] == "function":
        return _each(module, value["config"], custom, outputs)
    config = dict(value["config"])
    for output in outputs:
        # The saved name has the output's in front, which Keras adds again.
        if str(config.get("name")).startswith(output + "_"):
            config["name"] = config["name"][len(output) + 1 :]
    if config.get("reduction") == "auto":
        config["reduction"] = "sum_over_batch_size"
    cls = _named(module, value["class_name"], custom)
    function = config.pop("fn", None)
    if "fn" in inspect.signature(cls).parameters:
        if config.get("name") in _BY_OUTPUT_TYPE and not outputs:
            return config["name"]
        function = function["config"] if isinstance(function, dict) else function
        home = keras.losses if hasattr(keras.losses, function) else keras.metrics
        return cls(_named(home, function, custom), **config)
    return cls.from_config(config) if hasattr(cls, "from_config") else cls(**config)


def _named(module: Any, name: str, custom: Dict[str, Any]) -> Any:
    found = custom.get(name) or (getattr(module, name, None) if name[:1].isalpha() else None)
    if found is None or name in ("get", "serialize", "deserialize"):
        raise ValueError(
            f"Unknown {name!r} in the saved training setup. Pass it in `custom_objects`, or `compile=False`."
        )
    return found
