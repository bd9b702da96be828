# compat-shims: keras<2.3
"""Models as a program for Keras 2.2 builds them."""
import keras
import tensorflow as tf
from keras import backend as K
from keras import layers, optimizers
from own_objects import IMAGES, STEPS, TOKENS, Net


def compiled(model, optimizer):
    model.compile(optimizer, "mse", metrics=["mae"])
    return model


def text():
    embedding = layers.Embedding(5, 3, mask_zero=True, input_length=5)
    stack = [embedding, layers.Bidirectional(layers.LSTM(2, return_sequences=True)), layers.GRU(2), layers.Dense(2)]
    return compiled(keras.Sequential(stack), optimizers.RMSprop(lr=0.05))


def arithmetic():
    inputs = layers.Input((3, 4))
    x = layers.Dense(2, activity_regularizer=keras.regularizers.l2(0.01))(inputs)
    x = K.exp(-K.square(x)) * 2 + tf.reduce_mean(x, axis=1, keepdims=True)
    x = tf.concat([x[:, 0], tf.reshape(x, (tf.shape(x)[0], 6))], -1)
    model = keras.Model(inputs, layers.Dense(2)(x))
    model.add_loss(K.mean(K.abs(x)))
    return compiled(model, optimizers.Adam(lr=0.05, decay=0.1))


def image():
    stack = [
        layers.Conv2D(2, 2, input_shape=(3, 4, 1), activation="hard_sigmoid"),
        layers.UpSampling2D(interpolation="bilinear"),
        layers.DepthwiseConv2D(3),
        layers.LocallyConnected2D(1, 2),
        layers.Flatten(),
        layers.Dense(2),
    ]
    return compiled(keras.Sequential(stack), optimizers.SGD(lr=0.05, momentum=0.9))


def subclass():
    return compiled(Net(), optimizers.Nadam(lr=0.05))


MODELS = {"text": (text, TOKENS), "arithmetic": (arithmetic, STEPS), "image": (image, IMAGES), "subclass": (subclass, STEPS)}


def save(model, name):
    for ending in (".h5", ".keras", ".folder"):
        model.save(name + ending) if ending != ".folder" else model.save(name, save_format="tf")
    model.save_weights(name + "-weights.hdf5")
    model.save_weights(name + "-checkpoint", save_format="tf")
    tf.train.Checkpoint(model=model, optimizer=model.optimizer).save(name + "-objects")
