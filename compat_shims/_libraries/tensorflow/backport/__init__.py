"""Newer code on an older TensorFlow, and the forms of entry that its topics share."""

from typing import Any, Dict, Optional, Sequence, Union

from compat_shims._libraries.tensorflow.shared.first_releases import row
from compat_shims.shim import Adapt, Alias, Fallback


def written(name: str, module: str, only_on: Optional[str] = None, differs: str = "") -> Fallback:
    """Our implementation of a name relative to `tf`, which the module has under the name's last part."""
    return Fallback("tf." + name, f"{module}:{name.rpartition('.')[2]}", **_common(name, only_on, differs))


def same_as(name: str, to: Union[str, Sequence[str]], only_on: Optional[str] = None, differs: str = "") -> Alias:
    return Alias("tf." + name, to, **_common(name, only_on, differs))


def renamed_in(release: str, id: str, renamed: Dict[str, str], since: str = "0", **more: Any) -> Adapt:
    """With no `changed`, since that would take the later keyword for a sign of old code."""
    later = next(iter(renamed))
    return Adapt(
        id,
        renamed=renamed,
        versions=f">={since},<{release}",
        reason=f"Before {release} the keyword {later} was {renamed[later]}.",
        symptom=later,
        **more,
    )


def _common(name: str, only_on: Optional[str], differs: str) -> Dict[str, Any]:
    found = row(name)
    if found is None:
        raise LookupError(f"TensorFlow 1.13 already has tf.{name}, or no release does")
    return {
        "added": found.added,
        "fidelity": "approximate" if differs else "exact",
        "reason": differs,
        "only_on": only_on or "<" + found.added,
    }
