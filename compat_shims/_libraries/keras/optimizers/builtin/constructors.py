"""The constructors of the built-in optimizers, called the old way."""

import sys
from typing import Any, Dict, Optional

from compat_shims._libraries.keras.optimizers.learning_rate import needs_float_steps
from compat_shims._libraries.keras.shared import age
from compat_shims._libraries.keras.shared.public_package import public_package
from compat_shims._libraries.keras.shared.training_era import predates, predates_standalone
from compat_shims._libraries.keras.shared.user_objects import is_number, is_users
from compat_shims.toolkit import Call, Era, name_positionals, refusal, warn

_ADAM = ("beta_1", "beta_2", "epsilon")
# What followed the learning rate: until Keras 2.2, and from then on.
POSITIONS = {
    "SGD": (("momentum", "decay", "nesterov"), ("momentum", "nesterov")),
    "RMSprop": (("rho", "epsilon", "decay"), ("rho", "momentum", "epsilon", "centered")),
    "Adagrad": (("epsilon", "decay"), ("initial_accumulator_value", "epsilon")),
    "Adadelta": (("rho", "epsilon", "decay"), ("rho", "epsilon")),
    "Adam": ((*_ADAM, "decay", "amsgrad"), (*_ADAM, "amsgrad")),
    "Adamax": ((*_ADAM, "decay"), _ADAM),
    "Nadam": ((*_ADAM, "schedule_decay"), _ADAM),
}
_FTRL = (
    "learning_rate learning_rate_power initial_accumulator_value l1_regularization_strength l2_regularization_strength"
)
STANDALONE_DEFAULTS: Dict[str, Dict[str, float]] = {
    "Adagrad": {"learning_rate": 0.01, "initial_accumulator_value": 0.0},
    "Adadelta": {"learning_rate": 1.0},
    "Adamax": {"learning_rate": 0.002},
    "Nadam": {"learning_rate": 0.002},
}
_OLD_KEYWORDS = ("lr", "decay", "schedule_decay")
_SINCE_2_11 = ("weight_decay", "use_ema", "ema_overwrite_frequency", "loss_scale_factor", "gradient_accumulation_steps")


def on_keras_3(call: Call) -> Any:
    from compat_shims._libraries.keras.optimizers.builtin import old_behaviour

    # A file's optimizer says nothing about the code that loads it.
    if call.kwargs.get("lr") is not None and not age.is_loading():
        call.proves_age("passes lr=")
    era = call.era()
    is_old = _translate(call, era)
    return old_behaviour.construct(call, _kind(call), era, is_old)


def on_keras_2(call: Call) -> Any:
    """Keras 2.11 to 2.15 and tf-keras keep the old classes under `legacy`, so the object becomes one of those."""
    package = call.shim.id.partition(".")[0]
    era, optimizer = call.era(), call.instance
    is_old = _translate(call, era) or needs_float_steps(call.kwargs.get("learning_rate"))
    # In Keras 2.11 and 2.12, `keras.optimizers` still has the old classes, and only tf.keras the new.
    if any(cls.__name__ == "OptimizerV2" for cls in type(optimizer).__mro__):
        return call.proceed()
    is_builtin = not is_users(optimizer) and type(optimizer).__name__ == _kind(call)
    # In a graph, the optimizer becomes the old one anyway before a model can train with it.
    is_eager = sys.modules["tensorflow"].compat.v1.executing_eagerly_outside_functions()
    if not is_old and is_builtin and is_eager and _kind(call) in ("RMSprop", "Adagrad", "Nadam"):
        predates(era, "2.11", f"The update formula of {_kind(call)}")
    if not is_old or not is_builtin:
        if not call.kwargs.get("decay"):
            call.kwargs.pop("decay", None)
        return call.proceed()
    call.note(f"Using {package}.optimizers.legacy.{_kind(call)}.", because=era.because())
    for name in (*_SINCE_2_11, "ema_momentum", "jit_compile", "is_legacy_optimizer"):
        call.kwargs.pop(name, None)
    optimizer.__class__ = getattr(public_package(package).optimizers.legacy, _kind(call))
    call.function = optimizer.__init__
    return call.proceed()


def on_keras_2_3(call: Call) -> Any:
    order = ("learning_rate", *POSITIONS[_kind(call)][0])
    # Keras 2.3 ends the positional arguments early, with a flag or with nothing.
    moved = [value for name, value in zip(order, call.args) if name in ("epsilon", "decay", "schedule_decay")]
    if moved and (len(moved) > 1 or not isinstance(moved[0], int)):
        call.note("Reading the positional arguments in Keras 2.2's order.")
        name_positionals(call, order)
    if call.kwargs.get("epsilon", 0) is None:
        call.note("Reading epsilon=None as keras.backend.epsilon().")
        del call.kwargs["epsilon"]
    return call.proceed()


def _kind(call: Call) -> str:
    return call.shim.wraps.rpartition(".")[2]


def _translate(call: Call, era: Era) -> bool:
    """Bring the arguments into today's spelling, and say whether the optimizer of before 2.11 is meant."""
    kind, kwargs = _kind(call), call.kwargs
    _read_positionals(call, era)
    is_old = era.precedes("2.11") or any(kwargs.get(name) is not None for name in _OLD_KEYWORDS)
    if kwargs.get("lr") is not None and kind == "Ftrl":
        warn(
            "Ftrl(lr=)", "Ftrl accepted lr= and never used it, and does the same here. Write learning_rate= to set it."
        )
    elif kwargs.get("lr") is not None:
        call.note("Passing lr= as learning_rate=.")
        # As in Keras 2, lr= wins over learning_rate=, which a subclass may be filling with its default.
        call.args = call.args and (kwargs["lr"], *call.args[1:])
        kwargs.update({} if call.args else {"learning_rate": kwargs["lr"]})
    kwargs.pop("lr", None)
    if kwargs.get("epsilon", 0) is None:
        call.note("Reading epsilon=None as keras.backend.epsilon().")
        kwargs["epsilon"] = sys.modules[call.shim.id.partition(".")[0]].backend.epsilon()
    if era.may_be_old() and not call.args:
        _standalone_arguments(call, kind, era)
    return is_old and not any(map(kwargs.get, _SINCE_2_11))


def _read_positionals(call: Call, era: Era) -> None:
    if _kind(call) == "Ftrl" and len(call.args) > 5 and isinstance(call.args[5], str):
        call.note("Reading the sixth positional argument as name=.")
        name_positionals(call, (*_FTRL.split(), "name", "l2_shrinkage_regularization_strength", "beta"))
    if _kind(call) not in POSITIONS:
        return
    old, new = (("learning_rate", *order) for order in POSITIONS[_kind(call)])
    differing: Optional[int] = next((at for at in range(len(call.args)) if old[at : at + 1] != new[at : at + 1]), None)
    if differing is not None and differing < len(old) and not isinstance(call.args[differing], (str, bool)):
        wants_flag = new[differing : differing + 1] in (("nesterov",), ("amsgrad",))
        is_giveaway = wants_flag and isinstance(call.args[differing], float)
        is_giveaway = is_giveaway or (call.args[differing] is None and old[differing] == "epsilon")
        subject = f"The order of {_kind(call)}'s arguments"
        if is_giveaway or (is_number(call.args[differing]) and predates_standalone(era, "2.3", subject)):
            call.note("Reading the positional arguments in Keras 2.2's order.", because=era.because())
            name_positionals(call, old)
    if len(call.args) == len(new) + 1 and isinstance(call.args[-1], str):
        call.note("Reading the last positional argument as name=.")
        name_positionals(call, (*new, "name"))
    elif len(call.args) <= len(new):
        name_positionals(call, new)


def _standalone_arguments(call: Call, kind: str, era: Era) -> None:
    kwargs = call.kwargs
    defaults = {name: value for name, value in STANDALONE_DEFAULTS.get(kind, {}).items() if name not in kwargs}
    described = ", ".join(f"{name}={value}" for name, value in defaults.items())
    if defaults and predates_standalone(era, "2.4", f"{kind}'s default of {described}"):
        call.note(f"Using the old default of {described}.", because=era.because())
        kwargs.update(defaults)
    if era.precedes("2.0") and kind not in ("SGD", "Ftrl") and "epsilon" not in kwargs:
        call.note("Using Keras 1's default of epsilon=1e-8.", because=era.because())
        kwargs["epsilon"] = 1e-8
    if kwargs.get("clipnorm") and predates_standalone(era, "2.4", "The norm that clipnorm= limits"):
        call.note("clipnorm= limits the norm of all gradients together.", because=era.because())
        if kwargs.get("global_clipnorm"):
            raise refusal(call, "got both clipnorm= and global_clipnorm=")
        kwargs["global_clipnorm"] = kwargs.pop("clipnorm")
