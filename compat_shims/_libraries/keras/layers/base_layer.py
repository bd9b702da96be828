"""What every layer's constructor took, and the point at which a layer gets the age of the code that made it."""

import re
from typing import Any, Dict, Iterator, Tuple

from compat_shims import toolkit
from compat_shims._libraries.keras.layers.slashed_names import SLASHED_NAME
from compat_shims._libraries.keras.shared import age, callers
from compat_shims._libraries.keras.shared.one_layer import plain_name, start_with
from compat_shims.shim import Adapt, Clue
from compat_shims.toolkit import Call, Source, deliberate, name_positionals

# Jobs whose Steps get a new layer and its age. Only Layer's own constructor has run by then.
OLD_LAYER = "a layer is made by code or from a file that is or may be old"
USERS_LAYER = "a layer of a class from outside Keras is made, by code of any age"
# A job whose Steps get nothing, and run before the layer's constructor.
UNNAMED_LAYER = "old code makes a layer and gives it no name"

_COUNTED_NAME = r"""["'](val_)?[a-z][a-z0-9_]*_\d+(_[a-z_]+)?["']|by_name"""
_COUNTED_INPUT = r"""["']input_\d+["':]"""


def initialize(call: Call) -> None:
    layer, kwargs, caller = call.instance, call.kwargs, _maker(call.instance)
    if call.args:
        call.note("The positional arguments are trainable, name, dtype and dynamic.")
        name_positionals(call, ("trainable", "name", "dtype", "dynamic"))
    given_name = kwargs.get("name")
    state = _old_arguments(call)
    if caller.is_old and kwargs.get("name") is None and not age.is_loading():
        toolkit.run_steps(UNNAMED_LAYER)
        _count_from_one(call, caller)
    call.proceed()
    vars(layer).update(state)
    if isinstance(given_name, str) and "/" in given_name:
        toolkit.run_steps(SLASHED_NAME, layer, given_name)
    if state.get("initial_weights") is not None:
        start_with(layer, state["initial_weights"])
    if caller.is_old:
        vars(layer)["_old_age"] = caller
    if caller.may_be_old():
        toolkit.run_steps(OLD_LAYER, layer, caller)
    if not type(layer).__module__.startswith(("keras.", "compat_shims.")):
        toolkit.run_steps(USERS_LAYER, layer, caller)


def _maker(layer: Any) -> age.CodeAge:
    """A package that decorates or instantiates a subclass, and knows nothing of Keras, does not decide its age."""
    package = type(layer).__module__.partition(".")[0]
    nearest = None if package in callers.OURS or age.is_loading() else toolkit.caller_code("keras")
    if nearest and _is_a_go_between(nearest, package) and not age.CodeAge(nearest).is_old:
        for code in callers.nearest_first():
            if not _is_a_go_between(code, package):
                return age.of_caller(code)
    return age.current()


def _is_a_go_between(code: toolkit.Code, package: str) -> bool:
    if not code.is_installed or code.module.partition(".")[0] == package:
        return False
    imported = {name.partition(".")[0] for name, _ in code.facts.imports} if code.facts else set()
    return imported.isdisjoint(("keras", "tensorflow", package))


def _old_arguments(call: Call) -> Dict[str, Any]:
    kwargs, state = call.kwargs, {}
    old = {key: kwargs.pop(key) for key in call.shim.keywords if key in kwargs}
    if old:
        call.note("Honouring " + ", ".join(key + "=" for key in old) + ".")
    if old.get("dynamic"):
        raise deliberate(TypeError("compat_shims: dynamic=True is gone. Compile with run_eagerly=True instead."))
    state["initial_weights"] = old.get("weights")
    if kwargs.get("input_dim") is not None and "input_length" in old:
        kwargs["input_shape"] = (old["input_length"], kwargs.pop("input_dim"))
    dtype = old.get("input_dtype") or kwargs.get("dtype")
    dtype = getattr(dtype, "name", dtype)
    is_number = not isinstance(dtype, str) or "float" in dtype
    shape = old.get("batch_input_shape")
    if shape is None and (old.get("batch_size") or (old.get("input_dtype") or not is_number and age.current().is_old)):
        sample = (kwargs.pop("input_dim"),) if kwargs.get("input_dim") else kwargs.get("input_shape")
        shape = None if sample is None else (old.get("batch_size"), *sample)
    if shape is not None:
        kwargs.pop("input_shape", None)
        kwargs.pop("input_dim", None)
        state["_old_input"] = {
            "batch_shape": tuple(shape),
            "dtype": old.get("input_dtype") or (None if is_number else dtype),
        }
    if isinstance(kwargs.get("name"), str) and "/" in kwargs["name"]:
        call.note('A "/" in a name becomes "_"; get_layer and load_weights accept either.', fidelity="approximate")
        kwargs["name"] = plain_name(kwargs["name"])
    if kwargs.get("trainable", True) is not True and kwargs["trainable"] is not False:
        call.note("Taking trainable= as a truth value.")
        kwargs["trainable"] = bool(kwargs["trainable"])
    return {key: value for key, value in state.items() if value is not None}


def _count_from_one(call: Call, caller: age.CodeAge) -> None:
    """Standalone Keras named its first Dense layer dense_1, and every Keras 2 its first input input_1."""
    from keras.src.utils import naming

    kind = type(call.instance).__name__
    has_counted_name, has_counted_input = map(toolkit.users_program().first, (_has_counted_name, _has_counted_input))
    if kind == "InputLayer":
        prefix = "input" if has_counted_input else ""
    else:
        prefix = naming.to_snake_case(kind) if has_counted_name and caller.is_standalone_before("2.4") else ""
    if prefix:
        call.note("Automatic names count from 1.", because=caller.because())
        name = naming.uniquify(prefix)
        call.kwargs["name"] = naming.uniquify(prefix) if name == prefix else name


def _has_counted_name(program: toolkit.Program, code: toolkit.Code) -> bool:
    """Names are left alone unless the program could be relying on them."""
    return bool(re.search(_COUNTED_NAME, code.text))


def _has_counted_input(program: toolkit.Program, code: toolkit.Code) -> bool:
    return bool(re.search(_COUNTED_INPUT, code.text))


def _batch_input_shape(source: Source) -> Iterator[Tuple[int, str, bool]]:
    """InputLayer still takes it."""
    for call in source.facts.calls:
        if any(each.arg == "batch_input_shape" for each in call.keywords):
            paths = source.own_paths(call.func)
            if paths:
                is_own_class = not any(use.call is call for use in source.uses)
                yield call.lineno, "passes batch_input_shape=", is_own_class or paths[0].endswith(".InputLayer")


SHIMS = [
    Adapt(
        "keras.layers.Layer",
        initialize,
        changed="3.0",
        reason="Keras 3 dropped arguments that every layer took, and is stricter about names.",
        fix="start the model with keras.Input, call set_weights after building, and name layers without a slash",
        keywords=("batch_input_shape", "batch_size", "input_length", "input_dtype", "weights", "dynamic"),
        symptom="Unrecognized keyword arguments passed to",
    ),
    Clue("keras", before="3.0", find=_batch_input_shape, mentioning=("batch_input_shape",)),
]
