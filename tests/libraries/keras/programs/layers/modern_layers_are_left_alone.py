# stack: today
# reference: today
# fails: never
"""Code for Keras 3 keeps its meanings, its names, its errors and its own `Layer.__call__`."""
import keras
import numpy as np
import pytest
from keras import layers as L


class Scale(L.Layer):
    def build(self, input_shape):
        self.factor = self.add_weight((input_shape[-1],), "ones", "float32")

    def call(self, x, training):
        return x * self.factor


convolution, recurrent = L.Conv2D(1, 3, 3), L.GRU(2)
assert (convolution.kernel_size, convolution.strides) == ((3, 3), (3, 3))
assert recurrent.reset_after and recurrent.recurrent_activation is keras.activations.sigmoid
assert keras.regularizers.l1_l2(l1=0.1).l2 == 0
np.testing.assert_allclose(Scale()(np.ones((1, 2)), training=False), [[1, 1]])

model = keras.Sequential([L.Input((1,)), L.Dense(1, activation="hard_sigmoid", kernel_initializer="ones")])
assert (model.layers[0].name, model.weights[0].name) == ("dense", "kernel")
assert not hasattr(model, "input") and not hasattr(model.layers[0], "output_shape")
model.save("model.keras")
model.save("model.h5")
model.save_weights("model.weights.h5")
for copy in map(keras.models.load_model, ("model.keras", "model.h5")):
    for name in ("model.weights.h5", "model.h5"):
        copy.load_weights(name)
    np.testing.assert_allclose(copy(np.ones((1, 1))), [[2 / 3]], rtol=1e-6)
assert keras.models.model_from_json(model.to_json()).output_shape == (None, 1)
assert keras.Sequential.from_config(model.get_config()).layers[0].units == 1

keras.Sequential([L.Input((1,)), L.Lambda(lambda x: x)]).save("code.keras")
with pytest.raises(ValueError, match="arbitrary code"):
    keras.models.load_model("code.keras")
assert not hasattr(L.Layer.__call__, "_takes_old_calls") and "call" not in vars(model.layers[0])

masked = L.Embedding(3, 2, mask_zero=True)(np.array([[1, 0]]))
assert np.all(L.Concatenate()([masked, np.ones((1, 2, 1))])._keras_mask)
assert L.Rescaling(2.0)(masked)._keras_mask is not None
assert L.RandomContrast(0.5).factor == (0, 0.5)
inputs = L.Input((1,))
assert len(keras.Model(inputs, inputs + 1).layers) == 1
block = L.Pipeline([L.BatchNormalization(), L.Dense(2)])
block(np.ones((1, 1)))
assert block.get_weights()[4].shape == (1, 2) and block.weights[2].name == "moving_mean"


class Keeper(L.Layer):
    def __init__(self, notes):
        super().__init__(dtype="mixed_float16")
        self.notes = notes
        self._activity_regularizer = keras.regularizers.L1()

    def build(self, input_shape):
        self.notes.append(type(input_shape))

    def call(self, inputs, other, cache):
        cache["other"] = other
        return other


notes, cache = [], {"other": None}
keeper = Keeper(notes)
assert keeper(np.ones(1), keras.ops.ones(1), cache=cache).dtype == "float16" and cache["other"] is None
assert not notes and keeper.notes == [tuple] and not keeper.losses and not hasattr(keeper, "_compute_dtype")
assert not hasattr(L.MultiHeadAttention(1, 1), "_built_from_signature")
assert not np.any(L.Softmax()(np.ones((1, 2)), mask=np.zeros((1, 2), bool)))
assert L.LSTM(1).states is None and L.Dropout(1.0).rate == 1
assert np.array_equal(keras.initializers.Identity()((1, 2)), [[1, 0]])
assert isinstance(keras.losses.serialize(keras.losses.hinge), dict)
assert getattr(L.TimeDistributed(L.Masking())(np.ones((1, 1, 1))), "_keras_mask", None) is None
assert set(L.Lambda(lambda x: x).get_config()["function"]) == {"class_name", "config"}

# A Lambda reads an outer name each time that it runs.
factor = 2
scaling = L.Lambda(lambda x: x * factor)
assert float(scaling(keras.ops.ones(1))[0]) == 2
factor = 3
assert float(scaling(keras.ops.ones(1))[0]) == 3
assert not hasattr(keras.Model, "metrics_tensors")

# A model follows an activation that is assigned, and lists a loss of the input only after a call.
late = keras.Sequential([keras.Input((1,)), L.Dense(1, kernel_initializer="ones", activity_regularizer="l2")])
late.layers[0].activation = keras.activations.relu
assert not late.losses and late(-np.ones((1, 1))) == 0 and len(late.losses) == 1
assert late.outputs[0].name.startswith("keras_tensor")
assert L.Conv3DTranspose(1, 2, dilation_rate=2).dilation_rate == (2, 2, 2)
assert len(L.RNN([L.LSTMCell(1), L.LSTMCell(1)], return_state=True)(keras.Input((1, 1)))) == 3
assert keras.applications.MobileNet((32, 32, 3), 0.25, include_top=False, weights=None).layers[1].name == "conv1"
