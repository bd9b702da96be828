"""What every layer's constructor took, and the point at which a layer gets the age of the code that made it."""

import re
import sys
from typing import Any, Dict

from compat_shims import toolkit
from compat_shims._libraries.keras.layers.subclasses import build_and_call
from compat_shims._libraries.keras.shared import age
from compat_shims._libraries.keras.shared.one_layer import after_build, plain_name
from compat_shims.toolkit import Call, deliberate, name_positionals

_COUNTED_NAME = re.compile(r"""["'](val_)?[a-z][a-z0-9_]*_\d+(_[a-z_]+)?["']|by_name""")
_COUNTED_INPUT = re.compile(r"""["']input_\d+["':]""")


def initialize(call: Call) -> None:
    layer, kwargs, caller = call.instance, call.kwargs, age.current()
    if call.args:
        call.note("The positional arguments are trainable, name, dtype and dynamic.")
        name_positionals(call, ("trainable", "name", "dtype", "dynamic"))
    state = _old_arguments(call)
    if caller.is_old and kwargs.get("name") is None and not isinstance(caller, age.FileAge):
        _count_from_one(call, caller)
    call.proceed()
    vars(layer).update(state)
    if state.get("initial_weights") is not None:
        start_with(layer, state["initial_weights"])
    if caller.is_old:
        from compat_shims._fallbacks.keras_layers import behaviours

        vars(layer)["_old_age"] = caller
        behaviours.restore(layer, caller)
        _check_gradient_overrides()
    elif caller.may_be_old():
        from compat_shims._fallbacks.keras_layers import doubts

        doubts.watch(layer, caller)
    if not type(layer).__module__.startswith(("keras.", "compat_shims.")):
        build_and_call.adapt(layer, caller)


def start_with(layer: Any, weights: Any) -> None:
    import numpy as np

    after_build(layer, lambda: layer.set_weights([np.asarray(each) for each in weights]))


def _check_gradient_overrides() -> None:
    graphs = sys.modules.get("tensorflow.python.framework.ops")
    if graphs and graphs.get_default_graph()._gradient_override_map and graphs.executing_eagerly_outside_functions():
        toolkit.warn(
            "tf.Graph.gradient_override_map",
            "A layer made under gradient_override_map() keeps its ordinary gradient, since Keras 3 builds no graph. "
            "Guided backpropagation and the like will give other numbers: use an activation with @tf.custom_gradient.",
        )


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
    return bool(_COUNTED_NAME.search(code.text))


def _has_counted_input(program: toolkit.Program, code: toolkit.Code) -> bool:
    return bool(_COUNTED_INPUT.search(code.text))
