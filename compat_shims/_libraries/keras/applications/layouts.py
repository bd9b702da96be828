"""The ready-made models with their old layers, which programs freeze by position and look up by name.

The installed function still builds the model and loads its weights. It is only handed other makers of layers.
"""

import inspect
import sys
from contextlib import contextmanager
from functools import partial
from typing import Any, Callable, Dict, Iterator, Optional

import keras

from compat_shims._libraries.keras.applications import layer_names
from compat_shims._libraries.keras.shared import age
from compat_shims._libraries.keras.shared.one_layer import passed_on
from compat_shims.toolkit import Call, doubt, is_running, warn

Maker = Callable[..., Any]


class _Layers:
    """Stands for the module `layers`. Each of `makers` is given the usual maker of its kind, and then the arguments."""

    def __init__(self, module: Any, rename: Callable[[str], Optional[str]], makers: Dict[str, Maker]) -> None:
        self._module, self._rename, self._makers = module, rename, makers

    def __getattr__(self, kind: str) -> Any:
        found = getattr(self._module, kind)
        if not isinstance(found, type):
            return found
        make = partial(self._make, found)
        return partial(self._makers[kind], make) if kind in self._makers else make

    def _make(self, cls: type, *args: Any, name: Optional[str] = None, **kwargs: Any) -> Any:
        old = name and self._rename(name)
        layer = cls(*args, name=old, **kwargs)
        if old != name:
            vars(layer)[layer_names.TODAYS_NAME] = name
        return layer


def _build(call: Call, rename: Callable[[str], Optional[str]] = str, **makers: Maker) -> Any:
    call.note(because=age.current().because())
    home = _home(call)
    layers = _Layers(home.layers or keras.layers, rename, makers)
    if is_running("keras", "<3") and home.__name__.endswith(("mobilenet", "mobilenet_v2", "resnet")):
        # These set the module's name for it themselves.
        call.kwargs["layers"] = layers
    with _replaced(home, "layers", layers):
        return call.proceed()


def _home(call: Call) -> Any:
    return sys.modules[call.function.__module__]


@contextmanager
def _replaced(module: Any, name: str, value: Any) -> Iterator[None]:
    before = getattr(module, name)
    setattr(module, name, value)
    try:
        yield
    finally:
        setattr(module, name, before)


def _argument(call: Call, name: str) -> Any:
    signature = inspect.signature(call.function)
    known = {key: value for key, value in call.kwargs.items() if key in signature.parameters}
    with passed_on():
        return signature.bind(*call.args, **known).arguments.get(name, signature.parameters[name].default)


def _came_from_keras_applications(caller: age.CodeAge) -> bool:
    return caller.precedes("2.3" if caller.is_tf_keras else "2.4", "")


def _renaming(caller: age.CodeAge, top: str) -> Callable[[str], str]:
    names = {"predictions": top} if _came_from_keras_applications(caller) else {}
    return lambda name: names.get(name, name)


def densenet(call: Call) -> Any:
    if _argument(call, "include_top") and _came_from_keras_applications(age.current()):
        return _build(call, _renaming(age.current(), "fc1000"))
    return call.proceed()


def resnet50(call: Call) -> Any:
    caller, subject = age.current(), "The list of ResNet50's layers"
    if caller.is_tf_keras and caller.precedes("2.3", "") and caller.tensorflow.is_unsure_of("1.15"):
        doubt(caller.tensorflow, subject, "1.15")
    is_old = caller.tensorflow.precedes("1.15") if caller.is_tf_keras else caller.precedes("2.4", subject)
    if not is_old:
        return call.proceed()
    if _argument(call, "weights") == "imagenet":
        call.note("The ImageNet weights are today's file, with today's epsilon.", fidelity="approximate")
    has_top = _argument(call, "include_top")
    return _build(
        call,
        lambda name: name if has_top and name == "avg_pool" else layer_names.in_resnet(name),
        Conv2D=lambda make, *args, **kwargs: make(*args, kernel_initializer="he_normal", **kwargs),
        BatchNormalization=lambda make, epsilon, **kwargs: make(epsilon=layer_names.OLD_EPSILON, **kwargs),
        Add=_shortcut_last,
    )


def _shortcut_last(make: Maker, **kwargs: Any) -> Any:
    """The order of a merge's inputs decides that of the layers before it."""
    return lambda inputs: make(**kwargs)(inputs[::-1])


def mobilenet(call: Call) -> Any:
    caller = age.current()
    makers: Dict[str, Maker] = {}
    if caller.precedes_tensorflow_2_4("The list of MobileNet's layers"):
        makers["Conv2D"] = partial(_padded_first, "conv1", lambda image: ((0, 1), (0, 1)))
    if _argument(call, "include_top") and caller.precedes("2.7", "The list of MobileNet's last layers"):
        makers["GlobalAveragePooling2D"] = _pooled_and_reshaped
    return _build(call, _renaming(caller, "act_softmax"), **makers) if makers else call.proceed()


def mobilenet_v2(call: Call) -> Any:
    caller = age.current()
    if not caller.precedes_tensorflow_2_4("The list of MobileNetV2's layers"):
        return call.proceed()
    margins = partial(_home(call).imagenet_utils.correct_pad, kernel_size=3)
    return _build(call, _renaming(caller, "Logits"), Conv2D=partial(_padded_first, "Conv1", margins))


def _padded_first(first: str, margins: Callable[[Any], Any], make: Maker, *args: Any, **kwargs: Any) -> Any:
    if kwargs.get("name") != first:
        return make(*args, **kwargs)

    def apply(image: Any) -> Any:
        padded = keras.layers.ZeroPadding2D(margins(image), name=first + "_pad")(image)
        return make(*args, **{**kwargs, "padding": "valid"})(padded)

    return apply


def _pooled_and_reshaped(make: Maker, keepdims: bool = False) -> Any:
    def apply(features: Any) -> Any:
        pooled = make()(features)
        width = pooled.shape[-1]
        shape = (width, 1, 1) if keras.backend.image_data_format() == "channels_first" else (1, 1, width)
        return keras.layers.Reshape(shape, name="reshape_1")(pooled)

    return apply if keepdims else make()


def mobilenet_v3(call: Call) -> Any:
    caller, home = age.current(), _home(call)
    if not caller.precedes("3.0", "The list of MobileNetV3's layers"):
        return call.proceed()
    if caller.precedes("2.6" if _argument(call, "include_top") else "2.8", ""):
        warn(
            "keras.applications.MobileNetV3",
            "Before Keras 2.8, MobileNetV3 ended in other layers, and Keras no longer has the weights for them. The "
            "model has the layers of Keras 2.8, so its output and the positions of its layers differ.",
        )
    with _replaced(home, "hard_swish", lambda x: _hard_swish(home, x)):
        return _build(call, layer_names.in_mobilenet_v3)


def _hard_swish(home: Any, x: Any) -> Any:
    return keras.layers.Multiply()([x, home.hard_sigmoid(x)])


def efficientnet(call: Call) -> Any:
    if _argument(call, "weights") != "imagenet" or not age.current().precedes("2.9", "EfficientNet's scale of images"):
        return call.proceed()
    return _build(call, Rescaling=_unless_by_channel)


def _unless_by_channel(make: Maker, scale: Any) -> Any:
    return make(scale) if isinstance(scale, float) else lambda images: images
