"""The age of a layer, under a key of its description that plain Keras passes over.

A layer that would predict something else there also gets a class name that plain Keras refuses.
"""

import json
from typing import Any, Dict, Optional

import keras

from compat_shims._libraries.keras.shared import age, internals
from compat_shims._libraries.keras.shared.compiling import uncompiled
from compat_shims.toolkit import Call, argument, set_argument

_PREFIX = "compat_shims>"
_OUR_MODULE = "compat_shims.saved.keras"


def write(call: Call) -> Any:
    saved, description = call.args
    if str(description.get("module")).startswith("compat_shims._"):
        description["module"] = _OUR_MODULE
    made = _age_of(saved)
    if made is not None:
        description[age.KEY] = made.as_data()
    if made is not None and age.predicts_otherwise(saved):
        call.note(f"Plain Keras cannot compute this {type(saved).__name__}, so the model opens only with compat_shims.")
        description[age.KEY]["class"] = {key: description[key] for key in ("module", "class_name", "registered_name")}
        name = _PREFIX + type(saved).__name__
        description.update(module=_OUR_MODULE, class_name=name, registered_name=name)
    return call.proceed()


def read(call: Call) -> Any:
    description = call.args[0] if call.args else None
    stored = description.get(age.KEY) if isinstance(description, dict) and "class_name" in description else None
    if not isinstance(stored, dict) or description is None:
        return call.proceed()
    stored = dict(stored)
    call.args = ({**description, **stored.pop("class", {})}, *call.args[1:])
    if stored == age.current().as_data():
        return call.proceed()
    made = age.from_data(stored)
    call.note(because=made.because())
    with age.assumed(made):
        return call.proceed()


def clone(call: Call) -> Any:
    """Keras makes each layer anew from its arguments alone."""
    model, current = argument(call, 0, "model"), age.current().as_data()
    is_graph = isinstance(model, (keras.Sequential, keras.Function)) and hasattr(model, "layers")
    ages = filter(None, map(_age_of, internals.all_layers(model))) if is_graph else ()
    other = next((each for each in ages if each.as_data() != current), None)
    if other is not None and argument(call, 2, "clone_function") is None:
        call.note(because=other.because())
        set_argument(call, 2, "clone_function", _copy)
    return call.proceed()


def clone_uncompiled(call: Call) -> Any:
    model, caller = argument(call, 0, "model"), age.current()
    if not isinstance(model, keras.Model) or not model.compiled or not caller.precedes("3.0", ""):
        return call.proceed()
    call.note(because=caller.because())
    with uncompiled(model):
        return call.proceed()


def _copy(layer: Any) -> Any:
    with age.assumed(_age_of(layer) or age.current()):
        return type(layer).from_config(layer.get_config())


def has_old_layers(model: Any) -> bool:
    return isinstance(model, keras.Layer) and any(map(_age_of, internals.all_layers(model)))


def in_old_layout(description: str, model: Any) -> str:
    """The description that plain Keras reads in an HDF5 file, with the same refusals."""
    refused = {(type(each).__name__, each.name) for each in internals.all_layers(model) if age.predicts_otherwise(each)}

    def renamed(item: Dict[str, Any]) -> Dict[str, Any]:
        is_object = isinstance(item.get("class_name"), str) and isinstance(item.get("config"), dict)
        is_refused = is_object and (item["class_name"], item["config"].get("name")) in refused
        return {**item, "class_name": _PREFIX + item["class_name"]} if is_refused else item

    return json.dumps(json.loads(description, object_hook=renamed))


def _age_of(saved: Any) -> Optional[age.CodeAge]:
    """A model's own age decides how it trains, which is for the code that compiles it to say."""
    return age.of(saved) if isinstance(saved, keras.Layer) and not isinstance(saved, keras.Model) else None
