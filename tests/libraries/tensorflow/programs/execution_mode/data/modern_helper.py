import tensorflow as tf


def seed():
    tf.random.set_seed(0)


def thin(values, rate):
    seed()
    return tf.nn.dropout(values, rate)


def zeros_to_ones(values):
    assert values.shape[0] is None
    return tf.where(values == 0, 1.0, values)


def read(tensor):
    return tf.identity(tensor).numpy()
