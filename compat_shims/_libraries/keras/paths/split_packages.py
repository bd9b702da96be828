"""keras_preprocessing and keras_applications, which came with Keras 2.2 and TensorFlow until 2.10."""

from typing import Any, Dict, Optional

from compat_shims.shim import Alias, Fallback, Namespace, Rule

# Both can still be installed beside any Keras, so they date nothing.
_GONE: Dict[str, Any] = {"library": "keras", "dates_code": False}
_IMAGE = ("keras.preprocessing.image", "keras.src.legacy.preprocessing.image")
_IMAGE_PARTS = "affine_transformations dataframe_iterator directory_iterator image_data_generator iterator"
_FAMILIES = "densenet imagenet_utils inception_resnet_v2 inception_v3 mobilenet mobilenet_v2 nasnet resnet resnet50"
_OURS = ".keras_utils.applications:"
_IN_KERAS = "import from tensorflow.keras."


def _application(name: str) -> Optional[Fallback]:
    path = name.partition(".")[2]
    if path.count(".") != 1:
        return None
    return Fallback(name, _OURS + "families." + path, fix=_IN_KERAS + "applications", **_GONE)


SHIMS = [
    Namespace("keras_preprocessing", fix=_IN_KERAS + "preprocessing", **_GONE),
    *(
        Namespace(
            "keras_preprocessing." + name, "keras.preprocessing." + name, fix=_IN_KERAS + "preprocessing", **_GONE
        )
        for name in ("text", "sequence")
    ),
    *(
        Namespace(".".join(["keras_preprocessing.image", *part]), *_IMAGE, fix=_IN_KERAS + "preprocessing", **_GONE)
        for part in [(), *zip([*_IMAGE_PARTS.split(), "numpy_array_iterator", "utils"])]
    ),
    Namespace("keras_applications", fix=_IN_KERAS + "applications", **_GONE),
    *(
        Namespace("keras_applications." + family, fix=_IN_KERAS + "applications", **_GONE)
        for family in [*_FAMILIES.split(), "resnet_v2", "vgg16", "vgg19", "xception"]
    ),
    Fallback("keras_applications.correct_pad", _OURS + "correct_pad", **_GONE),
    Fallback("keras_applications.get_submodules_from_kwargs", _OURS + "get_submodules_from_kwargs", **_GONE),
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
]
