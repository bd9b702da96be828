"""`add_weight` with the arguments, the initializers and the names of Keras 1 and 2."""

import ast
import weakref
from types import FunctionType
from typing import TYPE_CHECKING, Any, Iterator, List, Tuple

from compat_shims import toolkit
from compat_shims._libraries.keras.shared import age, internals
from compat_shims._libraries.keras.shared.one_layer import plain_name
from compat_shims._libraries.keras.shared.user_objects import is_users
from compat_shims.shim import Adapt, Clue, Hazard, Rewrite
from compat_shims.toolkit import (
    SHIM,
    Call,
    Source,
    deliberate,
    is_spelled_out,
    keyword,
    literal,
    name_positionals,
    text_in,
)

if TYPE_CHECKING:
    from compat_shims.checking import Draft, Edit, Finding, Subject

_KERAS_2_ORDER = ("name", "shape", "dtype", "initializer", "regularizer", "trainable", "constraint")
KERAS_1_ORDER = ("shape", "initializer", "name", "trainable", "regularizer", "constraint")
_NO_EFFECT = ("use_resource", "caching_device", "experimental_autocast", "synchronization")
_DTYPES = ("float", "bfloat", "int", "uint", "bool", "string")


class _UsedInitializers(weakref.WeakSet):  # type: ignore[type-arg]
    """The unseeded ones that have made a weight."""


def add_weight(call: Call) -> Any:
    args, kwargs = call.args, call.kwargs
    if args and (isinstance(args[0], str) or (args[0] is None and (len(args) > 1 or "shape" in kwargs))):
        if isinstance(args[0], str) or "shape" in kwargs or isinstance(args[1], (list, tuple)):
            call.note("The positional arguments start with the name.")
            name_positionals(call, _KERAS_2_ORDER)
    elif len(args) > 3 or (len(args) == 3 and not _is_dtype(args[2])):
        call.note("The positional arguments are those of Keras 1.")
        name_positionals(call, KERAS_1_ORDER)
    for key in _NO_EFFECT:
        if key in kwargs:
            call.note(f"{key}= has no effect on one device.")
            del kwargs[key]
    if kwargs.pop("partitioner", None) is not None:
        raise deliberate(TypeError("compat_shims: Keras 3 cannot partition a weight."))
    if "trainable" in kwargs and kwargs["trainable"] is None and age.of(call.instance):
        kwargs["trainable"] = True
    if not isinstance(kwargs.get("aggregation", ""), (str, type(None))):
        call.note("Passing aggregation= by its name.")
        kwargs["aggregation"] = kwargs["aggregation"].name.lower()
    if isinstance(kwargs.get("name"), str) and "/" in kwargs["name"]:
        call.note('A "/" in a weight\'s name becomes "_".')
        kwargs["name"] = plain_name(kwargs["name"])
    if isinstance(kwargs.get("shape"), int):
        call.note("Taking a number as a shape of one dimension.")
        kwargs["shape"] = (kwargs["shape"],)
    if callable(kwargs.get("initializer")):
        kwargs["initializer"] = _fitted(call, kwargs["initializer"])
    earlier = _made_before(call)
    return call.proceed() if earlier is None else earlier


def _made_before(call: Call) -> Any:
    """A second build() of one of Keras's layers started its weights afresh, and now raises."""
    layer, kwargs = call.instance, call.kwargs
    if not age.of(layer) or is_users(layer) or not internals.tracker(layer).locked or "initializer" not in kwargs:
        return None
    import keras

    for weight in internals.own_weights(layer):
        if weight.path.rpartition("/")[2] == kwargs.get("name") and tuple(weight.shape) == tuple(kwargs["shape"]):
            call.note("A second build() gives the weights new initial values.")
            weight.assign(keras.initializers.get(kwargs["initializer"])(tuple(weight.shape), dtype=weight.dtype))
            return weight
    return None


def add_variable(call: Call) -> Any:
    if (call.args and isinstance(call.args[0], str)) or not (len(call.args) > 1 or "initializer" in call.kwargs):
        call.note()
        return call.instance.add_weight(*call.args, **call.kwargs)
    return call.proceed()


def _is_dtype(value: Any) -> bool:
    return not isinstance(value, str) or value.rstrip("0123456789") in _DTYPES


def is_function_without_dtype(initializer: Any) -> bool:
    if not isinstance(initializer, FunctionType):
        return False
    import inspect

    parameters = inspect.signature(initializer).parameters
    return "dtype" not in parameters and all(each.kind is not each.VAR_KEYWORD for each in parameters.values())


def _fitted(call: Call, initializer: Any) -> Any:
    if is_function_without_dtype(initializer):
        from keras import ops

        call.note("Calling an initializer function that takes no dtype without one.")
        return lambda shape, dtype=None: ops.cast(ops.convert_to_tensor(initializer(tuple(shape))), dtype)
    layer_age = age.of(call.instance)
    if layer_age and layer_age.may_precede("2.10") and internals.init_seed.get(initializer, 0) is None:
        used = toolkit.remembered(_UsedInitializers)
        if initializer in used:
            call.note(
                "An initializer without a seed draws new values each time it is used.", because=layer_age.because()
            )
            return initializer.clone()
        used.add(initializer)
    return initializer


def name_first(source: Source) -> Iterator[Tuple[int, str, bool]]:
    for call, is_hint in source.method_calls("add_weight"):
        # Keras 3 takes the shape first, and cannot be given it twice.
        if call.args and (source.text_in(call.args[0]) or any(each.arg == "shape" for each in call.keywords)):
            yield call.lineno, "passes add_weight a name first", is_hint


def _starts_with_name(call: ast.Call) -> bool:
    first = call.args[0]
    is_text = isinstance(first, ast.JoinedStr) or any(text_in(each) for each in (first, getattr(first, "left", None)))
    is_before_shape = len(call.args) > 1 and isinstance(call.args[1], (ast.Tuple, ast.List))
    return is_text or is_before_shape or keyword(call, "shape") is not None


def _old_orders(subject: "Subject") -> Iterator[Tuple[ast.Call, Tuple[str, ...]]]:
    for owner in ("keras.layers.Layer", "keras.Metric"):
        for call, _ in subject.method_calls(owner, "add_weight"):
            if not call.args or not is_spelled_out(call):
                continue
            if _starts_with_name(call):
                # A metric's third argument was another, so only a layer's call may go past the shape.
                yield call, _KERAS_2_ORDER[: 2 if "update_state" in subject.facts.defined else None]
            elif isinstance(call.args[0], ast.Tuple) and len(call.args) > 2 and not _is_dtype(literal(call.args[2])):
                yield call, KERAS_1_ORDER


def find(subject: "Subject") -> Iterator["Finding"]:
    for call, _ in _old_orders(subject):
        shim = subject.entry("keras.layers.Layer.add_weight")
        yield subject.finding(call, SHIM, ".add_weight", "add_weight takes its arguments in another order.", shim)


def name_arguments(subject: "Subject", draft: "Draft") -> Iterator[List["Edit"]]:
    for call, order in _old_orders(subject) if subject.runs("keras", ">=3") else ():
        with draft.attempt():
            yield draft.named(call, 0, order)


SHIMS = [
    Adapt(
        "keras.layers.Layer.add_weight",
        add_weight,
        changed="3.0",
        reason="Its arguments changed, and since 2.10 an initializer repeats its values.",
        fix="pass every argument by name, and make a new initializer for each weight",
        keywords=("use_resource", "synchronization", "caching_device", "experimental_autocast", "partitioner"),
        symptom="`name` must be passed as a keyword argument",
    ),
    Adapt(
        "keras.layers.Layer.add_variable",
        add_variable,
        changed="3.0",
        reason="It took the name first.",
        fix="call add_weight with every argument by name",
    ),
    Clue("keras", before="3.0", find=name_first, mentioning=("add_weight",)),
    Hazard("keras", find, ">=3"),
    Rewrite("keras", name_arguments),
]
