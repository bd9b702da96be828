"""In Keras 2 a loss could be made of any of a model's tensors, as in every variational autoencoder of the time."""

from compat_shims.shim import Adapt

_HERE = ".keras_backend.model_losses:"
_FIX = "compute it in a layer's call(), with self.add_loss()"

SHIMS = [
    *(
        Adapt(
            name,
            _HERE + name.rpartition(".")[2],
            changed="3.0",
            fidelity="approximate",
            reason="It is computed at each call of the model, but is not saved or cloned with it.",
            fix=_FIX,
            _symptom="NotImplementedError",
        )
        for name in (
            "keras.src.models.functional.Functional.add_loss",
            "keras.Sequential.add_loss",
            "keras.Model.add_metric",
        )
    ),
    Adapt(
        "keras.Model.compile",
        _HERE + "compile_with_captures",
        changed="3.0",
        reason="A loss or metric function uses tensors of the model besides its two arguments.",
        fix=_FIX,
        _symptom="Tried to convert 'x' to a tensor and failed",
    ),
]
