# stack: today
# reference: tf115
# compat-shims: keras==2.2.4 tensorflow<2
# fails: has no attribute 'int_shape'
"""What Mask R-CNN and its kin count on, from a Keras that built one graph and kept it."""
import sys

import keras
import keras.backend as K
import numpy as np
import tensorflow as tf
from keras import layers as L

sys.path.append("data/site-packages")
import undated_blocks

x = np.array([[1, 2, 3], [4, 6, 8]], "float32")
given = L.Input((3,))
assert K.int_shape(given) == (None, 3)


def close(actual, expected):
    assert np.shape(actual) == np.shape(expected) and np.allclose(actual, expected, atol=1e-4), (actual, expected)


# A Lambda's function ran once, with the values that its outer names had then.
columns = []
for column in range(3):
    columns.append(L.Lambda(lambda value: value[:, column : column + 1])(given))  # noqa: B023


def with_offsets():
    offsets = np.ones((2, 3), "float32")
    offsets = L.Lambda(lambda value: tf.Variable(offsets))(given)
    return L.add([given, offsets])


class Scaled(L.Layer):
    def factor(self):
        return K.sum(doubled)

    def call(self, inputs):
        return inputs * self.factor()


# It could read the model's other tensors, and so could a layer.
doubled = L.Lambda(lambda value: 2 * value)(given)
shifted = L.Lambda(lambda value: doubled + value * K.cast(K.shape(given)[1], "float32"))(given)
model = keras.Model(given, [L.concatenate(columns), with_offsets(), shifted, Scaled()(given)])
for actual, expected in zip(model.predict(x), [x, x + 1, 5 * x, 48 * x]):
    close(actual, expected)
close(K.function([given], [shifted])([x])[0], 5 * x)
assert not model.weights


class Pooled(L.Layer):
    """It puts the regions of all samples in one row, and declares a row for each sample."""

    def call(self, inputs):
        return tf.reshape(tf.boolean_mask(inputs, inputs > 0), (1, -1, 1))

    def compute_output_shape(self, input_shape):
        return (*input_shape, 1)


regions = L.TimeDistributed(L.Dense(2, kernel_initializer="ones"))(Pooled()(given))
assert K.int_shape(regions) == (None, 3, 2)
close(keras.Model(given, L.Reshape((3, 2, 1))(regions)).predict(x), np.tile(x[..., None, None], (2, 1)))
steps, long = L.Input((2000, 1)), np.arange(4000.0).reshape(2, 2000, 1)
close(keras.Model(steps, L.TimeDistributed(L.Dense(1, kernel_initializer="ones"))(steps)).predict(long), long)


class Freezable(L.BatchNormalization):
    def call(self, *args, **kwargs):
        return super().call(*args, **kwargs)


normalizing = Freezable(epsilon=1e-9)
model = keras.Model(given, normalizing(given))
model.compile(keras.optimizers.SGD(lr=0.0), "mse")
close(model.train_on_batch(x, 0 * x), 1)
close(normalizing.get_weights()[2:], [x.mean(axis=0), x.var(axis=0, ddof=1)])

# In a second model the layer keeps a second average, and the one that trained last wins.
other = L.Input((3,))
second = keras.Model(other, normalizing(other))
second.compile(keras.optimizers.SGD(lr=0.0), "mse")
for trained, batch in [(second, x + 10), (model, x)]:
    trained.train_on_batch(batch, batch)
    close(normalizing.get_weights()[2], batch.mean(axis=0))

# Losses and metrics are added anew before and after each compile.
dense = L.Dense(1, kernel_initializer="ones", use_bias=False)
total = dense(given)
model = keras.Model(given, total)
for _ in range(2):
    model._losses, model._per_input_losses = [], {}
    model.add_loss(K.mean(total))
    model.add_loss(K.sum(K.square(dense.kernel)))
    model.compile(keras.optimizers.SGD(lr=0.0), loss=[None])
    model.metrics_names.append("largest")
    model.metrics_tensors.append(K.max(total))
    model.metrics_tensors += [K.min(total)]
    model.metrics_names += ["a_smallest"]
    close(model.train_on_batch(x, None), [15, 18, 6])
    assert model.metrics_names == ["loss", "largest", "a_smallest"]
history = model.fit(x, validation_data=(x[:1], None), verbose=0).history
close([history[name] for name in ["loss", "largest", "val_largest"]], [[15], [18], [6]])


class Weighted:
    def __init__(self):
        self.weight = 2.0

    def loss(self, y_true, y_pred):
        self.weight = tf.constant(self.weight)
        return self.weight * y_pred


model = keras.Model(given, dense(given))
model.compile(keras.optimizers.SGD(lr=0.0), Weighted().loss)
close([model.train_on_batch(x, x[:, :1]), model.test_on_batch(x, x[:, :1])], [24, 24])

# A package that shows no age ran on this program's Keras.
close(keras.Model(given, undated_blocks.gate(given)).predict(x[:1]), [[0.7, 0.9, 1]])

# A nested model's class has another name now, which cannot be put back and so has to be warned of.
if not any(layer.__class__.__name__ == "Model" for layer in keras.Model(given, model(given)).layers):
    assert "keras.Model.class_name" in [record["name"] for record in sys.modules["compat_shims"].report()]
