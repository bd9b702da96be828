"""Finding the entry for a name in `tf.contrib`, and the words for one that cannot be had."""

import copy
from typing import Dict, List, Optional

from compat_shims._libraries.tensorflow.contrib import (
    data,
    distribute,
    distributions,
    eager,
    estimator,
    framework,
    graph_editor,
    image,
    layers,
    learn,
    lookup,
    losses_and_metrics,
    memory_stats,
    nn,
    optimizers,
    renamed_parts,
    training,
)
from compat_shims._libraries.tensorflow.contrib.rows import GONE, Mirror
from compat_shims._libraries.tensorflow.contrib.whereabouts import PACKAGES, whereabouts
from compat_shims.shim import Alias, Explain, Namespace, Shim

_PARTS = (
    *(data, distribute, distributions, eager, estimator, framework, graph_editor, image, layers, learn, lookup),
    *(losses_and_metrics, memory_stats, nn, optimizers, renamed_parts, training),
)


def _index() -> Dict[str, Shim]:
    rows = [row for part in _PARTS for row in part.ROWS]
    by_id: Dict[str, Shim] = {row.id: row for row in rows if not isinstance(row, Mirror)}
    public = list(by_id.values())
    for mirror in (row for row in rows if isinstance(row, Mirror)):
        for row in public:
            parent, _, name = row.id.rpartition(".")
            if parent == mirror.of:
                twin = copy.copy(row)
                twin.id = f"{mirror.id}.{name}"
                by_id.setdefault(twin.id, twin)
    for id in list(by_id):
        while id.count(".") > 1:
            id = id.rpartition(".")[0]
            if id not in by_id and id != "tf.contrib":
                by_id[id] = Namespace(id, fix="replace each of its names as its log line says", **GONE)
    # Programs import these at the top, for options that they may never use.
    for id in ("tf.contrib." + package for package in PACKAGES):
        if id not in by_id:
            reason, fix = whereabouts(id)
            reason += " The module can be imported, and each of its names raises."
            by_id[id] = Namespace(id, fidelity="placeholder", reason=reason, fix=fix, **GONE)
    return by_id


_BY_ID = _index()


def _id(full_name: str) -> str:
    return "tf" + full_name[len("tensorflow") :]


def names() -> List[str]:
    return ["tensorflow" + id[len("tf") :] for id in _BY_ID]


def supplier(full_name: str) -> Optional[Shim]:
    """A name inside a module that is supplied whole has no entry here: that module answers for it."""
    return _BY_ID.get(_id(full_name))


def explanation(full_name: str) -> Optional[Shim]:
    id = _id(full_name)
    row = _BY_ID.get(id)
    if row is not None:
        targets = row.to if isinstance(row, Alias) else getattr(row, "sources", ())
        if any(target.startswith("tf_slim") for target in targets):
            return Explain(
                id, reason="It lives on in tf_slim, which is not installed.", fix="pip install tf-slim", **GONE
            )
        return None
    parent, _, name = id.rpartition(".")
    container = _BY_ID.get(parent)
    is_listed_in_full = parent == "tf.contrib" or (isinstance(container, Namespace) and not container.sources)
    if name.startswith("_") or not is_listed_in_full or not id.startswith("tf.contrib."):
        return None
    reason, fix = whereabouts(id)
    return Explain(id, reason=reason, fix=fix, **GONE)
