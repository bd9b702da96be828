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


def shapes(x, y):
    grown = tf.nn.conv2d_transpose(x, tf.ones([1, 1, 1, 1]), [5, 2, 2, 1], 1, "SAME")
    return x.shape == y.shape, grown.shape[0]


def shape_of_floats():
    return tf.TensorShape([4.0])


def summary():
    from tensorboard import summary

    return summary.scalar("level", 0.5, step=0)
