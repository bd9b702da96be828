# stack: today
# reference: tf215
# fails: is not supported in Keras 3
"""tf.keras 2.15: the positions of arguments, weights and layers, the masks that layers leave, and RandomContrast."""
# compat-shims: tensorflow>=2.15,<2.16

import numpy as np
import tensorflow as tf
from numpy.testing import assert_allclose, assert_array_equal
from tensorflow import keras
from tensorflow.keras import layers

keras.optimizers.legacy.Adam()
keras.utils.set_random_seed(0)
x = tf.random.normal((1, 3, 4))
look_ahead = np.tril(np.ones((1, 3, 3), bool))
embed = layers.Embedding(5, 4, mask_zero=True, embeddings_initializer="he_normal")


def mask_of(tensor):
    mask = getattr(tensor, "_keras_mask", None)
    return None if mask is None else np.array(mask)[0].astype(int).tolist()


# Arguments by position.
class Attention(layers.MultiHeadAttention):
    def call(self, query, value, allowed=None):
        return super().call(query, value, None, allowed)


class Recurrent(layers.LSTM):
    def call(self, inputs, mask=None, training=None, initial_state=None):
        return super().call(inputs, mask, training, initial_state)


class Both(layers.Bidirectional):
    def call(self, inputs, training=None, mask=None):
        return super().call(inputs, training, mask, None, None)


attention = layers.MultiHeadAttention(2, 3)
causal = attention(x, x, use_causal_mask=True)
assert_allclose(attention(x, x, x, look_ahead), causal, atol=1e-5)
assert_allclose(attention(x, x, None, None, False, False, True), causal, atol=1e-5)
scores = attention(x, x, x, look_ahead, True)[1]
assert_array_equal(np.array(scores)[:, 0] > 0, look_ahead)
steps, allowed = keras.Input((3, 4)), keras.Input((3, 3), dtype="bool")
model = keras.Model([steps, allowed], attention(steps, steps, steps, allowed))
assert_allclose(model.predict([x, look_ahead], verbose=0), causal, atol=1e-5)
own = Attention(2, 3)
assert_allclose(own(x, x, look_ahead)[:, 0], own(x[:, :1], x[:, :1])[:, 0], atol=1e-5)

short, padded, state = tf.constant([[1, 2]]), tf.constant([[1, 2, 0]]), [tf.ones((1, 2))] * 2
for layer in (Recurrent(2), Both(layers.GRU(2))):
    assert_allclose(layer(embed(padded)), layer(embed(short)), atol=1e-5)
for layer in (Recurrent(2), layers.LSTM(2)):
    assert_allclose(layer(embed(padded), state, None), layer(embed(short), initial_state=state), atol=1e-5)
assert Recurrent(2)(steps).shape[1:] == (2,) and Attention(2, 3)(steps, steps).shape[1:] == (3, 4)
assert layers.Resizing(2, 2)(inputs=tf.ones((1, 4, 4, 1))).shape == (1, 2, 2, 1)

# Masks.
for layer in (attention, own):
    context = embed(padded)
    for _ in range(2):
        assert_allclose(layer(x, context), layer(x, embed(short)), atol=1e-5)
    assert mask_of(context) == [1, 1, 0]
assert_allclose(own(x, context, np.ones((1, 3, 3), bool)), own(x, embed(short)), atol=1e-5)
words = keras.Input((None,), dtype="int32")
context = embed(words)
model = keras.Model([steps, words], layers.MultiHeadAttention(2, 3)(attention(steps, context), context))
assert_allclose(model.predict([x, padded], verbose=0), model.predict([x, short], verbose=0), atol=1e-5)

other = embed(tf.constant([[0, 2, 3]]))
assert mask_of(layers.concatenate([embed(padded), x])) == [1, 1, 0]
assert mask_of(layers.concatenate([embed(padded), other])) == [0, 1, 0]
assert mask_of(layers.concatenate([embed(padded), other], axis=1)) == [1, 1, 0, 0, 1, 1]
assert mask_of(layers.concatenate([x, x])) is None
for layer in (layers.Rescaling(2.0), layers.Normalization(mean=1.0, variance=4.0)):
    assert mask_of(layer(embed(padded))) is None


class Counting(layers.Layer):
    def call(self, inputs, context=None, mask=None, **options):
        return tf.constant([-1]) if mask is None else tf.math.count_nonzero(tf.nest.flatten(mask)[0], 1, dtype="int32")


assert Counting()(embed(padded), x) == 2 and Counting()(x, embed(padded)) == -1
assert Counting()(embed(padded), x, mask=tf.ones((1, 3), bool)) == 3
model = keras.Model(words, Counting()([context, context], bias=None))
assert model(tf.constant(padded)) == 2

# A frozen BatchNormalization uses its moving statistics.
assert_allclose(layers.BatchNormalization(trainable=False, epsilon=1e-9)(x, training=True), x, atol=1e-5)

# RandomContrast.
images = np.tile(np.array([100, 140], "float32").reshape(1, 1, 2, 1), (2, 1, 1, 1))
for layer, low, high in [(layers.RandomContrast(0.5, 7), 0.5, 1.5), (layers.RandomContrast((0.8, 0.1)), 0.2, 1.1)]:
    for each in (layer, layers.RandomContrast.from_config(layer.get_config())):
        factors = np.array([np.ptp(each(images, training=True), axis=(1, 2, 3)) / 40 for _ in range(60)])
        assert_allclose([factors.min(), factors.max()], [low, high], atol=0.15)
        assert_allclose(factors[:, 0], factors[:, 1])
assert np.min(layer(images - 200, training=True)) == 0


# The order of weights, all of which have one shape here.
class Block(layers.Layer):
    def __init__(self):
        super().__init__()
        self.first = layers.BatchNormalization(beta_initializer=keras.initializers.Constant(2))
        self.second = layers.BatchNormalization(gamma_initializer=keras.initializers.Constant(3))

    def call(self, inputs):
        return self.second(self.first(inputs))


def numbers(values):
    return [int(np.array(each)[0]) for each in values]


block = Block()
model = keras.Sequential([keras.Input((1,)), block])
assert numbers(model.get_weights()) == numbers(block.weights) == [1, 2, 3, 0, 0, 1, 0, 1]
model.set_weights(np.arange(8.0).reshape(8, 1))
assert numbers(block.second.get_weights()) == [2, 3, 6, 7]
assert numbers(model.get_weights()) == numbers(model.weights) == numbers(model.variables) == list(range(8))
for name in ("block.h5", "block.ckpt"):
    model.save_weights(name)
    model.set_weights([each + 1 for each in model.get_weights()])
    model.load_weights(name)
    assert numbers(model.get_weights()) == list(range(8))
block.first.trainable = False
assert numbers(block.get_weights()) == [2, 3, 0, 1, 4, 5, 6, 7]
block.trainable = False
assert numbers(block.get_weights()) == [0, 1, 4, 5, 2, 3, 6, 7]

# Operators count among the layers, and what only works out a mask does not.
inputs, head = keras.Input((2,)), layers.Dense(1)
model = keras.Model(inputs, head(-(inputs / 4.0)[:, :1]))
assert len(model.layers) == 5 and model.layers[4] is head is model.get_layer(index=4)
assert all(model.get_layer(layer.name) is layer for layer in model.layers)
assert model.layers[2].output_shape == (None, 1) and model.layers[1].get_weights() == []
assert_allclose(keras.Model(inputs, model.layers[3].output)(np.array([[2.0, 3]])), [[-0.5]])
assert_allclose(model.layers[3](tf.ones((1, 1))), [[-1]])
model.save("operators.keras")
assert len(keras.models.load_model("operators.keras", safe_mode=False).layers) == 5
start = keras.Input((2,))
assert len(keras.Model([words, start], layers.GRU(2)(embed(words), initial_state=start)).layers) == 4

# A model takes an array beside a tensor.
left, right = keras.Input((1,)), keras.Input((1,))
assert_allclose(keras.Model([left, right], left + right)([np.ones((1, 1)), tf.ones((1, 1))]), [[2]])

# Programs freeze a ready-made model up to a position, and cut it at a name.
small = keras.applications.MobileNetV3Small((32, 32, 3), weights=None)
assert len(small.layers) == 239 and small.layers[19] is small.get_layer("expanded_conv/squeeze_excite/Mul")
assert small.layers[-1].name == "Predictions"
