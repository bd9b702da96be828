"""Models as a program for Keras 3 builds them."""
import keras
import numpy as np
from keras import layers, ops
from own_objects import IMAGES, STEPS, TEXTS, TOKENS, Block, twice


def functional(x, build):
    inputs = keras.Input(x.shape[1:], dtype="string" if x.dtype == object else x.dtype.name)
    return keras.Model(inputs, build(inputs))


def adapted(layer, x):
    layer.adapt(x)
    return layer


def embedded(x):
    return layers.Embedding(5, 2, mask_zero=True)(x)


def graph():
    left, right = keras.Input((3, 4), name="left"), keras.Input((3, 4), name="right")
    shared = layers.Dense(4, activation="hard_sigmoid")
    inner = functional(STEPS, lambda x: [layers.BatchNormalization()(shared(x)), layers.LeakyReLU(0.1)(x)])
    inner.layers[1].trainable = False
    first, second = inner(shared(left)), inner(right)
    block = Block(layers.Dense(2), "hard_sigmoid")(layers.Lambda(twice)(first[1]))
    ends = {"sum": layers.Add()([first[0], second[0]]), "block": block, "nested": second[1]}
    return keras.Model({"left": left, "right": right}, ends)


def operations(x):
    return [
        1 - x * 2 / 3, abs(-x) ** 2, x[:, 1:, ::2], x @ np.ones((4, 2), "float32"), ops.where(x > 0, x, 0),
        ops.clip(x, 0, 1), ops.cast(x, "int32") / 2, ops.concatenate([x, x], -1), ops.stack([x, x], 1),
        *ops.split(x, [1, 2], 1), *ops.unstack(x, axis=2), ops.reshape(x, (-1, 12)), ops.transpose(x, (0, 2, 1)),
        ops.moveaxis(x, 1, -1), ops.roll(x, 1, 1), ops.repeat(x, 2, 1), ops.tile(x, (1, 2)), ops.take(x, [0, -1], 1),
        ops.pad(x, ((0, 0), (1, 1), (0, 2))), ops.einsum("bij,bkj->bik", x, x), ops.matmul(x, ops.swapaxes(x, 1, 2)),
        ops.squeeze(x[:, :1], 1), ops.one_hot(ops.argmax(x, -1), 4), ops.sum(x > 0, axis=(1, 2), keepdims=True),
        ops.gelu(x), ops.hard_sigmoid(x), ops.softmax(x, 1), ops.std(x, -1), keras.activations.relu(x),
    ]


def sequences(x):
    states = layers.LSTM(2, return_state=True)(x)[1:]
    return [
        layers.LSTM(2)(x, initial_state=list(states)),
        layers.Bidirectional(layers.GRU(2, recurrent_activation="hard_sigmoid"))(x),
        layers.RNN([layers.GRUCell(2), layers.SimpleRNNCell(2)])(x),
        layers.TimeDistributed(layers.Dense(1, activation="relu6"))(x),
        layers.MultiHeadAttention(2, 2)(x, x, use_causal_mask=True),
        layers.Attention(use_scale=True)([x, x]),
        layers.GroupNormalization(2)(layers.LayerNormalization()(adapted(layers.Normalization(), STEPS)(x))),
        adapted(layers.Discretization(num_bins=3), STEPS)(x),
    ]


def masks(x):
    attended = embedded(x)
    residual = layers.Add()([attended, layers.MultiHeadAttention(1, 2, dropout=0.1)(attended, attended)])
    return [
        layers.GlobalAveragePooling1D()(residual),
        layers.SimpleRNN(2)(layers.SimpleRNN(2, return_sequences=True)(embedded(x))),
        layers.Multiply()([embedded(x), embedded(x[:, ::-1])]),
        layers.SimpleRNN(2)(layers.Concatenate()([embedded(x), layers.Embedding(5, 1)(x)])),
        layers.SimpleRNN(2)(layers.Embedding(5, 1)(x), mask=x > 1),
    ]


def words(x):
    return [
        adapted(layers.TextVectorization(output_sequence_length=3), TEXTS)(x),
        adapted(layers.TextVectorization(output_mode="tf_idf"), TEXTS)(x),
        layers.StringLookup(vocabulary=["c a"], output_mode="one_hot")(x),
    ]


def trained():
    stack = [layers.Conv2D(2, 2, kernel_regularizer="l2"), layers.Flatten(), layers.Dense(2, activation="silu")]
    model = keras.Sequential([keras.Input((3, 4, 1)), *stack])
    rate = keras.optimizers.schedules.ExponentialDecay(0.1, 1, 0.5)
    model.compile(keras.optimizers.Adam(rate, amsgrad=True), keras.losses.Huber(0.5), metrics=[keras.metrics.MeanSquaredError()])
    return model


MODELS = {
    "graph": (graph, {"left": STEPS, "right": STEPS[::-1]}),
    "operations": (lambda: functional(STEPS, operations), STEPS),
    "sequences": (lambda: functional(STEPS, sequences), STEPS),
    "masks": (lambda: functional(TOKENS, masks), TOKENS),
    "words": (lambda: functional(TEXTS, words), TEXTS),
    "trained": (trained, IMAGES),
}
REFUSED = {
    "option": lambda x: layers.LayerNormalization(rms_scaling=True, name="root")(x),
    "layer": lambda x: layers.RMSNormalization(name="newer")(x),
    "operation": lambda x: ops.median(x, 1),
    "lambda": lambda x: layers.Lambda(lambda y: y + 1)(x),
}
