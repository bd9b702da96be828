# stack: today
# reference: tf215
"""Two inputs share a tower, and the labels are integers."""

import numpy as np
import tensorflow as tf
from tensorflow.keras import layers


def distance(vectors):
    return tf.sqrt(tf.reduce_sum(tf.square(vectors[0] - vectors[1]), axis=1, keepdims=True) + 1e-7)


def accuracy(y_true, y_pred):
    return tf.reduce_mean(tf.cast(tf.equal(y_true, tf.cast(y_pred < 0.5, y_true.dtype)), tf.float32))


def contrastive_loss(y_true, y_pred):
    y_true = tf.cast(y_true, y_pred.dtype)
    return tf.reduce_mean(y_true * tf.square(y_pred) + (1 - y_true) * tf.square(tf.maximum(1 - y_pred, 0)))


tower = tf.keras.Sequential([layers.Dense(3)])
left, right = layers.Input(shape=4), layers.Input(shape=4)
model = tf.keras.Model([left, right], layers.Lambda(distance)([tower(left), tower(right)]))
model.compile("rmsprop", contrastive_loss, metrics=[accuracy])
model.fit([np.ones((2, 4)), np.zeros((2, 4))], np.array([0, 1]), verbose=0)
