"""Write the table of public names and keywords that tell TensorFlow 1 from TensorFlow 2.

    python scripts/tensorflow_public_names.py PYTHON [PYTHON ...]

Each PYTHON is an interpreter with one TensorFlow, oldest first. The table in the repository is from 1.13, 1.15, 2.2,
2.15 and 2.22.
"""

import inspect
import json
import subprocess
import sys
from operator import attrgetter
from pathlib import Path
from types import ModuleType
from typing import Any, Dict, List

TABLE = Path(__file__).resolve().parents[1] / "compat_shims/_libraries/tensorflow/shared/public_names.json"
# These have catalogs of their own, or are not API.
SKIPPED = {"compat", "compiler", "contrib", "core", "estimator", "examples", "keras", "layers", "python", "rnn_cell"}
SKIPPED |= {"tools", "raw_ops", "pywrap_tensorflow", "absolute_import", "division", "print_function"}

Names = Dict[str, List[str]]


def parameters(value: Any) -> List[str]:
    try:
        return [
            ("**" if p.kind is p.VAR_KEYWORD else "") + p.name for p in inspect.signature(value).parameters.values()
        ]
    except (TypeError, ValueError):
        return ["**unknown"]


def walk(module: Any, prefix: str = "") -> Names:
    found: Names = {}
    for attribute in dir(module):
        if attribute.startswith("_") or attribute in SKIPPED:
            continue
        value = getattr(module, attribute)
        found[prefix + attribute] = parameters(value)
        if isinstance(value, ModuleType) and prefix.count(".") < 3:
            if not prefix and attribute != "flags" or "_api" in value.__name__:
                found.update(walk(value, f"{prefix}{attribute}."))
    return found


def changed(new: Any, old: Any, names: Any) -> List[str]:
    """The names that are defined in one place for `tf`, and in another for `tf.compat.v1`."""

    def definition(root: Any, name: str) -> Any:
        value = attrgetter(name)(root)
        return (value.__module__, getattr(value, "__name__", "")) if callable(value) else None

    return [name for name in names if definition(new, name) != definition(old, name)]


def describe(python: str) -> Dict[str, Any]:
    output = subprocess.check_output([python, __file__], stderr=subprocess.DEVNULL)
    return dict(json.loads(output.splitlines()[-1]))


def topmost(names: Any) -> List[str]:
    return sorted(name for name in names if name.rpartition(".")[0] not in names)


def table(releases: List[Dict[str, Any]]) -> Dict[str, Any]:
    ones = [each["tf"] for each in releases if each["version"].startswith("1.")]
    twos = [each for each in releases if each["version"].startswith("2.")]
    in_one, in_two = set().union(*ones), set().union(*(each["tf"] for each in twos))
    kept = set().union(*(each["v1"] for each in twos))
    only_in_compat = {name for each in twos for name in each["v1"] if name not in each["tf"]}
    keywords = {}
    for name in sorted(set(ones[-1]) & in_two & kept):
        newer = {word for each in twos for word in each["tf"].get(name, ())}
        gone = [word for word in ones[-1][name] if word not in newer and not word.startswith("**")]
        if gone and not any(word.startswith("**") for word in newer):
            keywords[name] = " ".join(gone)
    removed = in_one & kept - in_two
    return {
        "removed_in_2": topmost(removed),
        "also_in_compat_v1": topmost((only_in_compat & in_one) - removed),
        "added_in_2": topmost(in_two - in_one - kept),
        "changed_in_2": sorted({name for each in twos for name in each["changed"]}),
        "keywords_removed_in_2": keywords,
    }


if __name__ == "__main__":
    if sys.argv[1:]:
        TABLE.write_text(json.dumps(table([describe(python) for python in sys.argv[1:]]), indent=0) + "\n")
    else:
        import tensorflow as tf

        new, old = walk(tf), walk(tf.compat.v1)
        shared = set(new) & set(old) if tf.__version__ >= "2" else ()
        print(
            json.dumps({"version": tf.__version__, "tf": new, "v1": old, "changed": changed(tf, tf.compat.v1, shared)})
        )
