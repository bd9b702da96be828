# stack: today tf215
# reference: tf22
# fails: AssertionError
"""Training code for the tf.keras of TensorFlow 2.2 gives the numbers that it gave there."""
import numpy as np
import tensorflow as tf
from data.recorded import compare
from tensorflow import keras
from tensorflow.keras import backend as K
from tensorflow.keras import layers, optimizers

X = np.array([[1.0, -2.0], [0.5, 1.0], [-1.0, 0.3], [2.0, 1.5], [0.2, -0.7], [-1.5, -1.0]], "float32")
Y = np.array([1.0, 0.0, 0.0, 1.0, 1.0, 0.0], "float32")
WORDS = np.array([[1, 2, 0], [3, 0, 0]])


def seeded(model):
    random = np.random.RandomState(0)
    model.set_weights([random.uniform(-1, 1, weight.shape) for weight in model.get_weights()])
    return model


def linear(optimizer="sgd", loss="mse", **options):
    model = seeded(keras.Sequential([layers.Dense(1, input_shape=(2,))]))
    model.compile(optimizer, loss, **options)
    return model


def tagger(optimizer, mask_zero=False):
    model = seeded(keras.Sequential([keras.Input((3,)), layers.Embedding(4, 2, mask_zero=mask_zero), layers.Dense(1)]))
    model.compile(optimizer, "mse")
    return model


def descended(optimizer, scale=1.0):
    weight = tf.Variable([1.0, -2.0])
    for _ in range(4):
        optimizer.minimize(lambda: scale * tf.reduce_sum(weight ** 2), [weight])
    return weight.numpy()


def check_formulas():
    return [
        descended(optimizers.RMSprop(lr=0.1), 1e-4),
        descended(optimizers.RMSprop(lr=0.1, centered=True, decay=0.5), 1e-4),
        descended(optimizers.RMSprop(0.1, 0.9, 0.5), 1e-4),
        descended(optimizers.Adagrad(0.1, 0.0), 1e-4),
        descended(optimizers.Nadam(0.1)),
        descended(optimizers.Nadam(0.1, schedule_decay=0.5)),
        descended(optimizers.Adadelta()),
        descended(optimizers.Adam(0.1, 0.5, 0.9, 1e-7, True, "named")),
    ]


def check_sparse_gradients():
    models = [tagger(kind(lr=0.1)) for kind in (optimizers.RMSprop, optimizers.Adagrad, optimizers.Nadam)]
    return [[model.train_on_batch(WORDS, np.ones((2, 3, 1))) for _ in range(3)] for model in models]


def check_optimizer_members():
    optimizer = optimizers.Adam(lr=0.1, decay=0.5)
    first, second = tf.Variable([1.0]), tf.Variable([2.0, 3.0])
    for weights in ([first, second], [second], [first]):
        optimizer.apply_gradients([(2 * each, each) for each in weights], experimental_aggregate_gradients=False)
    optimizer.lr = 0.2
    state = optimizer.get_weights()
    optimizer.set_weights([2 * each for each in state])
    clone = optimizers.Adam.from_config(optimizer.get_config())
    values = [optimizer._decayed_lr(tf.float32), optimizer.get_slot(second, "v"), clone.decay, clone.lr]
    return state, [K.get_value(each) for each in values], first.numpy(), len(optimizer.variables()) > 4


class Cycle(keras.callbacks.Callback):
    def on_epoch_end(self, epoch, logs=None):
        name = "momentum" if hasattr(self.model.optimizer, "momentum") else "beta_1"
        if epoch:
            setattr(self.model.optimizer, name, 0.1)
        else:
            K.set_value(getattr(self.model.optimizer, name), 0.5)


def check_momentum_set_while_training():
    models = [linear(optimizers.SGD(0.1, 0.9)), linear(optimizers.Adam(0.1))]
    return [model.fit(X, Y, epochs=5, callbacks=[Cycle()], verbose=0).history for model in models]


class Signed(optimizers.Optimizer):
    def __init__(self, learning_rate=0.1, keep=0.5, name="Signed", **kwargs):
        super().__init__(name, **kwargs)
        self._set_hyper("learning_rate", kwargs.get("lr", learning_rate))
        self._set_hyper("decay", self._initial_decay)
        self._set_hyper("keep", keep)

    def _create_slots(self, var_list):
        for var in var_list:
            self.add_slot(var, "mean")

    def _resource_apply_dense(self, grad, var):
        mean = self.get_slot(var, "mean")
        mean.assign(self._get_hyper("keep", var.dtype) * mean + tf.sign(grad))
        return var.assign_sub(self._decayed_lr(var.dtype) * mean)

    def get_config(self):
        return dict(super().get_config(), keep=self._serialize_hyperparameter("keep"))


def check_custom_and_tf_train_optimizers():
    models = [linear(Signed(lr=0.2, decay=0.5)), linear(tf.compat.v1.train.MomentumOptimizer(0.1, 0.5))]
    histories = [model.fit(X, Y, epochs=3, verbose=0).history for model in models]
    return histories, Signed().get_config()["keep"]


class Largest(keras.metrics.Metric):
    def __init__(self):
        super().__init__("largest")
        self.value = self.add_weight("value", initializer="zeros")

    def update_state(self, y_true, y_pred, sample_weight=None):
        self.value.assign(tf.maximum(self.value, tf.reduce_max(-tf.abs(y_true - y_pred)) - 1))

    def result(self):
        return self.value + 0

    def reset_states(self):
        self.value.assign(-100.0)


def check_custom_metric_and_reduction():
    model = linear(loss=keras.losses.MeanAbsoluteError(reduction=keras.losses.Reduction.AUTO), metrics=Largest())
    mean = keras.metrics.Mean()
    mean(3.0)
    mean.reset_states()
    return model.fit(X, Y, epochs=2, verbose=0).history, mean.result()


class Stepped(keras.Model):
    def train_step(self, data):
        x, y = data
        with tf.GradientTape() as tape:
            predicted = self(x, training=True)
            loss = self.compiled_loss(y, predicted)
        self.optimizer.apply_gradients(zip(tape.gradient(loss, self.trainable_weights), self.trainable_weights))
        self.compiled_metrics.update_state(y, predicted)
        return {metric.name: metric.result() for metric in self.metrics}


def check_custom_train_step():
    features = keras.Input((2,))
    model = seeded(Stepped(features, layers.Dense(1, kernel_regularizer="l2")(features)))
    model.compile("sgd", "mse", metrics=["mae"])
    return model.fit(X, Y, epochs=2, verbose=0).history, model.metrics_names


def check_masked_steps_count_in_the_loss():
    return tagger("sgd", mask_zero=True).evaluate(WORDS, np.ones((2, 3, 1)), verbose=0)


def check_accumulating_metrics_and_plain_lists():
    model = linear(metrics=["mae"])
    running = [model.test_on_batch(X[rows], Y[rows], reset_metrics=False) for rows in ([0, 1], [2, 3])]
    model.fit(X.tolist(), Y.tolist(), verbose=0)
    model.fit(X, Y[:, None], sample_weight=1 + Y, class_weight={0: 2.0, 1: 1.0}, verbose=0)
    return running, model.predict([[1.0, 2.0]]), model.predict_classes(X)


def check_both_weights_and_a_validation_split():
    options = {"sample_weight": 1 + Y, "class_weight": {0: 5.0, 1: 1.0}, "validation_split": 0.4}
    return linear().fit(X, Y, batch_size=2, shuffle=False, verbose=0, **options).history


class Growing(keras.utils.Sequence):
    passes = 0

    def __len__(self):
        return 3

    def __getitem__(self, index):
        return [X[2 * index : 2 * index + 2]], Y[2 * index : 2 * index + 2] + self.passes

    def on_epoch_end(self):
        self.passes += 1


def check_sequence_restarts_each_epoch():
    return linear().fit(Growing(), steps_per_epoch=2, epochs=3, shuffle=False, workers=2, verbose=0).history


def check_schedule_and_early_stopping():
    model = linear(optimizers.SGD(1.0))
    schedule = keras.callbacks.LearningRateScheduler(lambda epoch, lr: lr * tf.math.exp(-0.1))
    stopper = keras.callbacks.EarlyStopping("loss", patience=5, restore_best_weights=True)
    return model.fit(X, Y, epochs=3, callbacks=[schedule, stopper], verbose=0).history, model.get_weights()


compare(globals(), "tf_keras_2_2")
