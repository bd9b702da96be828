"""Giving one Keras 3 optimizer the behaviour that its arguments had in Keras 2."""

from functools import partial
from typing import Any, Dict

import keras
from keras import ops

from compat_shims._libraries.keras.optimizers.builtin import embedding_gradients, formulas, momentum
from compat_shims._libraries.keras.optimizers.learning_rate.rate_and_decay import decayed_lr, set_decay
from compat_shims._libraries.keras.optimizers.state.slots import keep_old_weight_order
from compat_shims._libraries.keras.optimizers.update_rules import built_in_subclasses
from compat_shims._libraries.keras.optimizers.update_rules.gradient_methods import keep_old_options
from compat_shims._libraries.keras.shared import internals
from compat_shims._libraries.keras.shared.training_era import is_standalone, predates
from compat_shims._libraries.keras.shared.user_objects import is_number, is_users, override
from compat_shims.toolkit import Call, Era, refusal, run_steps


def construct(call: Call, kind: str, era: Era, is_old: bool) -> None:
    optimizer, kwargs = call.instance, call.kwargs
    has_hooks = built_in_subclasses.restore(call, kind, era)
    is_old = is_old or has_hooks or getattr(type(optimizer), "_is_legacy", False)
    decay, schedule_decay = kwargs.pop("decay", None), None
    if kind == "Nadam":
        # tf.keras accepted decay=, and wrote schedule_decay over it.
        schedule_decay, decay = kwargs.pop("schedule_decay", None), None
    rate = _plain_arguments(call)
    also_by_value = kwargs.pop("clipvalue", None) if kwargs.get("clipnorm") or kwargs.get("global_clipnorm") else None
    call.proceed()

    if rate is not None:
        internals.learning_rate.override(optimizer, rate)
    extra: Dict[str, Any] = {}
    if decay:
        call.note("Dividing the learning rate by 1 + decay * step.")
        set_decay(optimizer, decay)
        internals.backend_update_step.override(optimizer, partial(_decayed_step, optimizer))
        extra["decay"] = float(decay)
    if also_by_value:
        call.note("Clipping the gradients both by norm and by value.")
        internals.clip_gradients.override(optimizer, partial(_clip_both, optimizer, also_by_value))
        extra["clipvalue"] = also_by_value
    if _has_old_formula(optimizer, kind) and (is_old or predates(era, "2.11", f"The update formula of {kind}")):
        call.note(f"Using the update formula that {kind} had before 2.11.", because=era.because())
        extra.update(formulas.restore(optimizer, kind, schedule_decay))
    elif kind == "Nadam" and era.is_old() and era.follows("2.11"):
        call.note(
            "Taking the steps that Nadam took in a graph in Keras 2.11 to 2.15, without XLA.", because=era.because()
        )
        formulas.restore_traced_nadam(optimizer)
        formulas.forget_product_on_loading(optimizer)
    if kind == "Nadam" and is_standalone(era) and era.precedes("2.3"):
        formulas.forget_product_on_loading(optimizer)
    if is_old and not era.precedes("2.11"):
        # This keyword is what asks for the old behaviour when the model is loaded.
        extra.setdefault("decay", 0.0)
    if extra:
        override(optimizer, "get_config", lambda: {**type(optimizer).get_config(optimizer), **extra})
    if is_old or era.precedes("3.0"):
        run_steps("keras.old_optimizer", optimizer)
        if not has_hooks:
            keep_old_weight_order(call)
        keep_old_options(call)
        momentum.make_variable(call, kind)
        embedding_gradients.restore(call, optimizer, kind, era, is_old)


def _has_old_formula(optimizer: Any, kind: str) -> bool:
    if kind not in formulas.BY_KIND or is_users(type(optimizer).update_step):
        return False
    return not (kind == "RMSprop" and optimizer.momentum)


def _plain_arguments(call: Call) -> Any:
    """Make the arguments acceptable. A variable given as the learning rate is returned, to be put in afterwards."""
    kwargs = call.kwargs
    for name in ("gradient_aggregator", "gradient_transformers"):
        if kwargs.pop(name, None):
            raise refusal(call, f"cannot honour {name}= on Keras 3: transform the gradients in train_step()")
    for name in ("jit_compile", "is_legacy_optimizer"):
        if kwargs.pop(name, None) is not None:
            call.note(f"{name}= does not affect the result, and is now decided by the model.")
    for name in ("learning_rate", "momentum"):
        is_checked = name == "learning_rate" or isinstance(call.instance, keras.optimizers.SGD)
        if is_checked and is_number(kwargs.get(name)) and not isinstance(kwargs[name], float):
            call.note(f"Passing {name}= as a float.")
            kwargs[name] = float(kwargs[name])
    rate: Any = kwargs.get("learning_rate")
    if not hasattr(rate, "numpy") or callable(rate):
        return None
    call.note("Taking the learning rate from a tensor or variable.")
    kwargs["learning_rate"] = float(rate.numpy())
    return rate if hasattr(rate, "assign") else None


def _decayed_step(optimizer: Any, gradients: Any, variables: Any, learning_rate: Any) -> Any:
    return internals.backend_update_step(type(optimizer))(optimizer, gradients, variables, decayed_lr(optimizer))


def _clip_both(optimizer: Any, limit: float, gradients: Any) -> Any:
    def by_value(each: Any) -> Any:
        return [gradient if gradient is None else ops.clip(gradient, -limit, limit) for gradient in each]

    return by_value(internals.clip_gradients(type(optimizer))(optimizer, gradients))
