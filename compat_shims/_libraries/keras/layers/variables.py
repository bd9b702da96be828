"""A weight was a tf.Variable, and is now a wrapper around one, with a shorter name."""

import sys
from functools import lru_cache
from typing import Any, Dict, Iterator

from compat_shims import toolkit
from compat_shims._libraries.keras.shared import age, any_keras_3, callers, internals
from compat_shims.shim import Adapt, Fallback, Patch
from compat_shims.toolkit import Call, Change

# From Keras 3.7 this is keras.Variable.
_WEIGHT = "keras.src.backend.Variable."
_PASSED_ON = """read_value get_shape device sparse_read gather_nd scatter_add scatter_sub scatter_update scatter_nd_add
    scatter_nd_sub scatter_nd_update""".split()
_OPTIONS = ("use_locking", "name", "read_value")


def _of_value(name: str) -> property:
    return property(lambda weight: getattr(weight.value, name))


def ref(self: Any) -> Any:
    """Equal to that of the tf.Variable inside, which is what an optimizer's hooks are given."""
    reference = _reference_class()(self if internals.variable_value(self) is None else internals.variable_value(self))
    reference.weight = self
    return reference


@lru_cache(maxsize=1)
def _reference_class() -> Any:
    from tensorflow.python.util.object_identity import Reference

    return type("Reference", (Reference,), {"deref": lambda reference: reference.weight})


def old_name(variable: Any) -> str:
    parts = variable.path.split("/")
    # The weights of a Sequential model's layers did not carry the model's name.
    return "/".join(parts[1:] if len(parts) > 2 and parts[0].startswith("sequential") else parts) + ":0"


def weight_names(change: Change) -> None:
    code = change.code
    if code is None or code.facts is None or "name" not in code.facts.attributes:
        return
    if not age.CodeAge(code).is_old and not (code.is_installed and toolkit.program_era("keras").is_old()):
        return
    inherited: Any = any_keras_3.as_property(any_keras_3.weight_class(), "name")
    if inherited.fget.__module__ == __name__:
        return

    def name(variable: Any) -> str:
        if callers.is_in_a_library(sys._getframe(1)):
            return inherited.fget(variable)
        asker = age.of_caller(toolkit.frame_code(sys._getframe(1)))
        if not asker.is_old:
            return inherited.fget(variable)
        change.note(because=asker.because())
        return old_name(variable)

    change.set(any_keras_3.weight_class(), "name", inherited.getter(name))


def weight_types(change: Change) -> None:
    from compat_shims._libraries.keras.tensors.tensor_interface import dtype_for

    weight_class = any_keras_3.weight_class()
    inherited = weight_class.dtype
    if inherited.fget.__module__ != __name__ and change.code and age.CodeAge(change.code).may_be_old():
        change.set(weight_class, "dtype", property(lambda weight: dtype_for(inherited.fget(weight), sys._getframe(1))))


def _assign_with_options(call: Call) -> Any:
    """None of them changes the value."""
    if "delta" in call.kwargs:
        call.args = (call.kwargs.pop("delta"),)
    elif len(call.args) < 2 and call.kwargs.keys().isdisjoint(_OPTIONS):
        return call.proceed()
    call.note()
    call.args, call.kwargs = call.args[:1], {key: value for key, value in call.kwargs.items() if key not in _OPTIONS}
    return call.proceed()


def _members(uses: Dict[str, object], fix: str) -> Iterator[Fallback]:
    for owner, only_on in [("keras.Variable.", ""), (_WEIGHT, ">=3,<3.7")]:
        for name, use in uses.items():
            yield Fallback(owner + name, use, removed="3.0", only_on=only_on, fix=fix, dates_code=False)


SHIMS = [
    *_members({name: _of_value(name) for name in _PASSED_ON}, "use weight.value, which is the tf.Variable"),
    *_members({"ref": ref, "experimental_ref": ref}, "use id(weight) as the key"),
    *(
        Adapt(
            "keras.Variable." + name,
            _assign_with_options,
            wraps=_WEIGHT + name,
            changed="3.0",
            reason="A weight's assignments take only the value.",
            fix="pass the value alone",
            for_old_code=True,
        )
        for name in ("assign", "assign_add", "assign_sub")
    ),
    *(
        Patch(
            "keras.Variable.dtype." + word,
            weight_types,
            mentioning="dtype." + word,
            per_file=True,
            versions=">=3",
            reason="A weight's dtype is now a string.",
            fix="write tf.as_dtype(weight.dtype)",
        )
        for word in ("base_dtype", "as_numpy_dtype")
    ),
    Patch(
        "keras.Variable.name",
        weight_names,
        mentioning="name",
        per_file=True,
        versions=">=3",
        fidelity="approximate",
        reason="A weight's name was like \"dense/kernel:0\". The scopes before the layer's name may differ.",
        fix="write weight.path",
    ),
]
