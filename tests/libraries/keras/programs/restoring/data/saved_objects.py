"""The models that scripts/write_old_checkpoints.py saves on the old stacks, and that the tests make again."""
import numpy as np
import tensorflow as tf

keras = tf.keras
L = keras.layers
X = np.sin(np.arange(24.0)).reshape(2, 4, 3).astype("float32")
NUMBERS = np.array([[100.0, 1.0], [300.0, 2.0], [500.0, 6.0], [200.0, 3.0]], "float32")
TEXTS = np.array([["the cat sat"], ["the dog"], ["a cat and the hat"], ["dog dog"]], object)
WORDS = np.array([["red"], ["grün"], ["red"], ["blue"]], object)
CODES = np.array([[7], [30], [7], [12]])


class Block(L.Layer):
    def build(self, shape):
        self.scales = [self.add_weight(name="scale", shape=(2,), initializer="random_normal")]
        self.inner = L.Dense(2)

    def call(self, x):
        return self.inner(x) * self.scales[0]


class Net(keras.Model):
    """Keras 2 listed `shift` after the weights of the layers, and Keras 3 lists it first."""

    def __init__(self):
        super().__init__()
        self.shift = self.add_weight(name="shift", shape=(2,), initializer="random_normal")
        self.stack = keras.Sequential([L.Dense(2), L.Dropout(0.5), L.LayerNormalization(), Block()])
        self.heads = {"a": L.Dense(2), "b": L.Bidirectional(L.GRU(1, return_sequences=True))}

    def call(self, x):
        x = self.stack(x)
        return self.heads["a"](x) + self.heads["b"](x) + self.shift


def nested(with_attention=True):
    x = keras.Input((4, 3))
    inner = keras.Sequential([L.Reshape((2, 2, 3)), L.DepthwiseConv2D(1), L.BatchNormalization(), L.Reshape((4, 3))])
    y = L.TimeDistributed(L.Dense(2))(inner(x))
    if with_attention:
        y = L.MultiHeadAttention(1, 2)(y, y)
    return keras.Model(x, L.LSTM(2)(y))


class Holder(tf.Module):
    def __init__(self):
        super().__init__()
        self.parts = [L.Dense(2)]
        self.gain = tf.Variable(tf.random.normal((2,)))

    def __call__(self, x):
        return self.parts[0](x) * self.gain


def step(model, optimizer, variables=None):
    with tf.GradientTape() as tape:
        loss = tf.reduce_mean((model(X) - 1) ** 2)
    variables = variables or model.trainable_variables
    optimizer.apply_gradients(zip(tape.gradient(loss, variables), variables))


def numeric(adapt):
    scaler, bins = L.Normalization(), L.Discretization(num_bins=3, output_mode="count")
    if adapt:
        scaler.adapt(NUMBERS)
        bins.adapt(NUMBERS)
    x = keras.Input((2,))
    return keras.Model(x, L.Dense(2)(L.concatenate([scaler(x), bins(x)])))


def textual():
    layers = [
        L.TextVectorization(output_sequence_length=3),
        L.TextVectorization(output_mode="tf_idf"),
        L.StringLookup(),
        L.IntegerLookup(output_mode="multi_hot"),
    ]
    for layer, data in zip(layers, (TEXTS, TEXTS, WORDS, CODES)):
        layer.adapt(data)
    text, word, code = (keras.Input((1,), dtype=kind) for kind in ("string", "string", "int64"))
    back = L.StringLookup(invert=True)
    back.adapt(WORDS)
    given = L.StringLookup(vocabulary=["blue", "red"], output_mode="multi_hot")
    inner = keras.Sequential([keras.Input((1,), dtype="string"), layers[0], L.Embedding(9, 1), L.Flatten()])
    parts = [inner(text), layers[1](text), given(back(layers[2](word))), layers[3](code)]
    return keras.Model([text, word, code], L.Dense(2)(L.concatenate(parts)))


def texts():
    return [tf.constant(TEXTS), tf.constant(WORDS), tf.constant(CODES)]
