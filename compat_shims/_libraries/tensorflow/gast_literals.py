"""TensorFlow 1 pinned gast 0.2, so code that builds on AutoGraph names the nodes that 0.3 merged into `Constant`."""

from typing import Any

from compat_shims.shim import Patch
from compat_shims.toolkit import Change, require

_VALUE_TYPES = {
    "Num": (int, float, complex),
    "Str": (str,),
    "Bytes": (bytes,),
    "NameConstant": (bool, type(None)),
    "Ellipsis": (type(...),),
}


class _Literal(type):
    """A class that makes constants, and that those with one kind of value count as instances of."""

    def __instancecheck__(cls, node: Any) -> bool:
        return isinstance(node, require("gast").Constant) and type(node.value) in _VALUE_TYPES[cls.__name__]

    def __call__(cls, *value: Any, **named: Any) -> Any:
        return require("gast").Constant(next(iter([*value, *named.values()]), ...), None)


def supply_those_used(change: Change) -> None:
    facts = change.code.facts if change.code else None
    used = {use.name for use in facts.uses if not use.conditional} if facts else set()
    for name in _VALUE_TYPES:
        if "gast." + name in used and not hasattr(require("gast"), name):
            change.note()
            change.set(require("gast"), name, _Literal(name, (), {}))


SHIMS = [
    Patch(
        "tf.autograph.gast_literals",
        supply_those_used,
        mentioning="gast.",
        per_file=True,
        versions=">=2.2",
        fidelity="approximate",
        reason="gast has one class for all constants now. The old ones make and recognise them, but a node has `value` "
        "in place of `n` and `s`, and a visitor's `visit_Num` is not called.",
        fix="use gast.Constant",
    )
]
