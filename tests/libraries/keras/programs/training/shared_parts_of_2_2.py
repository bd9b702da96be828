# stack: today
# reference: tf115
# fails: has no attribute
"""Standalone Keras 2.2: layers, nested models and optimizers that are used twice, and saturated cross-entropies."""

import keras
import keras.backend as K
import numpy as np
from keras.layers import Dense, Dropout, Input
from keras.models import Model, Sequential
from numpy.testing import assert_allclose

K.set_image_dim_ordering("tf")


def dense(start="ones", units=1, **options):
    return Dense(units, use_bias=False, kernel_initializer=start, **options)


# Each of two outputs of one nested model has its own loss and metrics, averaged by the batches' sizes.
x = np.arange(5.0).reshape(-1, 1)
tower = Sequential([dense(input_shape=(1,))], name="tower")
left, right = Input((1,)), Input((1,))
for options in ({"loss": "mse", "metrics": ["mae"]}, {"loss": {"tower": "mse"}, "metrics": {"tower": "mae"}}):
    twins = Model([left, right], [tower(left), tower(right)])
    twins.compile(keras.optimizers.SGD(lr=0.0), **options)
    assert_allclose(twins.evaluate([x, 2 * x], [0 * x, 0 * x], batch_size=3, verbose=0), [30, 6, 24, 2, 4], 1e-6)
logs = twins.fit([x, 2 * x], [0 * x, 0 * x], nb_epoch=1, batch_size=3, verbose=0).history
assert_allclose([logs["tower_loss"], logs["tower_mean_absolute_error"]], [[24], [2]], 1e-6)

# Probabilities are clipped, in a loss and in a metric, so a saturated sample has no gradient.
for units, activation, loss in [(1, "sigmoid", "binary_crossentropy"), (2, "softmax", "sparse_categorical_crossentropy")]:
    model = Sequential([dense("identity", units, activation=activation, input_shape=(units,))])
    model.compile("sgd", loss, metrics=[loss])
    results = model.train_on_batch(np.array([[-200.0, 0.0][:units]]), np.array([2 - units]))
    assert_allclose(results, [-np.log(1e-7)] * 2, 1e-4)
    assert_allclose(model.get_weights()[0], np.eye(units), atol=1e-6)

# Two calls of a layer are two samples. Two of a model are one, as are those that Sequential repeats.
ones = np.ones((1, 2000))
features, dropout = Input((2000,)), Dropout(0.5)
noisy = Sequential()
noisy.add(Dropout(0.5, input_shape=(2000,)))
noisy.add(keras.layers.Activation("relu"))
early = noisy.layers[0].output
assert_allclose(*K.function([noisy.input, K.learning_phase()], [early, noisy.output])([ones, 1]))
views = [dropout(features), dropout(features), noisy(features), noisy(features)]
a, b, c, d = K.function([features, K.learning_phase()], views)([ones, 1])
assert 0.4 < np.mean(a != b) < 0.6 and np.array_equal(c, d)

layer = dense()
first, second = layer(left), layer(left)
assert_allclose(K.function([left], K.gradients(K.sum(first + 3 * second), [first, second]))([x[:1]]), [[[1]], [[3]]])

# Each model has its own momentum, which another model's compile() leaves alone.
shared, optimizer = dense("zeros"), keras.optimizers.SGD(lr=0.1, momentum=0.5)
tasks = [Model(left, shared(left)), Model(left, shared(left))]
weight, velocities = 0.0, [0.0, 0.0]
for task, compiles, rows in [(0, True, 2), (1, True, 2), (0, False, 3), (1, False, 2), (0, True, 2), (1, False, 4)]:
    if compiles:
        tasks[task].compile(optimizer, "mse")
        velocities[task] = 0.0
    tasks[task].train_on_batch(np.ones((rows, 1)), np.ones((rows, 1)))
    velocities[task] = 0.5 * velocities[task] - 0.2 * (weight - 1)
    weight += velocities[task]
    assert_allclose(shared.get_weights()[0], [[weight]], 1e-5)
