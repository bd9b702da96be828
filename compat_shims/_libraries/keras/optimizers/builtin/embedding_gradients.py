"""An embedding's gradient, which comes as slices with one row for each token looked up.

Keras 3 squares the rows of a repeated token one by one. Every Keras 2 added them up first."""

from functools import partial
from typing import Any, Callable, List

from compat_shims._libraries.keras.optimizers.state.slots import plain_variable, slots
from compat_shims._libraries.keras.shared import internals
from compat_shims._libraries.keras.shared.training_era import is_standalone, predates, predates_standalone
from compat_shims._libraries.keras.shared.user_objects import is_users, override
from compat_shims.toolkit import Call, Era, require

_LAZY = ("SGD", "Adadelta", "Adamax", "Ftrl", "Nadam")


def restore(call: Call, optimizer: Any, kind: str, era: Era, is_old: bool) -> None:
    if not is_users(type(optimizer).update_step):
        override(optimizer, "update_step", partial(_update, call, optimizer, kind, era, is_old, optimizer.update_step))
    if optimizer.global_clipnorm and era.precedes("2.4") and is_standalone(era):
        internals.clip_gradients.override(optimizer, partial(_clip_sums, internals.clip_gradients(optimizer)))


def restore_at_compile(call: Call, era: Era) -> None:
    """A script that shows no age may make the optimizer for an old library's model."""
    optimizer = call.instance.optimizer
    kind = type(optimizer).__name__
    if kind in internals.SLOTS and not is_users(type(optimizer)) and "update_step" not in vars(optimizer):
        restore(call, optimizer, kind, era, False)


def _clip_sums(clip: Callable[[Any], Any], gradients: Any) -> Any:
    """Standalone Keras took the norm of the sums, and tf.keras that of the slices."""
    tf = require("tensorflow")
    return clip([tf.convert_to_tensor(each) if hasattr(each, "indices") else each for each in gradients])


def _update(
    call: Call,
    optimizer: Any,
    kind: str,
    era: Era,
    is_old: bool,
    step: Callable[..., Any],
    gradient: Any,
    variable: Any,
    rate: Any,
) -> Any:
    if not hasattr(gradient, "indices"):
        return step(gradient, variable, rate)
    has_momentum = any(each is not None for each in slots(optimizer).get("momentum", ()))
    if kind == "SGD" and not has_momentum:
        return step(gradient, variable, rate)
    tf = require("tensorflow")
    subject = f"What {kind} does with an embedding's unused rows"
    is_lazy = (kind in _LAZY or has_momentum) and not predates_standalone(era, "2.4", subject)
    if not is_lazy or not (is_old or predates(era, "2.11", subject)):
        call.note("Adding up the gradients of a repeated token.", because=era.because())
        return step(tf.convert_to_tensor(gradient), variable, rate)

    call.note("Updating only the rows of an embedding that the batch uses.", because=era.because())
    held = [variable] if kind == "Nadam" else [variable, *_slots_of(optimizer, variable)]
    before = [tf.identity(each) for each in held]
    step(tf.convert_to_tensor(gradient), variable, rate)
    rows = tf.reshape(gradient.indices, [-1, 1])
    for each, old in zip(held, before):
        each.assign(tf.tensor_scatter_nd_update(old, rows, tf.gather(each, gradient.indices)))
    return None


def _slots_of(optimizer: Any, variable: Any) -> List[Any]:
    index = internals.get_variable_index(optimizer)(variable)
    return [plain_variable(kind[index]) for kind in slots(optimizer).values() if kind[index] is not None]
