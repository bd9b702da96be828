"""A Keras 2 model trains the weights that were trainable when it was compiled."""

from functools import partial
from typing import Any, List, MutableMapping, Tuple
from weakref import WeakKeyDictionary, ref

from compat_shims._fallbacks.keras_training.arguments import override
from compat_shims._libraries.keras.shared import training_era
from compat_shims.toolkit import Call, doubt, warn

_when_compiled: MutableMapping[Any, List[Tuple[Any, bool]]] = WeakKeyDictionary()


def as_compiled(call: Call) -> Any:
    result = call.proceed()
    model = call.instance
    layers = model._flatten_layers()
    _when_compiled[model] = [(ref(layer), layer.trainable) for layer in layers]
    if getattr(vars(model).get("train_step"), "func", None) is _train_step:
        del vars(model)["train_step"]
    era = training_era.era_of(call)
    if training_era.compiled_by_old_code(model):
        _pin(call, model)
    # Compiling around a model that was compiled and then frozen is how Keras 2 code writes a GAN.
    frozen = [each for each in layers if each in _when_compiled and _changed(each) and not each.trainable_weights]
    if frozen and not era.is_modern():
        for each in [model, *frozen]:
            _pin(call, each)
    return result


def _pin(call: Call, model: Any) -> None:
    import keras

    if keras.backend.backend() == "jax":
        warn("trainable", "On JAX, a model trains what is trainable at its first step, not what was at compile().")
    elif "train_step" not in vars(model):
        override(model, "train_step", partial(_train_step, call, model))


def _changed(model: Any) -> List[Any]:
    layers = ((layer(), trainable) for layer, trainable in _when_compiled[model])
    return [layer for layer, trainable in layers if layer is not None and layer.trainable != trainable]


def _train_step(call: Call, model: Any, *args: Any) -> Any:
    """This runs while the step is traced, so training itself costs nothing more."""
    changed = _changed(model)
    # Code of no known age is helped only where Keras 3 would train nothing at all.
    if changed and not training_era.compiled_by_old_code(model) and model.trainable_weights:
        doubt(training_era.era_of(call), "Which weights train after `trainable` is changed", "3.0")
        changed = []
    if changed:
        call.note("Training the weights that were trainable when the model was compiled.")
    _flip(changed)
    try:
        return type(model).train_step(model, *args)
    finally:
        _flip(changed)


def _flip(layers: List[Any]) -> None:
    # The public setter would pass the value on to every layer inside.
    for layer in layers:
        layer._trainable = not layer._trainable
        for variable in layer._trainable_variables:
            variable.trainable = layer._trainable
