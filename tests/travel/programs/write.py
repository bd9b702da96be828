"""`write.py PACKAGE FOLDER` saves small models in each form that this Keras has, with their inputs and predictions."""

import importlib
import os
import sys

import numpy as np
import tensorflow as tf

keras = tf.keras if sys.argv[1] == "tf.keras" else importlib.import_module("keras")
layers = keras.layers
folder = sys.argv[2]
random = np.random.RandomState(0)
TENSORFLOW = tuple(map(int, tf.__version__.split(".")[:2]))
TOKENS = np.array([[3, 1, 4, 0, 0], [2, 2, 0, 0, 0], [1, 2, 3, 4, 1]], "float32")


def chain(shape, *steps):
    start = end = keras.Input(shape)
    for step in steps:
        end = step(end)
    return keras.Model(start, end)


def dense():
    model = keras.Sequential([
        layers.Dense(4, input_shape=(3,), kernel_regularizer=keras.regularizers.l2(0.1), kernel_initializer="he_normal"),
        layers.BatchNormalization(), layers.LeakyReLU(), layers.Dropout(0.5),
        layers.Dense(3, activation="softmax", kernel_constraint=keras.constraints.MaxNorm(9)),
    ])
    model.compile("adam", "sparse_categorical_crossentropy", metrics=["accuracy"])
    model.train_on_batch(np.ones((2, 3), "float32"), np.array([0, 1]))
    return model, [random.randn(3, 3)]


def images():
    return chain(
        (8, 8, 2), layers.ZeroPadding2D(), layers.Conv2D(3, 3), layers.BatchNormalization(), layers.ReLU(6.0),
        layers.MaxPooling2D(2), layers.SeparableConv2D(3, 3, padding="same"), layers.DepthwiseConv2D(1),
        layers.Conv2DTranspose(2, 3, strides=2, padding="same"), layers.UpSampling2D(), layers.AveragePooling2D(2),
        layers.GlobalAveragePooling2D(),
    ), [random.randn(3, 8, 8, 2)]


def bilinear():
    return chain((3, 3, 1), layers.UpSampling2D(interpolation="bilinear")), [random.randn(3, 3, 3, 1)]


def hard_sigmoid():
    return chain((3,), layers.Dense(3, activation="hard_sigmoid")), [random.randn(3, 3)]


def recurrent():
    return chain(
        (5, 2), layers.Conv1D(2, 2, padding="causal"), layers.Bidirectional(layers.GRU(2, return_sequences=True)),
        layers.TimeDistributed(layers.Dense(2)), layers.LSTM(2),
    ), [random.randn(3, 5, 2)]


def masked():
    return chain((5,), layers.Embedding(5, 2, mask_zero=True), layers.LSTM(2)), [TOKENS]


def masked_steps():
    steps = layers.Bidirectional(layers.SimpleRNN(2, return_sequences=True))
    return chain((5,), layers.Embedding(5, 2, mask_zero=True), steps), [TOKENS]


def graph():
    left, right = keras.Input((3,)), keras.Input((3,))
    inner = chain((3,), layers.Dense(3), layers.BatchNormalization(), layers.Dense(3))
    stack = keras.Sequential([layers.Dense(2, input_shape=(6,))])
    one, two = inner(left), inner(right)
    model = keras.Model([left, right], [layers.Add()([one, two]), stack(layers.Concatenate()([one, two]))])
    return model, [random.randn(3, 3), random.randn(3, 3)]


def grouped():
    return chain((3, 3, 4), layers.Conv2D(4, 1, groups=2)), [random.randn(3, 3, 3, 4)]


def layer_norm():
    return chain((3,), layers.LayerNormalization()), [random.randn(3, 3)]


def operators():
    return chain((3,), layers.Dense(3), lambda x: x * 2.0 + x), [random.randn(3, 3)]


makers = [dense, images, bilinear, hard_sigmoid, recurrent, masked, masked_steps, graph]
makers += [layer_norm, operators] * (sys.argv[1] == "tf.keras") + [grouped] * (TENSORFLOW >= (2, 10))
for make in makers:
    model, inputs = make()
    model.set_weights([random.uniform(0.1 if each.ndim == 1 else -1, 1, each.shape) for each in model.get_weights()])
    inputs = [each.astype("float32") for each in inputs]
    path = os.path.join(folder, make.__name__)
    outputs = model.predict(inputs if len(inputs) > 1 else inputs[0], verbose=0)
    np.savez(path, *inputs, outputs=np.concatenate([each.ravel() for each in tf.nest.flatten(outputs)]))
    if TENSORFLOW >= (2, 13):
        model.save(path + ".keras")
    model.save(path + ".h5")
    if (2, 0) <= TENSORFLOW < (2, 16) and make in (dense, graph):
        model.save(path + ".folder")
