"""`class_weight` and `sample_weight` in the forms that later releases reject or read otherwise."""

from functools import partial
from typing import Any, Dict, Optional

import numpy as np

from compat_shims._libraries.keras.shared.compiling import by_output, output_names
from compat_shims._libraries.keras.shared.training_era import end_of_old_fit, era_of, predates, predates_standalone
from compat_shims._libraries.keras.training.fit.batches import plain_batch
from compat_shims.toolkit import Call, warn


def drop_inert_class_weight(call: Call) -> None:
    weights = call.kwargs.get("class_weight")
    is_list = isinstance(weights, list) and not any(isinstance(each, dict) for each in weights)
    if is_list or isinstance(weights, (str, np.ndarray)):
        warn(
            "class_weight",
            "class_weight is not a dict. The Keras versions that accepted this gave it no effect, so it has none "
            "here. To weight the classes, pass dict(enumerate(weights)).",
        )
        call.kwargs["class_weight"] = None


def _is_per_output(class_weight: Any) -> bool:
    values = class_weight.values() if isinstance(class_weight, dict) else class_weight or ()
    return any(isinstance(each, dict) for each in values)


def as_sample_weights(call: Call) -> None:
    """For arrays: class weights by output or beside sample weights, and sample weights for some outputs only."""
    kwargs, names = call.kwargs, output_names(call.instance)
    y, classes, samples = kwargs.get("y"), kwargs.get("class_weight"), kwargs.get("sample_weight")
    if y is None:
        return
    if classes and samples is not None:
        if predates_standalone(era_of(call), "2.3", "The use of class_weight beside sample_weight"):
            call.note("sample_weight= takes the place of class_weight=.")
            kwargs["class_weight"] = None
            return
    is_by_name = isinstance(samples, dict) and set(samples) <= set(names)
    is_by_name = is_by_name and not (isinstance(y, dict) and set(y) == set(samples or ()))
    in_validation = _weights_validation(call)
    if _is_per_output(classes) or (classes and samples is not None) or is_by_name or in_validation:
        call.note("Turning class_weight= and sample_weight= into one array of weights for each output.")
        # No release that took class weights by output left them out of the validation data.
        is_split = not (in_validation or _is_per_output(classes) or kwargs.get("validation_data"))
        unweighted = (kwargs.get("validation_split") or 0.0) if is_split else 0.0
        kwargs["y"], kwargs["sample_weight"] = _weighted(names, y, samples, classes, unweighted)
        kwargs["class_weight"] = None


def _weights_validation(call: Call) -> bool:
    """The validation data used to be split off after the classes were weighted."""
    kwargs, era = call.kwargs, era_of(call)
    if not kwargs.get("class_weight") or not kwargs.get("validation_split") or kwargs.get("validation_data"):
        return False
    return predates(era, end_of_old_fit(era), "Whether class_weight counts in a validation_split")


def weighted_batch(names: Any, class_weight: Any, batch: Any) -> Any:
    x, y, *samples = plain_batch(batch)
    return (x, *_weighted(names, y, samples[0] if samples else None, class_weight))


def _weighted(names: Any, y: Any, samples: Any, classes: Any, unweighted: float = 0.0) -> Any:
    """`unweighted` is the share of the samples, at the end, whose classes do not count."""
    product = partial(_product, unweighted=unweighted)
    if not isinstance(y, (dict, list, tuple)):
        only = names or [""]
        classes = by_output(classes, only, None)[0] if _is_per_output(classes) else classes
        return y, product(y, by_output(samples, only, None)[0], classes)
    names = names or list(y if isinstance(y, dict) else range(len(y)))
    per_output = by_output(classes, names, None) if _is_per_output(classes) else [classes] * len(names)
    targets = by_output(y, names, None)
    return tuple(targets), tuple(map(product, targets, by_output(samples, names, None), per_output))


def _product(y: Any, samples: Any, classes: Optional[Dict[Any, float]], unweighted: float) -> Any:
    y = np.asarray(y)
    weights = np.ones(len(y), "float32") if samples is None else np.asarray(samples, "float32")
    if not classes:
        return weights
    labels = y if y.ndim == 1 else y.argmax(-1) if y.shape[-1] > 1 else y[..., 0]
    by_class = np.ones(labels.shape, "float32")
    for label, weight in classes.items():
        by_class[labels == int(label)] = weight
    by_class[int(len(y) * (1.0 - unweighted)) :] = 1
    return (weights.T * by_class.T).T


def join_with_sample_weights(call: Call) -> Any:
    """For the last releases of Keras 2."""
    import tensorflow as tf

    weigh, era = call.proceed(), call.era()

    @tf.autograph.experimental.do_not_convert
    def weigh_batch(*batch: Any) -> Any:
        if len(batch) < 3 or not isinstance(batch[2], tf.Tensor):
            return weigh(*batch)
        x, y, samples = batch
        if predates_standalone(era, "2.3", "The use of class_weight beside sample_weight"):
            call.note("sample_weight= takes the place of class_weight=.")
            return batch
        if samples.shape.is_fully_defined():
            return weigh(*batch)
        call.note("Multiplying the class weights by the sample weights.")
        classes = tf.cast(weigh(x, y)[2], samples.dtype)
        return x, y, tf.transpose(tf.transpose(samples) * tf.transpose(classes))

    return weigh_batch
