# stack: today-extras tf215 tf210
# reference: tf115
# fails: ModuleNotFoundError
# compat-shims: keras==2.2.4
"""Standalone Keras 2.2 code gets its own numbers on the real Keras 2."""
import copy
import importlib
import pickle
import sys

if "compat_shims" in sys.modules:
    # Masks and the hinge loss would keep it on Keras 3.
    sys.modules["compat_shims"].install(engine="tf-keras")

import h5py
import keras
import numpy as np
import tensorflow as tf
from keras import backend as K
from keras import layers as L
from keras.engine.topology import Layer
from keras.models import Model, Sequential, load_model
from keras.optimizers import SGD

assert keras.__version__.startswith("2.")
CHECKS = []


def gives(*expected):
    return lambda function: CHECKS.append((function, expected))


def wave(*shape):
    return np.sin(np.arange(np.prod(shape), dtype="float32") * 1.7).reshape(shape) * 2 + 1


def dense(units=1, **options):
    return L.Dense(units, use_bias=False, kernel_initializer="ones", **options)


def compiled(layers, loss="mse", rate=0.0, **options):
    model = Sequential(layers)
    model.compile(SGD(lr=rate), loss, **options)
    return model


@gives(1)
def names():
    return [int(dense().name.rpartition("_")[2])]


class Scale(Layer):
    def build(self, shape):
        self.first = self.add_weight((1,), initializer="ones", name="first")
        self.second = self.add_weight(name="second", shape=(1,), initializer=lambda shape: K.constant([3.0]))

    def call(self, x):
        return x * self.first * self.second


@gives(3, 0)
def weights():
    shared = keras.initializers.RandomNormal()
    model = Sequential([L.Dense(3, input_shape=(3,), kernel_initializer=shared), L.Dense(3, kernel_initializer=shared)])
    are_equal = np.allclose(*model.get_weights()[::2])
    return [Sequential([Scale(input_shape=(1,))]).predict(np.ones((1, 1))), are_equal]


@gives(12.9733)
def activity_penalty():
    model = compiled([dense(input_shape=(2,), activity_regularizer=keras.regularizers.l2(0.1))])
    return [model.evaluate(wave(4, 2), wave(4, 1), verbose=0)]


@gives(0, 2, 4, 4, 0, 2, 4, 4, 1)
def upsampling_under_any_file_name():
    model = Sequential([L.UpSampling2D((1, 2), interpolation="bilinear", input_shape=(1, 2, 1))])
    model.save("model.out")
    image = np.array([0.0, 4.0]).reshape(1, 1, 2, 1)
    return [model.predict(image), load_model("model.out").predict(image), h5py.is_hdf5("model.out")]


@gives(0, 2, 4, 4)
def copied_layer():
    layer = copy.deepcopy(L.UpSampling2D((1, 2), interpolation="bilinear", input_shape=(1, 2, 1)))
    return [Sequential([layer]).predict(np.array([0.0, 4.0]).reshape(1, 1, 2, 1))]


@gives(0.495563)
def saved_gates():
    model = Sequential([L.LSTM(1, kernel_initializer="ones", input_shape=(1, 1))])
    model.save("gates.h5")
    return [load_model("gates.h5").predict(np.full((1, 1, 1), 1.5))]


@gives(1.9684, 1.96827, 2.08745, 5.33397, 1.10255, 1.1024, 1.50861, 5.62846)
def moving_statistics():
    results = []
    for shape in ((6, 1), (3, 2, 2, 1)):
        model = compiled([L.BatchNormalization(input_shape=shape[1:], momentum=0.9)])
        results += [model.train_on_batch(wave(*shape) * step, wave(*shape)) for step in (1, 2)]
        results += model.get_weights()[2:]
    return results


@gives(1.9684, 1, 1, 0, 0, 1, 1)
def frozen_model():
    inner = Sequential([L.BatchNormalization(input_shape=(1,)), dense()])
    inner.trainable = False
    outer = compiled([dense(input_shape=(1,)), inner], rate=0.1)
    loss = outer.train_on_batch(wave(6, 1), wave(6, 1))
    return [loss, inner.layers[1].trainable, *inner.layers[0].get_weights(), *inner.layers[1].get_weights()]


@gives(20.3799, 6.38106)
def weighted_loss_and_metric():
    model = compiled([dense(input_shape=(2,))], weighted_metrics=["mae"])
    x, y, weights = wave(5, 2), wave(5, 1), np.array([1, 0, 2, 0, 3.0])
    logged = model.fit(x, y, sample_weight=weights, batch_size=3, shuffle=False, verbose=0).history
    return [logged["loss"], logged["weighted_mean_absolute_error"]]


@gives(1.88271, 1.22203)
def masked_loss():
    model = compiled([L.Masking(input_shape=(3, 1)), dense()], metrics=["mae"])
    x = wave(4, 3, 1) * np.array([[1, 1, 0], [1, 0, 0], [1, 1, 1], [1, 0, 0]])[..., None]
    return model.evaluate(x, np.ones((4, 3, 1)), batch_size=3, verbose=0)


@gives(9.81617, 5.11328)
def masked_and_weighted():
    model = compiled([L.Masking(input_shape=(3, 1)), dense()], sample_weight_mode="temporal", weighted_metrics=["mae"])
    steps = np.array([[1, 1, 0], [1, 0, 0]])
    x, weights = wave(2, 3, 1) * steps[..., None], 2.0 * steps
    return model.evaluate(x, np.ones((2, 3, 1)), sample_weight=weights, verbose=0)


@gives(1, 0, 1, 0)
def masked_steps_in_both_directions():
    summing = L.SimpleRNN(1, activation=None, kernel_initializer="ones", return_sequences=True)
    outputs = Sequential([L.Masking(input_shape=(2, 1)), L.Bidirectional(summing)]).predict(np.array([[[1.0], [0.0]]]))
    return [outputs[0, 0, 0], outputs[0, 0, 1] - 1, outputs[0, 1]]


@gives(0.962907, 0.532925)
def labels():
    x, y = wave(4, 1), np.array([[0], [1], [0], [1]])
    own = compiled([dense(input_shape=(1,))], lambda truth, guess: K.mean(truth * guess, axis=-1))
    return [compiled([dense(input_shape=(1,))], "hinge").evaluate(x, y, verbose=0), own.evaluate(x, y, verbose=0)]


@gives(0.8, 0.64, 0.332, 0.1216, 0.09728)
def moments():
    shared, optimizer = dense(input_shape=(1,)), SGD(lr=0.1, momentum=0.9)
    first, second = Sequential([shared]), Sequential([shared])
    x, y, seen = np.ones((1, 1)), np.zeros((1, 1)), []
    for model in (first, second, first, second, None, first):
        if model is None or not seen:
            first.compile(optimizer, "mse")
            second.compile(optimizer, "mse")
        if model is not None:
            model.train_on_batch(x, y)
            seen += shared.get_weights()
    return seen


@gives(0.62, 0.8)
def momentum_of_an_embedding():
    model = Sequential([L.Embedding(2, 1, embeddings_initializer="ones", input_length=1)])
    model.compile(SGD(lr=0.1, momentum=0.9), "mse")
    for token in (0, 1):
        model.train_on_batch(np.array([[token]]), np.zeros((1, 1, 1)))
    return model.get_weights()


@gives(14.8176, 2.96352, 11.8541)
def outputs_of_one_model():
    tower = Sequential([dense(input_shape=(1,))], name="tower")
    left, right = L.Input((1,)), L.Input((1,))
    twins = Model([left, right], [tower(left), tower(right)])
    twins.compile(SGD(lr=0.0), loss={"tower": "mse"})
    x = wave(5, 1)
    return twins.evaluate([x, 2 * x], [0 * x, 0 * x], batch_size=3, verbose=0)


@gives(16.1181, 15.9424, 16.1181)
def sure_and_wrong():
    edges = K.eval(K.binary_crossentropy(K.constant([1.0, 0.0]), K.constant([0.0, 1.0])))
    model = compiled([dense(input_shape=(1,), activation="sigmoid")], "binary_crossentropy")
    return [edges, model.evaluate(np.array([[-50.0]]), np.ones((1, 1)), verbose=0)]


@gives(0.75)
def accuracy_of_a_regression():
    model = compiled([dense(input_shape=(1,))], metrics=["accuracy"])
    return model.evaluate(np.array([2.1, 2.9, 0.2, 3.0]), np.array([2.0, 3, 0, 1]), verbose=0)[1:]


@gives(1)
def no_weight_at_all():
    model = compiled([dense(input_shape=(1,))])
    return [np.isnan(model.evaluate(wave(2, 1), wave(2, 1), sample_weight=np.zeros(2), verbose=0))]


@gives(-0.890567, -0.906381)
def lost_names():
    model = Sequential([L.Highway(init="ones", input_shape=(2,))])
    model.compile(keras.optimizers.TFOptimizer(tf.compat.v1.train.GradientDescentOptimizer(0.5)), "cosine")
    return [model.train_on_batch(wave(3, 2), wave(3, 2) - 1) for _ in range(2)]


class Scores(keras.callbacks.Callback):
    def on_batch_end(self, batch, log):
        pass

    def on_epoch_end(self, epoch, logs):
        logs.update(rising=epoch, acc_of_top=epoch)


@gives(3, 1, 0.512)
def early_stopping():
    def fitted(**options):
        model = compiled([dense(input_shape=(1,))], rate=0.1)
        callbacks = [Scores(), keras.callbacks.EarlyStopping(**options)]
        return model.fit(np.ones((1, 1)), np.zeros((1, 1)), epochs=3, callbacks=callbacks, verbose=0)

    lengths = [len(fitted(monitor="acc_of_top").epoch), len(fitted(monitor="loss", baseline=0.1).epoch)]
    return [lengths, *fitted(monitor="rising", patience=9, restore_best_weights=True).model.get_weights()]


COUNTS, NOTHING = np.arange(1.0, 5).reshape(4, 1), np.zeros((4, 1))


class Watcher(keras.callbacks.Callback):
    def on_train_begin(self, logs):
        self.seen = [self.params["samples"]]

    def on_batch_end(self, batch, logs):
        self.seen += [logs[key] for key in ("size", *self.params["metrics"][:2])]

    def on_epoch_end(self, epoch, logs):
        self.seen += [*self.validation_data, logs["loss"], logs["mean_absolute_error"], logs["val_loss"]]


@gives(3, 2, 2.5, 1.5, 1, 27, 3, 4, 1, 3, 10.6667, 2, 27)
def what_a_callback_sees():
    model, watcher = compiled([dense(input_shape=(1,))], metrics=["mae"]), Watcher()
    options = {"class_weight": {0: 1.0, 1: 3.0}, "validation_split": 0.25, "shuffle": False}
    model.fit(np.array([[1.0], [2], [4], [4]]), np.array([0, 0, 1, 1]), 2, callbacks=[watcher], **options)
    return watcher.seen


@gives(0.7225, 3.91505, 3.91505, 8)
def steps_over_arrays():
    model = compiled([dense(input_shape=(1,))], rate=0.01)
    fitted = model.fit(COUNTS, NOTHING, steps_per_epoch=2, validation_data=(COUNTS, NOTHING), validation_steps=3)
    evaluated, predicted = model.evaluate(COUNTS, NOTHING, steps=8), model.predict(COUNTS, steps=2)
    return [*model.get_weights(), fitted.history["val_loss"], evaluated, len(predicted)]


@gives(-1, 0.796183)
def nadam_and_cosine_after_loading():
    model = Sequential([dense(input_shape=(1,))])
    model.compile(keras.optimizers.Nadam(lr=0.1), "mse", metrics=["cosine"])
    model.train_on_batch(COUNTS, COUNTS / 2)
    model.save("nadam.h5")
    loaded = load_model("nadam.h5")
    return [loaded.train_on_batch(COUNTS, COUNTS / 2)[1], *loaded.get_weights()]


@gives(0.5)
def top_k_accuracy():
    truth, scores = K.constant([[1, 0, 0], [0, 0, 1]]), K.constant([[0.5, 0.3, 0.2]] * 2)
    return [K.eval(keras.metrics.top_k_categorical_accuracy(truth, scores, k=2))]


@gives(2, 3, 2, 3, 2, 4)
def shapes_of_stacked_states_and_local_filters():
    steps, states = L.Input((1, 1)), [L.Input((size,)) for size in (2, 2, 3, 3)]
    _, *last = L.RNN([L.LSTMCell(2), L.LSTMCell(3)], return_state=True)(steps, initial_state=states)
    local = L.LocallyConnected1D(4, 2, data_format="channels_first")(L.Input((3, 5)))
    found = Model([steps, *states], last).predict([np.ones((1, 1, 1)), *(np.ones((1, n)) for n in (2, 2, 3, 3))])
    return [[found[index].shape[1] for index in (0, 2, 1, 3)], K.int_shape(local)[1:]]


@gives(5.24271)
def loaded_by_later_code():
    penalized = dense(input_shape=(2,), activity_regularizer=keras.regularizers.l2(0.1))
    compiled([penalized], "hinge").save("penalized.h5")
    later = "# compat-" + "shims: keras>=2.9,<3\nfrom tensorflow import keras\n"
    if keras.__version__.startswith(("2.2.", "2.3.")):
        later = "import keras\n"
    with open("later.py", "w") as file:
        file.write(later + "def loss(*data):\n    return keras.models.load_model('penalized.h5').test_on_batch(*data)\n")
    importlib.invalidate_caches()
    return [importlib.import_module("lat" + "er").loss(wave(4, 2), np.array([0.0, 1, 0, 1]), np.array([1.0, 0, 2, 0]))]


# Keras 2.3 keeps its own running metrics in a batch's logs, and its own file of Nadam's state.
SKIPPED = ("what_a_callback_sees", "nadam_and_cosine_after_loading") if keras.__version__.startswith("2.3.") else ()
for check, expected in (each for each in CHECKS if each[0].__name__ not in SKIPPED):
    found = np.concatenate([np.ravel(each) for each in check()]).astype(float)
    np.testing.assert_allclose(found, expected, rtol=1e-4, atol=1e-6, err_msg=check.__name__)

# Keras 2.2 could not pickle a layer. Keras 2.15 can, and our mark of its age must not get in the way.
if "compat_shims" in sys.modules:
    layer = dense()
    layer.build((None, 2))
    pickled = pickle.dumps(layer)
    assert b"compat_shims" not in pickled
    assert K.eval(pickle.loads(pickled)(K.ones((1, 2)))) == 2
