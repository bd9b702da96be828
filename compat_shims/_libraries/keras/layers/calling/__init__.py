"""Keras 3 changed how a layer gets its arguments, its mask and its training mode.

`Layer.__call__` is a hot path, so it is wrapped only once a file or a layer needs that.
"""

import ast
from typing import TYPE_CHECKING, Any, Iterator

from compat_shims import toolkit
from compat_shims._libraries.keras.layers.base_layer import OLD_LAYER, USERS_LAYER
from compat_shims._libraries.keras.shared.age import CodeAge
from compat_shims.shim import Hazard, Order, Patch, Step
from compat_shims.toolkit import SILENT, Change, Facts, keyword

if TYPE_CHECKING:
    from compat_shims.checking import Finding, Subject

_ID = "keras.layers.Layer.calls"
_CHANGE: Any = {
    "versions": ">=3",
    "reason": "Keras 3 changed how a layer gets its arguments, its mask and its training mode.",
    "fix": "pass training= and every mask by name, to each layer that needs them",
    "symptom": "Only input tensors may be passed as positional arguments",
}
_MODE_NAMES = ("training", "is_training", "train", "is_train", "istraining")


class _Wrapping:
    is_done = False


def for_file(change: Change) -> None:
    facts = change.code.facts if change.code else None
    if facts is not None and may_call_a_layer_the_old_way(facts):
        _wrap(change)


def for_layer(change: Change, layer: Any, age: CodeAge) -> None:
    from compat_shims._libraries.keras.layers.calling import positions

    if age.is_old:
        _wrap(change)
    positions.prepare(change, layer, age)


def _wrap(change: Change) -> None:
    wrapping = toolkit.kept(_Wrapping)
    if not wrapping.is_done:
        change.wrap("keras.layers.Layer.__call__", f"{__name__}.old_calls:call_layer")
        wrapping.is_done = True


def may_call_a_layer_the_old_way(facts: Facts) -> bool:
    """Whether something that the file holds in a variable gets `inputs=`, or a mode or a constant after its input."""
    nodes = list(ast.walk(facts.tree))
    functions = {node.name for node in nodes if isinstance(node, (ast.FunctionDef, ast.ClassDef))}
    variables = {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)}
    variables.update(node.arg for node in nodes if isinstance(node, ast.arg))
    for call in facts.calls:
        callee = call.func.value if isinstance(call.func, ast.Subscript) else call.func
        if isinstance(callee, ast.Attribute):
            is_held = callee.attr in facts.defined and callee.attr not in functions
        else:
            is_held = isinstance(callee, ast.Call) or getattr(callee, "id", "") in variables
        names_its_input = not call.args and keyword(call, "inputs")
        if is_held and (names_its_input or any(map(_is_no_tensor, call.args[1:]))):
            return True
    return False


def _is_no_tensor(node: ast.expr) -> bool:
    name = getattr(node, "id", None) or getattr(node, "attr", "")
    return name in _MODE_NAMES or name.endswith("mask") or type(node).__name__ in ("Constant", "NameConstant", "Num")


def find_attention_masks(subject: "Subject") -> Iterator["Finding"]:
    for call in subject.facts.calls if subject.era("keras").may_be_old() else ():
        if len(call.args) > 3 and subject.objects.is_instance(call.func, "keras.layers.MultiHeadAttention"):
            message = "MultiHeadAttention's fourth argument was attention_mask, and is now query_mask."
            yield subject.finding(call, SILENT, "MultiHeadAttention", message, subject.entry(_ID))


SHIMS = [
    # Two occasions for one change, which therefore has one ID.
    Patch(_ID, for_file, per_file=True, **_CHANGE),
    Step(_ID, for_layer, of=OLD_LAYER, **_CHANGE),
    Step(
        "keras.layers.Layer.calls.conversion",
        f"{__name__}.conversion:restore",
        of=USERS_LAYER,
        versions=">=3",
        reason="tf.keras cast only a layer's first argument. Keras 3 casts them all, and copies lists and dicts.",
        fix="return what call() changes, and pass autocast=False to a layer whose arguments differ in precision",
    ),
    Order("keras.layers.MultiHeadAttention.call", _ID, "keras.layers.Layer.compute_mask"),
    Hazard("keras", find_attention_masks, ">=3"),
]
