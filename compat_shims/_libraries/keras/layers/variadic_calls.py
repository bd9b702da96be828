"""Keras 3 finds a layer's input by its name in `call`, and gives `build` no shape if that takes only `*args`."""

import ast
import inspect
import re
from typing import Any, Iterator, Tuple

from compat_shims._libraries.keras.layers.base_layer import USERS_LAYER
from compat_shims._libraries.keras.shared import internals
from compat_shims._libraries.keras.shared.age import CodeAge
from compat_shims.shim import Clue, Step
from compat_shims.toolkit import Change, Source

_NEEDS_A_SHAPE = r"keras\.layers\.(\w+\.)?(Dense|(Separable|Depthwise)?Conv\dD\w*|(Batch|Layer)Normalization|PReLU)$"


def name_the_input(change: Change, layer: Any, made: CodeAge) -> None:
    """Such a `call` hands its arguments on, so it gets those that the next one up would."""
    import keras

    if not made.is_old or _names_its_input(internals.call_signature(layer)) or isinstance(layer, keras.Model):
        return
    calls = (vars(cls)["call"].__get__(layer) for cls in type(layer).__mro__ if "call" in vars(cls))
    inherited = next(filter(_names_its_input, map(inspect.signature, calls)), None)
    signature = inherited or inspect.signature(lambda inputs, *args, **kwargs: None)
    change.note(because=made.because())
    internals.call_signature.override(layer, signature)
    vars(layer)["call_signature_parameters"] = list(signature.parameters)
    internals.set_takes_training(layer, "training" in signature.parameters)


def _names_its_input(signature: inspect.Signature) -> bool:
    return next(iter(signature.parameters), "") not in ("args", "kwargs")


def _cannot_build(source: Source) -> Iterator[Tuple[int, str]]:
    for cls in source.nodes(ast.ClassDef):
        methods = {each.name: each for each in cls.body if isinstance(each, ast.FunctionDef)}
        taken = methods["call"].args if "call" in methods and "build" not in methods else None
        if taken and len(taken.args) == 1 and taken.vararg and taken.vararg.arg == "args":
            if any(re.search(_NEEDS_A_SHAPE, path) for base in cls.bases for path in source.own_paths(base)):
                yield methods["call"].body[-1].lineno, "is in a call(*args), from which Keras 3 cannot build the layer"


SHIMS = [
    Step(
        "keras.layers.Layer.call.variadic",
        name_the_input,
        of=USERS_LAYER,
        versions=">=3",
        reason="Keras 3 gives no shape, mask or training flag to a layer whose call() takes only *args and **kwargs.",
        fix="write call(self, inputs, training=None)",
    ),
    Clue("keras", before="3.0", find=_cannot_build, mentioning=("*args",)),
]
