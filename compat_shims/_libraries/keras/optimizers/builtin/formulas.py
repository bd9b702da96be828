"""The update formulas that Keras 2.11 changed, on the state that today's optimizers keep."""

from functools import partial
from typing import Any, Dict, Optional

from keras import ops

from compat_shims._libraries.keras.optimizers.state.slots import slots
from compat_shims._libraries.keras.shared import internals
from compat_shims._libraries.keras.shared.user_objects import override

_SCHEDULE_DECAY = 0.004


def restore(optimizer: Any, kind: str, schedule_decay: Optional[float]) -> Dict[str, float]:
    """Returns what the optimizer's config needs in addition."""
    options = {} if schedule_decay is None else {"schedule_decay": schedule_decay}
    BY_KIND[kind](optimizer, **options)
    return options


def old_rmsprop(optimizer: Any) -> Any:
    """With momentum, the formula is still the same."""
    if not optimizer.momentum:
        override(optimizer, "update_step", partial(_rmsprop, optimizer))
    return optimizer


def old_adagrad(optimizer: Any) -> Any:
    override(optimizer, "update_step", partial(_adagrad, optimizer))
    return optimizer


def old_nadam(optimizer: Any, schedule_decay: float = _SCHEDULE_DECAY) -> Any:
    override(optimizer, "update_step", partial(_nadam, optimizer))
    override(optimizer, "schedule_decay", schedule_decay)
    internals.backend_update_step.override(optimizer, partial(_advance_nadam, optimizer))
    return optimizer


def with_decay(optimizer: Any, decay: float) -> Any:
    """Each step divides the rate by 1 + decay * steps so far. `learning_rate` can still be read and assigned to."""
    update_step = optimizer.update_step

    def decayed_step(gradient: Any, variable: Any, rate: Any) -> None:
        steps = ops.cast(optimizer.iterations, "float32")
        update_step(gradient, variable, ops.cast(rate, "float32") / (1 + decay * steps))

    override(optimizer, "update_step", decayed_step)
    return optimizer


def _blend(optimizer: Any, average: Any, value: Any, keep: Any) -> Any:
    blended = keep * average + (1 - keep) * value
    optimizer.assign(average, blended)
    return blended


def _dense(gradient: Any, variable: Any) -> Any:
    """An embedding's gradient comes as slices, and adding to them makes a tensor."""
    return ops.cast(ops.add(gradient, 0.0) if hasattr(gradient, "indices") else gradient, variable.dtype)


def _rmsprop(optimizer: Any, gradient: Any, variable: Any, rate: Any) -> None:
    """Epsilon is added to the root, not under it, which matters once gradients are below about 0.001."""
    index, gradient = internals.get_variable_index(optimizer)(variable), _dense(gradient, variable)
    spread = _blend(optimizer, slots(optimizer)["rms"][index], ops.square(gradient), optimizer.rho)
    if optimizer.centered:
        spread -= ops.square(_blend(optimizer, slots(optimizer)["mg"][index], gradient, optimizer.rho))
    optimizer.assign_sub(variable, ops.cast(rate, variable.dtype) * gradient / (ops.sqrt(spread) + optimizer.epsilon))


def _adagrad(optimizer: Any, gradient: Any, variable: Any, rate: Any) -> None:
    index, gradient = internals.get_variable_index(optimizer)(variable), _dense(gradient, variable)
    total = slots(optimizer)["accumulator"][index]
    optimizer.assign_add(total, ops.square(gradient))
    step = ops.multiply(gradient, ops.cast(rate, variable.dtype))
    optimizer.assign_sub(variable, ops.divide(step, ops.sqrt(total) + optimizer.epsilon))


def _nadam_momentum(optimizer: Any, steps_ahead: int, dtype: Any) -> Any:
    """Today's schedule leaves `schedule_decay` out of the exponent, and so warms up 250 times faster."""
    step = ops.cast(optimizer.iterations + steps_ahead, dtype)
    return optimizer.beta_1 * (1 - ops.power(ops.cast(0.96, dtype), step * optimizer.schedule_decay) / 2)


def _advance_nadam(optimizer: Any, gradients: Any, variables: Any, rate: Any) -> None:
    from keras.optimizers import Nadam

    product = internals.u_product(optimizer)
    optimizer.assign(product, product * _nadam_momentum(optimizer, 1, product.dtype))
    internals.backend_update_step(super(Nadam, optimizer))(gradients, variables, rate)


def _nadam(optimizer: Any, gradient: Any, variable: Any, rate: Any) -> None:
    index, gradient = internals.get_variable_index(optimizer)(variable), _dense(gradient, variable)
    dtype = variable.dtype
    now, following = (_nadam_momentum(optimizer, ahead, dtype) for ahead in (1, 2))
    product = ops.cast(internals.u_product(optimizer), dtype)
    mean = _blend(optimizer, slots(optimizer)["m"][index], gradient, optimizer.beta_1)
    square = _blend(optimizer, slots(optimizer)["v"][index], ops.square(gradient), optimizer.beta_2)
    direction = (1 - now) * gradient / (1 - product) + following * mean / (1 - product * following)
    square /= 1 - ops.power(ops.cast(optimizer.beta_2, dtype), ops.cast(optimizer.iterations + 1, dtype))
    optimizer.assign_sub(variable, ops.cast(rate, dtype) * direction / (ops.sqrt(square) + optimizer.epsilon))


def forget_product_on_loading(optimizer: Any) -> None:
    """The product of Nadam's momenta was in no file, and so began again at 1."""
    override(optimizer, "load_own_variables", partial(_load_without_product, optimizer))


def _load_without_product(optimizer: Any, store: Any) -> None:
    type(optimizer).load_own_variables(optimizer, store)
    if optimizer.built:
        internals.u_product(optimizer).assign(1.0)
        override(optimizer, "was_loaded", True)


def restore_traced_nadam(optimizer: Any) -> None:
    internals.backend_update_step.override(optimizer, partial(_traced_nadam, optimizer))


def _traced_nadam(optimizer: Any, gradients: Any, variables: Any, rate: Any) -> None:
    """In a graph, Keras 2.11 to 2.15 advanced the product of the momenta for each variable, not once a step.

    Their guard against that was a count in Python. It stood still after the second tracing, and so fitted only one
    variable at one step. A loaded optimizer had its variables already, and so its step was traced only once.
    """
    import tensorflow as tf
    from keras.optimizers import Nadam

    if tf.executing_eagerly():
        return internals.backend_update_step(type(optimizer))(optimizer, gradients, variables, rate)
    product = internals.u_product(optimizer)
    step = ops.cast(optimizer.iterations + 1, product.dtype)
    momentum = optimizer.beta_1 * (1 - ops.power(ops.cast(0.96, product.dtype), step) / 2)
    counted = 0 if hasattr(optimizer, "was_loaded") else len(variables)
    for count, (gradient, variable) in enumerate(zip(gradients, variables), counted):
        optimizer.assign(product, product * ops.where(ops.equal(step, count), ops.ones_like(momentum), momentum))
        internals.backend_update_step(super(Nadam, optimizer))([gradient], [variable], rate)
    return None


BY_KIND: Dict[str, Any] = {"RMSprop": old_rmsprop, "Adagrad": old_adagrad, "Nadam": old_nadam}
