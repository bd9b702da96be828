"""Models and layers from JSON, YAML and dictionaries that Keras 1 and 2 wrote."""

import json
from typing import Any

from compat_shims import toolkit
from compat_shims._libraries.keras.shared import age, internals
from compat_shims._libraries.keras.shared.one_layer import passed_on
from compat_shims.toolkit import Call, argument

# A description that does not say is taken to be from the last Keras 2.
_UNSTATED = "2.15"
_MODELS = ("Model", "Functional", "Sequential")


def model_from_json(call: Call) -> Any:
    with passed_on():
        description = json.loads(argument(call, 0, "json_string", "null"))
    if not isinstance(description, dict) or "module" in description or "config" not in description:
        return call.proceed()
    from keras.src.legacy.saving import json_utils

    call.note("Building the model from the description that an older Keras wrote.")
    with passed_on():
        description = json_utils.decode(json.dumps(description))
        return model_from_config(description, argument(call, 1, "custom_objects"))


def model_from_config(config: Any, custom_objects: Any = None) -> Any:
    import keras

    from compat_shims._libraries.keras.files import old_configs

    if not isinstance(config, dict):
        raise TypeError("model_from_config takes a dictionary. For a list of layers, use Sequential.from_config.")
    if _is_from_keras_3(config):
        homes = {"Sequential": "keras", "Model": "keras", "Functional": "keras.src.models.functional"}
        home = {"module": homes[config["class_name"]]} if config.get("class_name") in homes else {}
        return _connected(keras.layers.deserialize({**home, **config}, custom_objects))
    return old_configs.build(config, config.get("keras_version", _UNSTATED), custom_objects)


def from_config(call: Call) -> Any:
    """`Sequential.from_config` and `Model.from_config`, given what `get_config` returned before Keras 3."""
    import keras

    config = argument(call, 0, "config")
    layers = config.get("layers") if isinstance(config, dict) else config
    is_old = isinstance(layers, list) and layers and isinstance(layers[0], dict) and not _is_from_keras_3(config)
    if not is_old or call.instance not in (keras.Model, keras.Sequential) or _is_loading():
        return _connected(call.proceed()) if age.current().is_old else call.proceed()
    call.note("Building the model from the description that an older Keras wrote.")
    with passed_on():
        description = {"class_name": call.instance.__name__, "config": config}
        return model_from_config(description, argument(call, 1, "custom_objects"))


def deserialize_layer(call: Call) -> Any:
    """For a description that is only a class's name and a config, as programs wrote by hand."""
    description, custom = argument(call, 0, "config"), argument(call, 1, "custom_objects") or {}
    name = description.get("class_name") if isinstance(description, dict) and "module" not in description else None
    try:
        return call.proceed()
    except TypeError as error:
        cls = _built_in(name) if f"Could not locate class {name!r}" in str(error) else None
        if cls is None:
            raise
    call.note()
    with passed_on():
        if name in _MODELS or "function_type" in description["config"]:
            return model_from_config(description, custom)
        return call.function(description, {name: cls, **custom})


def _built_in(name: Any) -> Any:
    import keras

    if not str(name).isidentifier():
        return None
    try:
        found = keras.Model if name in _MODELS else toolkit.resolve(f"keras.layers.{name}")
    except toolkit.NotApplicable:
        return None
    return found if isinstance(found, type) and issubclass(found, keras.Layer) else None


def model_from_yaml(yaml_string: Any, custom_objects: Any = None) -> Any:
    yaml = toolkit.require("yaml", "PyYAML")

    class Loader(yaml.SafeLoader):  # type: ignore[name-defined]
        """Plain data and tuples only: old Keras let a file name any Python object."""

    Loader.add_constructor("tag:yaml.org,2002:python/tuple", lambda loader, node: loader.construct_sequence(node, True))
    Loader.add_constructor("tag:yaml.org,2002:python/unicode", Loader.construct_scalar)
    return model_from_config(yaml.load(yaml_string, Loader), custom_objects)


def to_yaml(model: Any, **options: Any) -> str:
    return toolkit.require("yaml", "PyYAML").safe_dump(json.loads(model.to_json()), **options)


def _connected(model: Any) -> Any:
    """Keras 3 leaves a Sequential model unbuilt even though its description has the input's shape."""
    import keras

    if isinstance(model, keras.Sequential) and not model.built:
        internals.maybe_rebuild(model)()
    return model


def _is_from_keras_3(config: Any) -> bool:
    """Only Keras 3 gives its input a `batch_shape` and its layers a `DTypePolicy`."""
    text = repr(config)
    return "'batch_shape'" in text or "DTypePolicy'" in text or "'__keras_tensor__'" in text and "'args'" in text


def _is_loading() -> bool:
    from keras.src.backend.common import global_state

    return bool(global_state.get_global_attribute("use_legacy_config"))
