"""Names that Keras gained in 2.4 or later, on an older Keras."""

from functools import partial
from typing import Any, Callable, Dict, Optional, Tuple

from compat_shims._libraries.tensorflow.shared.first_releases import Row, lines, row
from compat_shims.shim import Alias, Explain, Fallback, Namespace, Rule, Shim
from compat_shims.toolkit import is_running, release, resolve

# Before this release standalone Keras and tf.keras are different code, with version numbers of their own.
_MERGED = "2.4"


def _look_up(name: str) -> Tuple[Optional[Row], Dict[str, Any]]:
    found = row(name)
    if found is None:
        return None, {}
    is_early = release(found.added) < release(_MERGED)
    added = found.keras_3 or (_MERGED if is_early else found.added)
    # Keras 2 had private modules under names that it later published.
    is_evidence = not is_early and "s" not in found.flags and ("m" not in found.flags or name == "keras.ops")
    return found, {"added": added, "only_on": "<" + added, "dates_code": is_evidence}


def _older_name(name: str) -> Optional[Shim]:
    found, history = _look_up(name)
    if found and "u" in found.flags:
        return Namespace(name, **history)
    others = [other for other in found.public if other.startswith("keras.")] if found else []
    return Alias(name, others, **history) if others and ".experimental.preprocessing." not in others[0] else None


def _through_tensorflow(name: str) -> Optional[Shim]:
    found, history = _look_up(name)
    if found is None:
        return None
    history["only_on"] += f",>={_MERGED},<3"
    return Alias(name, "tf." + name, **history)


def _only_in_tf_keras(name: str) -> Optional[Shim]:
    if is_running("keras", ">=2.5,<2.6"):
        return Fallback(name, build=partial(_own_copy, name), dates_code=False)
    return Alias(name, "tf." + name, dates_code=False) if is_running("keras", ">=2.6,<2.13") else None


def _own_copy(name: str) -> Any:
    """Keras 2.5 is a copy of tf.keras, and takes no objects of the original."""
    original = resolve("tf." + name)
    module = getattr(original, "__module__", "")
    if not module.startswith("tensorflow.python.keras."):
        return original
    return resolve(f"{module[len('tensorflow.python.') :]}.{original.__name__}")


def _first_version(name: str) -> Optional[Shim]:
    found, history = _look_up(name)
    if found is None or "s" in found.flags:
        return None
    if "g" not in found.flags and history["dates_code"]:
        history["only_on"] = ""
    reason = f"It came with Keras {history['added']}, and nothing here does the same."
    fix = f'pip install "tensorflow>={max(found.added, _MERGED, key=release)}" "keras>={history["added"]}"'
    return Explain(name, reason=reason, fix=fix, **history)


def _rule(id: str, find: Callable[[str], Optional[Shim]], reason: str, **more: Any) -> Rule:
    return Rule(id, find, under=("keras",), excluding=("keras.src",), reason=reason, **more)


SHIMS = [
    Alias("keras.tree", "tf.nest", added="3.1", only_on=">=3,<3.1"),
    _rule(
        "keras.newer_names",
        _older_name,
        "Older releases have it under another name.",
        names=lambda: (name for name in lines() if name.startswith("keras.")),
    ),
    _rule("keras.tensorflow_names", _through_tensorflow, "From 2.4 Keras is tf.keras, and has what is supplied there."),
    _rule("keras.unexported_names", _only_in_tf_keras, "From 2.5 to 2.12 some names were only in tf.keras."),
    _rule("keras.future_names", _first_version, "The error names the first release that has it."),
]
