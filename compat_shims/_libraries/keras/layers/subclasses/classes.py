"""What a layer's class has from its author, and what from Keras."""

import inspect
from typing import Any, Iterator, Set

import keras

from compat_shims._libraries.keras.shared import age
from compat_shims.toolkit import Call


def is_for_tf_keras(made: age.CodeAge) -> bool:
    """Standalone Keras was tf.keras from 2.4 on."""
    is_merged = made.is_tf_keras or not made.may_precede("2.4")
    return made.is_old and is_merged and keras.backend.backend() == "tensorflow"


def _is_built_in(cls: Any) -> bool:
    return cls.__module__.startswith("keras.")


def overrides(layer: Any, method: str) -> bool:
    owner = next((cls for cls in type(layer).__mro__ if method in vars(cls)), None)
    return owner is not None and not owner.__module__.startswith(("keras.", "compat_shims."))


def built_in_owner(layer: Any, method: str) -> type:
    """The class of Keras's that `super()` leads to."""
    return next(cls for cls in type(layer).__mro__ if _is_built_in(cls) and method in vars(cls))


def names_used(layer: Any, method: str) -> Set[str]:
    return {name for each in _own_functions(layer, method) for name in each.__code__.co_names}


def _own_functions(layer: Any, method: str) -> Iterator[Any]:
    for cls in type(layer).__mro__:
        function = None if _is_built_in(cls) else vars(cls).get(method)
        while function is not None:
            if hasattr(function, "__code__"):
                yield function
            function = getattr(function, "__wrapped__", None)


def allow_decorated_constructor(call: Call) -> Any:
    """Keras 3 looks for `self` in `__init__` without looking through decorators, and fails on a bare `*args`."""
    constructor = call.args[0].__init__
    if inspect.isfunction(constructor) and not constructor.__code__.co_argcount and not _is_built_in(constructor):
        if not inspect.getfullargspec(constructor).args:
            call.note()
            signature = inspect.signature(constructor)
            parameters = list(signature.parameters.values())
            if parameters and parameters[0].kind is inspect.Parameter.VAR_POSITIONAL:
                parameters.insert(0, inspect.Parameter("self", inspect.Parameter.POSITIONAL_OR_KEYWORD))
            vars(constructor)["__signature__"] = signature.replace(parameters=parameters)
    return call.proceed()
