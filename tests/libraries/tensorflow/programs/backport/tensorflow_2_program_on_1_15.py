# stack: tf115
# reference: tf215
# fails: has no attribute 'set_seed'
"""A plain TensorFlow 2 program: eager execution, TensorFlow 2's meanings, and Keras's later names."""
import glob

import numpy as np
import tensorflow as tf
from numpy.testing import assert_allclose
from tensorflow.keras import layers

tf.random.set_seed(0)


def meanings():
    assert tf.executing_eagerly() and tf.zeros([2, 3]).shape[0] + 1 == 3
    assert 0.85 < np.mean(tf.nn.dropout(tf.ones([4000]), 0.1).numpy() > 0) < 0.95
    assert tf.where([True, False], tf.ones([2, 2]), tf.zeros([2, 2])).numpy().tolist() == [[1, 0], [1, 0]]
    assert tf.losses.mean_squared_error([[1.0], [2.0]], [[0.0], [0.0]]).numpy().tolist() == [1, 4]
    assert tf.image.resize([[[0.0], [4.0]]], [1, 4]).numpy().ravel().tolist() == [0, 1, 3, 4]
    assert (tf.constant([1, 2]) == 2).numpy().tolist() == [False, True]
    assert layers.LSTM(1).recurrent_activation.__name__ == "sigmoid" and layers.GRU(1).reset_after


def custom_loop():
    weight, optimizer = tf.Variable(0.0), tf.optimizers.SGD(learning_rate=0.25)
    loss = tf.metrics.Mean()

    @tf.function(reduce_retracing=True)
    def step(target):
        with tf.GradientTape() as tape:
            error = (weight - target) ** 2
        optimizer.apply_gradients([(tape.gradient(error, weight), weight)])
        loss(error)

    targets = tf.data.Dataset.from_tensor_slices([2.0, 2.0]).prefetch(tf.data.AUTOTUNE)
    for target in targets:
        step(target)
    assert (weight.numpy(), loss.result().numpy(), len(targets)) == (1.5, 2.5, 2)
    with tf.summary.create_file_writer("logs").as_default():
        assert tf.summary.scalar("loss", loss.result(), step=1)
    assert glob.glob("logs/events*")


def keras_training():
    pixels = np.uint8([[0, 255], [255, 0]])
    model = tf.keras.Sequential(
        [
            tf.keras.Input((2,)),
            layers.Rescaling(1 / 255),
            layers.Normalization(mean=0.5, variance=0.25),
            layers.Dense(2, "gelu", kernel_initializer="identity"),
        ]
    )
    assert_allclose(model.predict(pixels)[0], [-0.158655, 0.841345], atol=1e-5)
    loss = tf.keras.losses.SparseCategoricalCrossentropy(from_logits=True)
    model.compile(tf.keras.optimizers.AdamW(0.1, weight_decay=0.5), loss, metrics=["accuracy"])
    assert model.evaluate(pixels, np.array([1, 0]), return_dict=True, verbose=0)["accuracy"] == 1
    assert model.fit(pixels, np.array([1, 0]), verbose=0).history["accuracy"] == [1]
    assert_allclose(model.get_weights()[0], [[1.05, -0.1], [-0.1, 1.05]], atol=1e-4)


meanings()
custom_loop()
keras_training()
