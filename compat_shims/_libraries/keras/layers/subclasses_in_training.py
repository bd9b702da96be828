"""`fit` put a model's layers in training mode even if the model's own `call` had no `training` parameter."""

from functools import partial
from inspect import Parameter
from operator import attrgetter
from typing import Any

from compat_shims._libraries.keras.layers.base_layer import OLD_LAYER
from compat_shims._libraries.keras.shared import any_keras_3, internals
from compat_shims._libraries.keras.shared.age import CodeAge
from compat_shims._libraries.keras.shared.one_layer import around
from compat_shims.shim import Step
from compat_shims.toolkit import Change, is_running, resolve

_SUBJECT = "Whether fit() trains the dropout and batch normalisation of a model whose call() has no training="


def pass_mode_on(change: Change, model: Any, made: CodeAge) -> None:
    """Once Keras passes the mode to the model, it reaches the layers inside by itself."""
    if not isinstance(model, resolve("keras.Model")) or internals.call_has_training_arg(model):
        return
    takes_any = any(each.kind is each.VAR_KEYWORD for each in internals.call_signature(model).parameters.values())
    if takes_any and made.is_old and made.is_tf_keras:
        # The shim for subclasses passes the mode as one of those keywords.
        return
    if made.is_old:
        any_keras_3.set_takes_training(model, True)
        if is_running("keras", "<3.10"):
            _add_to_signature(model)
        around(model, "call", partial(_call, change, model))
    else:
        around(model, "make_train_function", partial(_doubt, model, made))


def _add_to_signature(model: Any) -> None:
    """The earlier releases drop a mode that the signature lacks, before they hand it on."""
    signature = internals.call_signature(model)
    parameters = [*signature.parameters.values(), Parameter("training", Parameter.KEYWORD_ONLY, default=None)]
    internals.call_signature.override(model, signature.replace(parameters=sorted(parameters, key=attrgetter("kind"))))


def _call(change: Change, model: Any, compute: Any, *args: Any, training: Any = None, **kwargs: Any) -> Any:
    outputs = compute(*args, **kwargs)
    if training is True and _has_modes(model):
        change.note()
    return outputs


def _doubt(model: Any, made: CodeAge, make: Any, *args: Any, **kwargs: Any) -> Any:
    if _has_modes(model):
        made.precedes("3.0", _SUBJECT)
    return make(*args, **kwargs)


def _has_modes(model: Any) -> bool:
    return any(map(internals.call_has_training_arg, internals.all_layers(model, include_self=False)))


SHIMS = [
    Step(
        "keras.Model.call.training",
        pass_mode_on,
        of=OLD_LAYER,
        versions=">=3",
        reason="If a model's call() has no training parameter, Keras 3 runs its layers as in inference, even in fit().",
        fix="give call() the parameter training=None",
    ),
]
