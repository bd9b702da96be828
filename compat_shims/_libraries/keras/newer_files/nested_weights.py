"""Weights in the layout of .keras and .weights.h5 files, where groups follow the attributes of Keras 3's objects."""

import os
import re
import tempfile
from collections import Counter
from functools import partial
from typing import Any, Dict, List

import numpy as np

from compat_shims import toolkit
from compat_shims._libraries.keras.newer_files import options
from compat_shims._libraries.keras.newer_files.installed import keras
from compat_shims._libraries.keras.newer_files.stored_arrays import Group
from compat_shims._libraries.keras.newer_files.weight_plan import (
    Plan,
    inner_layers,
    is_layer,
    lookup_of,
    own_weights,
    values_of,
)

_VOCABULARY = "vocabulary.txt"
# Classes that have another name here.
_FORMER_NAMES = {"cu_dnnlstm": "lstm", "cu_dnngru": "gru", "functional": "model"}


def match(group: Group, layer: Any, plan: Plan) -> None:
    if lookup_of(layer) is not None:
        plan.actions.append(partial(_set_vocabulary, lookup_of(layer), group))
        return
    if _is_custom(layer, "load_own_variables"):
        store = {key: values_of(array) for key, array in group.own.arrays.items()}
        plan.actions.append(partial(layer.load_own_variables, store))
        plan.settle(own_weights(layer))
    elif group.own.arrays and plan.has_any(own_weights(layer)):
        plan.leave(list(group.own.contents()))
    elif group.own.arrays:
        plan.give(layer, own_weights(layer), group.own_arrays())
    if _is_custom(layer, "load_assets"):
        plan.actions.append(partial(_load_assets, layer, group.files))
    elif group.path:
        # The files at the top are those of the SavedModel in the same folder.
        plan.leave([f"{group.path}/{name}" for name in group.files])
    for name, inner in group.groups.items():
        # Keras 2's archives hold the running totals of the metrics too.
        is_state = name != "vars" and not (name == "metrics" and isinstance(layer, keras.Model))
        if is_state and any(inner.contents()):
            _match_attribute(inner, layer, name, plan)


def _match_attribute(group: Group, layer: Any, name: str, plan: Plan) -> None:
    if name in ("layers", "_layers") and (isinstance(layer, keras.Model) or not hasattr(layer, name)):
        value: Any = inner_layers(layer)
    else:
        value = getattr(layer, name, None)
        value = getattr(layer, "_" + name, None) if value is None else value
    if not isinstance(layer, keras.Model) or is_layer(value) or not (name == "optimizer" or _is_optimizer(group)):
        _match_value(group, value, plan)
    elif name != "optimizer" and value is not None:
        # The file does not say which variables such an optimizer trains.
        text = f"The state of the model's further optimizer {name} is not restored, so it starts afresh."
        plan.actions.append(partial(toolkit.warn, "keras.Model.load_weights", text))


def _is_optimizer(group: Group) -> bool:
    """Its first variable counts the steps."""
    first = group.own_arrays()[:1]
    return bool(first) and first[0].shape == () and first[0].dtype.kind == "i"


def _match_value(group: Group, value: Any, plan: Plan) -> None:
    if is_layer(value):
        match(group, value, plan)
    elif isinstance(value, (list, tuple, dict)):
        items = [value[key] for key in value] if isinstance(value, dict) else list(value)
        places = _places(group, items)
        for name, inner in group.groups.items():
            if any(inner.contents()):
                _match_value(inner, places.get(name), plan)
    else:
        plan.leave(list(group.contents()))


def _places(group: Group, items: List[Any]) -> Dict[str, Any]:
    """By the layers' own names where they are the same, and else as Keras 3 does: by class, counting each."""
    names = {key: inner.own.attributes.get("name") for key, inner in group.groups.items() if any(inner.contents())}
    named = {item.name: item for item in items if is_layer(item)}
    weighted = {name for name, item in named.items() if item.weights}
    if len(named) == len(items) and len({*names.values()}) == len(names) and weighted <= {*names.values()} <= {*named}:
        return {key: named[name] for key, name in names.items()}
    places: Dict[str, Any] = {}
    seen: Dict[str, int] = Counter()
    for item in items:
        kind = (
            "container"
            if isinstance(item, (list, tuple, dict))
            else _snake_case(type(item).__name__.rpartition(">")[2])
        )
        places[f"{kind}_{seen[kind]}" if seen[kind] else kind] = item
        seen[kind] += 1
    for former, plain in _FORMER_NAMES.items():
        if former in group.groups and plain not in group.groups:
            places.update({key.replace(plain, former): item for key, item in places.items() if key.startswith(plain)})
    return places


def _snake_case(name: str) -> str:
    return re.sub(r"(?<=.)(?=[A-Z][a-z])|(?<=[a-z])(?=[A-Z])", "_", name).lower()


def _is_custom(layer: Any, method: str) -> bool:
    module = getattr(getattr(layer, method, None), "__module__", "keras")
    return module.partition(".")[0] not in options.PACKAGES


def _set_vocabulary(lookup: Any, group: Group) -> None:
    """One that the layer was given is in its description, and a .weights.h5 file has none."""
    files = {**group.at(["_lookup_layer"]).files, **group.files}
    words: List[Any] = files.get(_VOCABULARY, b"").decode("utf-8").replace("\r\n", "\n").rstrip("\n").split("\n")
    rarities = group.own.arrays.get("idf_weights")
    if words != [""] and lookup.input_vocabulary is None:
        words = words if isinstance(lookup, keras.layers.StringLookup) else list(map(int, words))
        lookup.set_vocabulary(words, None if rarities is None else np.asarray(rarities)[: len(words)])
    elif rarities is not None:
        lookup.idf_weights.assign(np.asarray(rarities))
        lookup.idf_weights_const = lookup.idf_weights.value()


def _load_assets(layer: Any, files: Dict[str, bytes]) -> None:
    if not files:
        return
    with tempfile.TemporaryDirectory() as folder:
        for name, content in files.items():
            with open(os.path.join(folder, os.path.basename(name)), "wb") as file:
                file.write(content)
        layer.load_assets(folder)
