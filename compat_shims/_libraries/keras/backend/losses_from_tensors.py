"""In Keras 2 a loss could be made of any of a model's tensors, as in every variational autoencoder of the time."""

from compat_shims.shim import Adapt

SHIMS = [
    Adapt(
        "keras.Model.compile",
        ".keras_backend.model_losses:compile_with_captures",
        changed="3.0",
        reason="A loss or metric function uses tensors of the model besides its two arguments.",
        fix="compute it in a layer's call(), with self.add_loss()",
        symptom="Tried to convert 'x' to a tensor and failed",
    ),
]
