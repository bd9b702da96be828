"""Public names that came after TensorFlow 1.13: found under an older name, or else explained."""

from functools import partial
from typing import Any, Callable, Dict, Iterator, Optional, Tuple

from compat_shims._libraries.tensorflow.shared.first_releases import Row, lines, row
from compat_shims._libraries.tensorflow.shared.public_names import PRIVATE
from compat_shims.shim import Alias, Explain, Namespace, Rule, Shim

_V1, _V2 = "compat.v1.", "compat.v2."
_UNPUBLISHED = "This release has it unpublished, so it may lack later options and fixes."


def _look_up(full_name: str) -> Tuple[str, Optional[Row], Dict[str, Any]]:
    """A name below compat.v1 or compat.v2 with no row of its own is the same thing as the plain name."""
    name = full_name.partition(".")[2]
    is_versioned = name.startswith((_V1, _V2))
    found = row(name) or (row(name[len(_V1) :]) if is_versioned else None)
    if found is None:
        return name, None, {}
    # Through compat.v2, TensorFlow 1 had names before their plain form came.
    return name, found, {"added": found.added, "only_on": "<" + found.added, "dates_code": not is_versioned}


def _older_name(full_name: str) -> Optional[Shim]:
    name, found, history = _look_up(full_name)
    if found and "u" in found.flags:
        return Namespace("tf." + name, **history)
    if found and found.public:
        return Alias("tf." + name, ["tf." + other for other in found.public], **history)
    return None


def _internal_name(package: str, full_name: str) -> Optional[Shim]:
    name, found, history = _look_up(full_name)
    targets = [target for target in found.internal if target.startswith(package + ".")] if found else []
    if not targets:
        return None
    # tf.keras moved to the keras package in 2.6. The other copy, before or after, is not the one in use.
    if "keras" in targets[0]:
        history["only_on"] += ",>=2.6" if package == "keras" else ",<2.6"
    return Alias("tf." + name, targets, fidelity="approximate", reason=_UNPUBLISHED, **history)


def _same_in_both(full_name: str) -> Optional[Shim]:
    """TensorFlow 1.13 has no compat.v2, most of which is the same as `tf`."""
    name = full_name.partition(".")[2]
    if not name.startswith(_V2) or name in lines():
        return None
    plain = name[len(_V2) :]
    if any(other.startswith(name + ".") for other in lines()):
        return Namespace("tf." + name, added="1.14", only_on="<1.14")
    return Alias("tf." + name, "tf." + plain, added="1.14", only_on="<1.14")


def _first_version(full_name: str) -> Optional[Shim]:
    name, found, history = _look_up(full_name)
    if found is None:
        return None
    if "g" not in found.flags and history["dates_code"]:
        # Where the name is there, this entry is what shows that code which uses it is no older.
        history["only_on"] = ""
    came = f"It came with Keras {found.keras_3}" if found.keras_3 else f"It came with TensorFlow {found.added}"
    keras = f' "keras>={found.keras_3}"' if found.keras_3 else ""
    fix = f'pip install "tensorflow>={found.added}"{keras}'
    return Explain("tf." + name, reason=came + ", and nothing here does the same.", fix=fix, **history)


def _names() -> Iterator[str]:
    return ("tensorflow." + name for name in lines())


def _rule(id: str, find: Callable[[str], Optional[Shim]], reason: str, **more: Any) -> Rule:
    private = (*PRIVATE, "tensorflow.contrib")
    return Rule(id, find, under=("tensorflow",), excluding=private, reason=reason, **more)


SHIMS = [
    _rule("tf.newer_names", _older_name, "Older releases have it under another public name.", names=_names),
    _rule("tf.unpublished_names", partial(_internal_name, "tensorflow"), _UNPUBLISHED, fidelity="approximate"),
    _rule("tf.keras.unpublished_names", partial(_internal_name, "keras"), _UNPUBLISHED, fidelity="approximate"),
    _rule("tf.compat.v2", _same_in_both, "TensorFlow 1.13 has no compat.v2."),
    _rule("tf.future_names", _first_version, "The error names the first release that has it."),
]
