"""What is common to the optimizers whose rule was written for an older base class."""

from typing import Any, List

import keras

from compat_shims._libraries.keras.layers.variables import old_name
from compat_shims._libraries.keras.shared import any_keras_3, internals


class OwnRule:
    """Goes before Keras's class among the bases, and takes the whole step away from it.

    Keras 3 would act on a subclass's attributes as on its own, and apply `weight_decay` a second time.
    """

    weights: List[Any]

    def _backend_apply_gradients(self, gradients: Any, variables: Any) -> None:
        raise NotImplementedError

    def get_weights(self: Any) -> List[Any]:
        return [each.numpy() for each in self.weights]

    def set_weights(self: Any, weights: Any) -> None:
        # Keras 3's files hold the values of `variables`, which has the learning rate too.
        targets = self.weights if len(weights) == len(self.weights) else self.variables
        if len(weights) != len(targets):
            raise ValueError(f"The optimizer has {len(self.weights)} weights, and was given {len(weights)}.")
        for variable, value in zip(targets, weights):
            variable.assign(value)


def as_named_before(variable: Any) -> Any:
    """The tf.Variable inside a weight. Rules pick the weights that they spare by its name."""
    if not any_keras_3.is_weight(variable):
        return variable
    variable.value._handle_name = old_name(variable)
    return variable.value


def save_with(optimizer: Any, variables: Any) -> None:
    """Make these part of the state that Keras saves."""
    known = {internals.var_key(optimizer)(each) for each in keras.optimizers.Optimizer.variables.fget(optimizer)}
    for place, each in enumerate(variables, len(known)):
        if internals.var_key(optimizer)(each) not in known:
            if not any_keras_3.is_weight(each):
                each = any_keras_3.weight_from(each, dtype=each.dtype.name, trainable=False, name=f"state_{place}")
            internals.track_variable(optimizer)(each)
