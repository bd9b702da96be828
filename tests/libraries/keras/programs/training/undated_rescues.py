# stack: today
# reference: tf215
# fails: AssertionError
"""Code with no sign of its age is rescued wherever Keras 3 would raise, or would train nothing."""
import numpy as np
import tensorflow as tf
from data.recorded import compare
from tensorflow import keras
from tensorflow.keras import layers

X = np.array([[1.0, -2.0], [0.5, 1.0], [-1.0, 0.3], [2.0, 1.5]], "float32")
Y = np.array([1.0, 0.0, 0.0, 1.0], "float32")


def dense(name=None, units=1):
    return layers.Dense(units, kernel_initializer="ones", name=name)


def compiled_critic():
    model = keras.Sequential([keras.Input((2,)), dense()])
    model.compile(keras.optimizers.SGD(0.1), "mse")
    return model


def stacked(first, second):
    for layer in second.layers:
        layer.trainable = False
    model = keras.Sequential([keras.Input((2,)), first, second])
    model.compile(keras.optimizers.SGD(0.1), "mse")
    return model


def check_gan_built_in_functions():
    critic = compiled_critic()
    gan = stacked(dense(units=2), critic)
    return [[critic.train_on_batch(X, Y), gan.train_on_batch(X, Y)] for _ in range(3)], gan.get_weights()


def check_one_optimizer_for_two_sets_of_variables():
    optimizer, weights = keras.optimizers.Adam(0.1), [tf.Variable(1.0), tf.Variable([2.0])]
    if not hasattr(keras, "ops"):
        optimizer.build(weights)
    for weight in weights * 2:
        optimizer.apply_gradients([(weight * 2, weight)])
    return [weight.numpy() for weight in weights]


class Pairs(keras.utils.Sequence):
    def __len__(self):
        return 2

    def __getitem__(self, index):
        return [X + index, X], [Y, Y]


def check_lists_in_batches():
    left, right = keras.Input((2,)), keras.Input((2,))
    model = keras.Model([left, right], [dense("a")(left), dense("b")(right)])
    model.compile("sgd", "mse", metrics=["mae"])
    batches = ([[X, X], [Y, Y]] for _ in range(9))
    return model.fit(batches, steps_per_epoch=2, epochs=2, validation_data=Pairs(), verbose=0).history


def check_bare_batches_and_other_iterators():
    model = compiled_critic()
    model.fit(zip([X] * 4, [Y] * 4), steps_per_epoch=4.0, verbose=0)
    model.fit(((X, Y) for _ in range(2)), class_weight={0: 1.0, 1: 2.0}, verbose=0)
    return model.predict((X for _ in range(2)), verbose=0)


def gap(y_true, y_pred):
    return tf.reduce_mean(tf.abs(y_pred))


def check_monitor_of_a_custom_metric():
    model = keras.Sequential([keras.Input((2,)), dense()])
    model.compile("sgd", "mse", [gap])
    return model.fit(X, Y, epochs=4, callbacks=[keras.callbacks.EarlyStopping("gap")], verbose=0).history


class Listener(keras.callbacks.Callback):
    losses = []

    def on_train_batch_end(self, batch, log):
        self.losses.append(log["loss"])


def check_hook_with_its_own_name_for_the_logs():
    compiled_critic().fit(X, Y, epochs=2, callbacks=[Listener()], verbose=0)
    return Listener.losses


def check_input_of_a_recurrent_layer_by_name():
    return layers.LSTM(1, kernel_initializer="ones")(inputs=X[:, None])


def check_activation_layers_by_name():
    names = ("ELU", "LeakyReLU", "PReLU", "ReLU", "Softmax", "ThresholdedReLU")
    model = keras.Sequential([keras.Input((2,)), layers.Dense(1, "PReLU", kernel_initializer="ones")])
    model.compile(keras.optimizers.SGD(0.1), "mse")
    model.fit(X, Y, verbose=0)
    return [layers.Activation(name)(X) for name in names], model.get_weights()


compare(globals(), "undated_rescues")
