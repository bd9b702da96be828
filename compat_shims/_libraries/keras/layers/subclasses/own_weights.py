"""Weights that an old layer makes itself, which Keras 3 would neither train nor save."""

import sys
from functools import partial
from typing import Any, Iterable, List, Optional

from compat_shims._libraries.keras.layers.subclasses.classes import names_used
from compat_shims._libraries.keras.shared import age, any_keras_3, internals
from compat_shims._libraries.keras.shared.one_layer import around, outside_tracing, unlocked
from compat_shims.toolkit import Change, Code, warn


def watch(change: Change, layer: Any, tracks_attributes: bool) -> None:
    """Before 2.3 a variable was a weight only if it was listed as one."""
    around(internals.tracker(layer), "add_to_store", partial(_add_late, change, layer))
    if tracks_attributes:
        around(internals.tracker(layer), "track", partial(_track, change, layer))


def _add_late(change: Change, layer: Any, original: Any, *args: Any) -> None:
    if internals.tracker(layer).locked:
        change.note(f"Letting {type(layer).__name__} add state after it is built.")
    with unlocked(layer):
        original(*args)


def _track(change: Change, layer: Any, original: Any, value: Any) -> Any:
    import tensorflow as tf
    from keras.src.utils.tracking import is_tracking_enabled

    if isinstance(value, tf.Variable) and is_tracking_enabled() and not _is_meant_as_constant(layer):
        change.note(f"The tf.Variable attributes of {type(layer).__name__} are among its weights.")
        adopt(layer, value, value.trainable)
    return original(value)


def warn_of_variables(layer: Any) -> None:
    file = getattr(sys.modules.get(type(layer).__module__), "__file__", None)
    if file and Code(file).is_installed and "tensorflow" in sys.modules:
        around(internals.tracker(layer), "track", partial(_warn_if_trainable, type(layer)))


def _warn_if_trainable(cls: type, original: Any, value: Any) -> Any:
    import tensorflow as tf

    if isinstance(value, tf.Variable) and value.trainable:
        warn(
            "keras.layers.Layer.untracked_variable",
            f"{cls.__module__}.{cls.__name__} keeps a trainable tf.Variable, which Keras 3 does not count among a "
            "layer's weights, and so neither trains nor saves. If that package was written for Keras 2, add the "
            "comment `# compat-shims: keras<3` to your script.",
        )
    return original(value)


def _is_meant_as_constant(layer: Any) -> bool:
    """For code that may be from either side of 2.3. One that calls add_weight for its weights meant no others."""
    made, names = age.of(layer), names_used(layer, "build") | names_used(layer, "__init__")
    if made is None or made.is_tf_keras or not made.may_precede("2.3") or "trainable_weights" in names:
        return False
    if "add_weight" not in names:
        return made.precedes("2.3", "Whether a layer trains a variable that it does not list")
    warn(
        "keras.layers.Layer.unlisted_variable",
        f"{type(layer).__name__} keeps a variable beside the weights that it adds. Keras trains and saves such a "
        "variable from 2.3 on, and this code may be from either side of that. Leaving it constant. To settle it, add "
        "the comment `# compat-shims: keras<2.3` or `# compat-shims: keras>=2.3,<3`.",
    )
    return True


def _is_weight(value: Any, weight: Any) -> bool:
    return value is weight or value is internals.variable_value(weight)


def adopt(layer: Any, value: Any, trainable: bool) -> None:
    """Make a variable, or the tensor that an initializer returned, one of the layer's weights."""
    if any(_is_weight(value, weight) for weight in layer.weights):
        return
    weight = value
    if not any_keras_3.is_weight(value):
        is_variable = hasattr(value, "assign")
        name = value.name.rpartition("/")[2].partition(":")[0] if is_variable else None
        with outside_tracing():
            weight = any_keras_3.weight_from(value, dtype=value.dtype, trainable=trainable, autocast=False, name=name)
        if not is_variable:
            vars(layer).update({key: weight for key, held in vars(layer).items() if held is value})
    weight.trainable = trainable
    with unlocked(layer):
        internals.track_variable(layer)(weight)


def assign_weights(trainable: bool, layer: Any, values: Iterable[Any]) -> None:
    values = list(values)
    listed = internals.trainable_variables if trainable else internals.non_trainable_variables
    for weight in list(listed(layer)):
        if weight.trainable == trainable and not any(_is_weight(value, weight) for value in values):
            internals.untrack_variable(layer)(weight)
    for value in values:
        adopt(layer, value, trainable)
    # The list's order is that of get_weights and of saved files.
    order = {id(value): index for index, value in enumerate(values)}
    own = listed(layer)
    own.sort(key=lambda weight: order.get(id(weight), order.get(id(internals.variable_value(weight)), len(order))))


class WeightList(List[Any]):
    """The weights of one kind; what is appended becomes one."""

    def __init__(self, layer: Any, trainable: bool, weights: Iterable[Any], change: Optional[Change] = None) -> None:
        super().__init__(weights)
        self.change = change
        self.adopt = partial(adopt, layer, trainable=trainable)

    def append(self, value: Any) -> None:
        if self.change:
            self.change.note("What is appended to trainable_weights becomes a weight.")
        self.adopt(value)
        super().append(value)

    def extend(self, values: Iterable[Any]) -> None:
        for value in values:
            self.append(value)


def allow_appending(change: Change, layer: Any) -> None:
    def build(original: Any, *args: Any, **kwargs: Any) -> None:
        cls, inherited = type(layer), type(layer).trainable_weights
        if "trainable_weights" in vars(cls):
            return original(*args, **kwargs)
        cls.trainable_weights = inherited.getter(lambda self: WeightList(self, True, inherited.fget(self), change))
        try:
            original(*args, **kwargs)
        finally:
            del cls.trainable_weights

    around(layer, "build", build)
