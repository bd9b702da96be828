"""Has only names that both versions have."""
import tensorflow as tf


def thin(values, amount):
    return tf.nn.dropout(values, amount)


def width(values):
    size = values.shape[-1]
    return size.value
