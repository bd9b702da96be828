"""Ready-made models: their old layers, those that Keras 3 did not take over, and the package keras_applications.

That came with Keras 2.2 and TensorFlow until 2.10. Its functions took the Keras to build with as keyword arguments.
"""

from functools import partial, wraps
from typing import Any, Dict, Optional, Tuple

from compat_shims._libraries.keras.shared.layer_arguments import take
from compat_shims.shim import Adapt, Alias, Explain, Fallback, Namespace, Order, Rule, Step
from compat_shims.toolkit import Call, resolve

# A job whose Steps get a model, the names of the layers in a file, the age of what wrote it if that matters, and a
# dictionary to fill with today's names for those layers.
OLD_LAYER_NAMES = "the layers in a file are about to be paired with a model's"

_SIZES = "002 004 006 008 016 032 040 064 080 120 160 320"
_FAMILIES = {
    "regnet": [f"RegNet{kind}{size}" for kind in "XY" for size in _SIZES.split()],
    "resnet_rs": [f"ResNetRS{depth}" for depth in (50, 101, 152, 200, 270, 350, 420)],
}
_APPLICATIONS = "keras.applications."
_LOST = [
    *(
        _APPLICATIONS + path
        for family, names in _FAMILIES.items()
        for name in names
        for path in (name, f"{family}.{name}")
    ),
    *("keras.experimental." + name for name in ("LinearModel", "WideDeepModel")),
]
_FIX = "pip install tf-keras, set TF_USE_LEGACY_KERAS=1, and import it from tensorflow.keras"

_INJECTED = ("backend", "layers", "models", "utils")
_TOOK_MODULES = (
    "DenseNet121 InceptionResNetV2 InceptionV3 MobileNet MobileNetV2 ResNet50 ResNet101 VGG16 VGG19 Xception"
)
_IN_PACKAGE = """densenet imagenet_utils inception_resnet_v2 inception_v3 mobilenet mobilenet_v2 nasnet resnet resnet50
    resnet_v2 vgg16 vgg19 xception""".split()
# The package can still be installed beside any Keras, so it dates nothing.
_GONE: Dict[str, Any] = {"library": "keras", "dates_code": False}
_IN_KERAS = "import from tensorflow.keras.applications"

# Each module, its models, the last release that changed their layers, and how.
_LAYOUTS = [
    ("resnet50", "ResNet50", "2.4", "Its layers had other names, another order, and another epsilon and initializer."),
    ("densenet", "DenseNet121 DenseNet169 DenseNet201", "2.4", "Its last layer had another name."),
    ("mobilenet", "MobileNet", "2.7", "It had a layer that padded the image, and one that reshaped the pooled values."),
    ("mobilenet_v2", "MobileNetV2", "2.5", "It had a layer that padded the image."),
    ("mobilenet_v3", "MobileNetV3Small MobileNetV3Large", "3.0", "It had other names, and four layers for hard_swish."),
    (
        "efficientnet",
        " ".join(f"EfficientNetB{size}" for size in range(8)),
        "2.9",
        "With the ImageNet weights, it did not rescale the normalized image a second time.",
    ),
]
_BINDING = "tf.python.checkpoint.restore.CheckpointPosition.bind_object"
_STORED: Dict[str, Any] = {
    "versions": ">=3",
    "reason": "The weights were saved from today's layers of the model, which are in other places.",
    "fix": "save them again",
}


def _accepting_modules(path: str) -> Any:
    function = resolve(_APPLICATIONS + path)

    @wraps(function)
    def call(*args: Any, **kwargs: Any) -> Any:
        for key in _INJECTED:
            module = kwargs.pop(key, None)
            if module is not None and "keras" not in getattr(module, "__name__", ""):
                raise TypeError(f"compat_shims: {function.__name__} can only build with Keras's own {key} module")
        return function(*args, **kwargs)

    return call if callable(function) else function


def get_submodules_from_kwargs(kwargs: Dict[str, Any]) -> Tuple[Any, ...]:
    unknown = sorted(set(kwargs) - set(_INJECTED))
    if unknown:
        raise TypeError(f"Invalid keyword argument: {unknown[0]}")
    return tuple(kwargs.get(key) or resolve("keras." + key) for key in _INJECTED)


def correct_pad(backend: Any, inputs: Any, kernel_size: Any) -> Any:
    return resolve("keras.applications.imagenet_utils.correct_pad")(inputs, kernel_size)


def _application(name: str) -> Optional[Fallback]:
    path = name.partition(".")[2]
    if path.count(".") != 1:
        return None
    return Fallback(name, build=partial(_accepting_modules, path), fix=_IN_KERAS, **_GONE)


def _without_modules(call: Call) -> Any:
    """keras_applications was handed the Keras modules to build with, of which only one set is left."""
    for key in _INJECTED:
        take(call, key)
    return call.proceed()


SHIMS = [
    Step(
        _APPLICATIONS + "ResNet50.layer_names",
        f"{__name__}.layer_names:of_old_resnet",
        of=OLD_LAYER_NAMES,
        reason="Before Keras 2.4, ResNet50 had other names for its layers, another order and another epsilon.",
        fix="load the weights once, and save the whole model again",
        versions=">=3",
    ),
    Step(
        _APPLICATIONS + "layer_names",
        f"{__name__}.layer_names:of_todays_file",
        of=OLD_LAYER_NAMES,
        reason="The model has the layers' old names, and the file has today's.",
        fix="port the code that builds the model",
        versions=">=3",
    ),
    *(
        Adapt(
            f"{_APPLICATIONS}{name}.layers",
            f"{__name__}.layouts:{family}",
            wraps=_APPLICATIONS + path,
            changed=changed,
            versions=">=2.4" if changed < "3" else ">=3",
            reason=reason,
            fix="pick layers by today's names, and not by position",
            for_old_code=True,
            dates_code=False,
        )
        for family, names, changed, reason in _LAYOUTS
        for name in names.split()
        for path in (name, f"{family}.{name}")
    ),
    *(
        Order(_APPLICATIONS + name, _APPLICATIONS + name, f"{_APPLICATIONS}{name}.layers")
        for name in ("DenseNet121", "MobileNet", "MobileNetV2", "ResNet50")
    ),
    Adapt(
        _APPLICATIONS + "stored_weights",
        f"{__name__}.stored_weights:load_weights",
        wraps="keras.Model.load_weights",
        armed_by=_APPLICATIONS + "ResNet50.layers",
        **_STORED,
    ),
    *(
        Adapt(
            _APPLICATIONS + "stored_checkpoints",
            f"{__name__}.stored_weights:renumber_checkpoint",
            wraps=_BINDING,
            armed_by=f"{_APPLICATIONS}{name}.layers",
            **_STORED,
        )
        for name in ("ResNet50", "MobileNet", "MobileNetV2", "MobileNetV3Small", "MobileNetV3Large")
    ),
    Order(_BINDING, _APPLICATIONS + "stored_checkpoints", "keras.checkpoint_keys.deferred"),
    Order("keras.Model.load_weights", _APPLICATIONS + "stored_weights", "keras.Model.load_weights"),
    *(Explain(name, reason="Keras 3 does not have this model.", fix=_FIX, removed="3.0") for name in _LOST),
    *(Namespace(_APPLICATIONS + family, removed="3.0", fix=_FIX) for family in _FAMILIES),
    # Like EfficientNet, both families scale their inputs themselves.
    *(
        Alias(f"{_APPLICATIONS}{family}.{name}", f"{_APPLICATIONS}efficientnet.{name}", removed="3.0")
        for family in _FAMILIES
        for name in ("preprocess_input", "decode_predictions")
    ),
    Namespace("keras_applications", fix=_IN_KERAS, **_GONE),
    *(Namespace("keras_applications." + family, fix=_IN_KERAS, **_GONE) for family in _IN_PACKAGE),
    Fallback("keras_applications.correct_pad", correct_pad, **_GONE),
    Fallback("keras_applications.get_submodules_from_kwargs", get_submodules_from_kwargs, **_GONE),
    Rule("keras_applications.functions", _application, under=("keras_applications",), library="keras"),
    *(
        Alias(
            "keras.applications.imagenet_utils." + name,
            "keras.src.applications.imagenet_utils." + name.lstrip("_"),
            dates_code=False,
        )
        for name in ("_obtain_input_shape", "obtain_input_shape", "correct_pad", "validate_activation")
    ),
    Alias("keras.applications.mobilenet.relu6", "tensorflow.nn.relu6", dates_code=False),
    *(
        Adapt(
            _APPLICATIONS + name,
            _without_modules,
            changed="3.0",
            reason="The applications no longer take the Keras modules to build with.",
            fix="remove backend=, layers=, models= and utils=",
            keywords=_INJECTED,
            for_old_code=True,
        )
        for name in _TOOK_MODULES.split()
    ),
]
