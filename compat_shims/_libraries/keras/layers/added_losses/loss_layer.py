"""A loss that is made of a functional model's own tensors, which only a layer can add now."""

from typing import Any

import keras


def with_loss(model: Any, loss: Any) -> Any:
    """A model with the same layers and predictions, whose training adds the loss."""
    if loss.shape != ():
        raise ValueError(f"The loss has the shape {loss.shape}. Reduce it to one number, as with keras.ops.mean.")
    first, *others = keras.tree.flatten(model.output)
    outputs = keras.tree.pack_sequence_as(model.output, [AddedLoss()(first, loss), *others])
    return keras.Model(model.input, outputs, name=model.name)


@keras.saving.register_keras_serializable("legacy_helpers")
class AddedLoss(keras.layers.Layer):
    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.supports_masking = True

    def call(self, output: Any, loss: Any) -> Any:
        self.add_loss(loss)
        return output
