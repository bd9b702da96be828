"""Names that both `tf` and `tf.compat.v1` have, for different things, and the syntax that tells which is meant."""

import sys
from types import FunctionType, ModuleType
from typing import Any, Dict, Iterator, Tuple

from compat_shims._libraries.tensorflow.shared.public_names import NOT_VERSIONED, TAKEN_FROM_KERAS, plain_uses, table
from compat_shims.shim import Clue, MeaningRule
from compat_shims.toolkit import Source, is_spelled_out

_REDUCTIONS = [
    f"{home}reduce_{how}" for home in ("", "math.") for how in "all any logsumexp max mean min prod sum".split()
]
_ONLY_RENAMED = """
    argmax argmin math.argmax math.argmin boolean_mask convert_to_tensor expand_dims gather gather_nd norm ones_like pad
    shape size squeeze transpose zeros_like nn.softmax nn.log_softmax nn.moments
    nn.sigmoid_cross_entropy_with_logits nn.sparse_softmax_cross_entropy_with_logits
"""
# TensorFlow 1 filled up a constant's shape with its last value.
_ALIKE = {"constant": ("shape",), **dict.fromkeys(_REDUCTIONS + _ONLY_RENAMED.split(), ())}


def derive(module_name: str, module: Any) -> Dict[str, Any]:
    twin = sys.modules["tensorflow"].compat.v1
    for part in module_name.split(".")[1:]:
        twin = getattr(twin, "__dict__", {}).get(part)
    if not _is_module(twin):
        return {}
    olds = vars(twin)
    shared = [(name, new) for name, new in list(vars(module).items()) if name in olds and not name.startswith("_")]
    return {name: olds[name] for name, new in shared if _differs(name, olds[name], new)}


def _differs(name: str, old: Any, new: Any) -> bool:
    if _is_module(old) or _is_module(new):
        # Modules are compared name by name, unless another package supplies the new one.
        is_foreign = not vars(new).get("__name__", "").endswith("._api.v2." + name)
        return name in (*TAKEN_FROM_KERAS, "summary") and is_foreign
    if isinstance(old, FunctionType) and isinstance(new, FunctionType):
        # TensorFlow decorates some functions again between filling the one namespace and the other.
        return (old.__module__, old.__name__) != (new.__module__, new.__name__)
    return callable(old) and old is not new


def _is_module(value: Any) -> bool:
    """Unlike isinstance, this leaves lazy modules asleep."""
    return issubclass(type(value), ModuleType)


def _old_keywords(source: Source) -> Iterator[Tuple[int, str]]:
    for name, use in plain_uses(source):
        gone = table()["keywords_removed_in_2"].get(name, "").split()
        for keyword in use.call.keywords if use.call else ():
            if keyword.arg in gone:
                yield use.node.lineno, f"passes {keyword.arg}= to tf.{name}"


def _old_name_scopes(source: Source) -> Iterator[Tuple[int, str]]:
    for name, use in plain_uses(source):
        if name == "name_scope" and use.call and len(use.call.args) > 1 and is_spelled_out(use.call):
            yield use.node.lineno, "passes a default name to tf.name_scope"


def _names() -> Iterator[str]:
    return ("tensorflow." + name for name in (*table()["changed_in_2"], *TAKEN_FROM_KERAS))


SHIMS = [
    MeaningRule(
        "tf.v1_meanings",
        derive,
        names=_names,
        under=("tensorflow",),
        excluding=NOT_VERSIONED,
        alike={"tensorflow." + name: changed for name, changed in _ALIKE.items()},
        changed="2.0",
        reason="TensorFlow 2 gave this name other arguments or another meaning; tf.compat.v1 has the old one.",
        fix="import tensorflow.compat.v1 as tf",
    ),
    Clue("tensorflow", before="2.0", find=_old_keywords),
    Clue("tensorflow", before="2.0", find=_old_name_scopes),
]
