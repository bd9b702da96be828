# stack: today
# reference: today
# fails: never
"""Keras 3 code that resembles the old idioms keeps Keras 3's meanings."""
import keras
import numpy as np

x = np.array([[1.0], [-1.0]], "float32")


def dense(name=None):
    return keras.layers.Dense(1, use_bias=False, kernel_initializer="ones", name=name)


# Transfer learning freezes a compiled model too, and a modern GAN switches `trainable` at every step.
base = keras.Sequential([keras.Input((1,)), dense()])
base.compile(keras.optimizers.SGD(0.25), "mse")
base.trainable = False
whole = keras.Sequential([keras.Input((1,)), base, dense()])
whole.compile(keras.optimizers.SGD(0.25), "mse", metrics=["accuracy"])
history = whole.fit(x, 3 * x, verbose=0).history
base.trainable = True
base.train_on_batch(x, 5 * x)
np.testing.assert_allclose(np.ravel(whole.get_weights()), [3, 2])
scores = {"acc": history["accuracy"]}
assert scores["acc"] and whole.metrics_names == ["loss", "compile_metrics"]

# The third argument is loss_weights, and a list as long as the outputs gives each one metric.
features = keras.Input((1,))
forked = keras.Model(features, [dense("a")(features), dense("b")(features)])
forked.compile("rmsprop", ["mse", "mse"], [1.0, 0.5], ["mae", "mse"])
results = forked.evaluate(x, [2 * x, 3 * x], return_dict=True, verbose=0)
assert results == {"loss": 3, "a_loss": 1, "b_loss": 4, "a_mae": 1, "b_mse": 4}, results


class Plain(keras.optimizers.Optimizer):
    def __init__(self):
        super().__init__(0.5)
        self.lr = "its own"


assert Plain().lr == "its own" and not hasattr(keras.optimizers.Adam(), "lr")
assert keras.optimizers.RMSprop(0.1, 0.9, 0.5).momentum == 0.5
assert "update_step" not in vars(forked.optimizer) and not hasattr(keras.Model.train_on_batch, "_self_shim")

# A mean counts rows, and an epoch ends where the arrays do.
mean = keras.metrics.Mean()
mean.update_state(np.ones((1, 3)))
mean.update_state(np.zeros((1, 1)))
assert mean.result() == 0.5
before = int(base.optimizer.iterations.numpy())
base.fit(np.ones((3, 1)), np.ones((3, 1)), batch_size=1, steps_per_epoch=2, epochs=2, verbose=0)
assert int(base.optimizer.iterations.numpy()) == before + 3

# The losses have today's formulas, and a callback asks the metric which way is better.
ones = np.ones((1, 2), "float32")
np.testing.assert_allclose(keras.losses.binary_crossentropy(ones, 0 * ones), -np.log(1e-7), 1e-5)
np.testing.assert_allclose(keras.losses.cosine_similarity(ones, ones), -1, 1e-5)
assert keras.losses.Huber(reduction="sum")(ones, 0 * ones) == 0.5
base.compile("adagrad", "mse", weighted_metrics=[keras.metrics.Recall(name="recall")])
stopper = keras.callbacks.EarlyStopping("recall")
base.fit(x, abs(x), verbose=0, callbacks=[stopper])
assert stopper.monitor_op(1, 0) and base.optimizer.initial_accumulator_value == 0.1
assert not hasattr(base, "total_loss")


class Normalizing(keras.Model):
    def __init__(self):
        super().__init__()
        self.norm = keras.layers.BatchNormalization(momentum=0.5)

    def call(self, inputs):
        return self.norm(inputs)


# Keras 3 passes no mode to such a model.
normalizing = Normalizing()
normalizing.compile("sgd", "mse")
normalizing.train_on_batch(ones, ones)
assert not np.any(normalizing.norm.moving_mean.numpy())
