# stack: today
# reference: tf115
# fails: No module named 'keras.engine'
# compat-shims: keras==2.2.4
"""What Keras 2.2.4's own tests do: constants for cells, stateful metrics, marks on tensors and small helpers."""
import functools

import h5py
import keras
import numpy as np
import pytest
from keras import backend as K
from keras import layers as L
from keras.engine.saving import preprocess_weights_for_loading, save_weights_to_hdf5_group
from keras.engine.training_utils import batch_shuffle, make_batches, weighted_masked_objective
from keras.models import Model, Sequential, load_model
from keras.utils import layer_utils
from numpy.testing import assert_allclose


def ones(units=1, **options):
    return L.Dense(units, use_bias=False, kernel_initializer="ones", **options)


class Adding(L.Layer):
    """The state grows by the input and by the sum of the constant."""

    state_size = 1

    def build(self, shapes):
        self.scale = self.add_weight(name="scale", shape=(shapes[1][-1], 1), initializer="ones")
        self.built = True

    def call(self, inputs, states, constants):
        total = states[0] + inputs + K.dot(constants[0], self.scale)
        return total, [total]


# Constants reach the cell beside a mask and an initial state, in a flat list, in both directions and after loading.
steps, memory, start = L.Input((3, 1)), L.Input((2,)), L.Input((1,))
x, c, s = np.array([[[1.0], [2.0], [0.0]]]), np.array([[10.0, 20.0]]), np.array([[100.0]])
rnn = L.RNN(Adding())
with keras.utils.CustomObjectScope({"Adding": Adding}):
    both = L.Bidirectional(L.RNN(Adding(), return_sequences=True))
    model = Model([steps, memory], [rnn(L.Masking()(steps), constants=memory), both(steps, constants=[memory])])
    model.save("constants.h5")
    for each in (model, load_model("constants.h5")):
        masked, sequences = each.predict([x, c])
        assert_allclose(masked, [[63]])
        assert_allclose(sequences, [[[31, 93], [63, 62], [93, 30]]])
    flat = L.RNN.from_config(rnn.get_config())([steps, start, memory])
model = Model([steps, start, memory], flat)
model.compile(keras.optimizers.SGD(lr=0.001), "mae")
assert_allclose(model.train_on_batch([x, s, c], np.zeros((1, 1))), 193)
assert_allclose(model.get_weights()[0], [[0.97], [0.94]], 1e-5)

both = L.Bidirectional(L.LSTM(2), merge_mode=None)
whole, half = K.function([steps], [both(steps)[0], both.forward_layer.call(steps)])([x])
assert_allclose(whole, half, 1e-5)
assert both.layer.states == [None, None]

# A shared layer's penalties count once for its weights and once for each call, and numbers count at every step.
shared = ones(kernel_regularizer=keras.regularizers.l1(1.0), activity_regularizer=keras.regularizers.l1(0.1))
left, right = L.Input((1,)), L.Input((1,))
model = Model([left, right], L.add([shared(left), shared(right)]))
model.add_loss(5)
model.add_loss([2.0, K.mean(left)])
model.compile("sgd", "mae")
for _ in range(2):
    assert_allclose(model.test_on_batch([np.ones((2, 1)), np.full((2, 1), 2)], np.zeros((2, 1))), 12.6, 1e-6)

# TimeDistributed has the penalty and the mask of its layer.
model = Sequential([L.TimeDistributed(ones(activity_regularizer=keras.regularizers.l1(1.0)), input_shape=(3, 1))])
model.compile("sgd", "mae")
assert_allclose(model.test_on_batch(np.vstack([x, x]), np.vstack([x, x])), 6)
counting = dict(activation=None, kernel_initializer="ones", recurrent_initializer="ones")
model = Sequential([
    L.TimeDistributed(L.Embedding(2, 1, mask_zero=True, embeddings_initializer="ones"), input_shape=(2, 3)),
    L.TimeDistributed(L.SimpleRNN(1, **counting)),
    L.SimpleRNN(1, bias_initializer="ones", **counting),
])
assert_allclose(model.predict(np.array([[[1, 1, 0], [0, 0, 0]]])), [[3]])
assert L.Dense(1).compute_mask(left) is None


class Total(L.Layer):
    def __init__(self):
        super().__init__(name="total")
        self.stateful, self.sum = True, K.variable(0.0)

    def reset_states(self):
        K.set_value(self.sum, 0)

    def __call__(self, y_true, y_pred):
        before = self.sum * 1
        self.add_update(K.update_add(self.sum, K.sum(y_true)), inputs=[y_true, y_pred])
        return before + K.sum(y_true)


model, column = Sequential([ones(input_shape=(1,))]), np.arange(5.0)[:, None]
model.compile("sgd", "mse", metrics=[Total()])
logs = model.fit(column, column, batch_size=2, epochs=2, validation_data=(column[:3], column[:3]), verbose=0).history
assert logs["total"] == [10, 10] and logs["val_total"] == [3, 3], logs
seen = []
watch = keras.callbacks.LambdaCallback(on_batch_end=lambda batch, logs: seen.append(logs["total"]))
model.fit(column, column, batch_size=2, shuffle=False, callbacks=[watch], verbose=0)
assert seen == [1, 6, 10], seen

# The marks on tensors, also on those that a layer's code is given.
width = L.Lambda(lambda value: value * value._keras_shape[-1], name="width")
wide = width(memory)
noisy = L.Dropout(0.5)(wide)
assert wide._keras_shape == (None, 2) and tuple(wide._keras_history) == (width, 0, 0)
assert noisy._uses_learning_phase and not wide._uses_learning_phase and Model(memory, noisy).uses_learning_phase
assert not Model(memory, L.Dropout(0.5)(wide, training=True)).uses_learning_phase
assert K.variable(c)._keras_shape == (1, 2) and not hasattr(K.constant(1) + 1, "_keras_shape")
assert Model(memory, wide)._output_layers == [width]


def doubled(factor):
    return L.Lambda(lambda value: K.abs(value) * factor, input_shape=(2,))


# Lambda layers are copied and loaded with their own free variables, and a loss needs only a name to be saved.
model = Sequential([doubled(2), doubled(3)])
loss = functools.partial(keras.losses.mean_absolute_error)
loss.__name__ = "named"
model.compile("sgd", loss)
model.save("lambdas.h5")
for copy in (keras.models.clone_model(model), load_model("lambdas.h5", {"named": loss})):
    assert_allclose(copy.predict(c), 6 * c)
assert_allclose(copy.evaluate(c, c, verbose=0), 75)
for layer in (model.layers[0], ones(2)):
    copy = L.deserialize({"class_name": type(layer).__name__, "config": layer.get_config()})
    assert_allclose(Model(memory, copy(memory)).predict(c).sum(), 60)


class Scaled:
    def __init__(self, factor):
        self.factor = factor

    def get_config(self):
        return {"factor": self.factor}


assert keras.losses.deserialize(keras.losses.serialize(Scaled(3)), {"Scaled": Scaled}).factor == 3
assert keras.metrics.serialize(loss) == "named"

# Arguments that Keras 3 refuses, or reads otherwise.
model = Sequential([L.SpatialDropout1D(1.0, input_shape=(3, 1)), L.LeakyReLU(alpha=-1.0)])
assert_allclose(K.function([model.input, K.learning_phase()], [model.output])([-x, 1])[0], x)
model = Sequential([L.SpatialDropout2D(0.5, data_format="channels_first", input_shape=(40, 2, 2))])
maps = K.function([model.input, K.learning_phase()], [model.output])([np.ones((1, 40, 2, 2)), 1])[0]
assert set(maps.sum(axis=(2, 3)).ravel()) == {0, 8}
assert_allclose(K.eval(keras.metrics.cosine_proximity(K.variable(c), K.variable(c))), [-1], 1e-6)
assert isinstance(L.Dense(1, W_constraint="nonneg").kernel_constraint, keras.constraints.NonNeg)
dense = L.Dense(4, kernel_initializer="identity", name="head")
dense(memory)
assert_allclose(dense.get_weights()[0], [[1, 0, 1, 0], [0, 1, 0, 1]])
with pytest.raises(ValueError):
    L.Dense(3, kernel_initializer="identity")(memory)

# Weights in other layouts.
with h5py.File("head.h5", "w") as file:
    save_weights_to_hdf5_group(file, [dense])
model = Sequential([L.Conv2D(4, (2, 1), input_shape=(2, 1, 1), name="head")])
model.load_weights("head.h5", reshape=True)
assert_allclose(model.predict(c.reshape(1, 2, 1, 1)).ravel(), [10, 20, 10, 20])
layer_utils.convert_all_kernels_in_model(model)
assert_allclose(model.predict(c.reshape(1, 2, 1, 1)).ravel(), [20, 10, 20, 10])
model = Sequential([L.Dense(1, input_dim=6, weights=[np.arange(6.0)[:, None], np.zeros(1)])])
layer_utils.convert_dense_weights_data_format(model.layers[0], (3, 1, 2), "channels_first")
assert model.get_weights()[0].ravel().tolist() == [0, 3, 1, 4, 2, 5]
gates = [np.full(shape, gate) for gate in range(4) for shape in [(1, 2), (2, 2), (2,)]]
assert preprocess_weights_for_loading(both.forward_layer, gates, "1")[2].tolist() == [0, 0, 2, 2, 1, 1, 3, 3]

assert make_batches(5, 2) == [(0, 2), (2, 4), (4, 5)]
np.random.seed(0)
assert batch_shuffle(np.arange(7), 2).tolist() == [4, 5, 2, 3, 0, 1, 6]
values = [K.variable(each) for each in (np.zeros((2, 2, 1)), [[[1], [2]], [[3], [4]]], [2, 0], [[1, 0], [1, 1]])]
assert_allclose(K.eval(weighted_masked_objective(keras.losses.mae)(*values)), 4 / 3, 1e-6)
assert [keras.initializers._compute_fans(shape) for shape in [(3, 3, 2, 4), (9,)]] == [(18, 36), (3, 3)]
