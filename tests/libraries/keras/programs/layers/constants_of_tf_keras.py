# stack: today
# reference: tf215
# fails: unexpected keyword argument
# compat-shims: tensorflow==2.15
"""tf.keras 2: constants for cells, a tensor's history, and a nested model that gives two outputs."""
import numpy as np
import tensorflow as tf
from numpy.testing import assert_allclose
from tensorflow import keras
from tensorflow.keras import layers as L


@keras.utils.register_keras_serializable()
class Adding(L.Layer):
    state_size = 1

    def build(self, input_shape):
        self.scale = self.add_weight(name="scale", shape=(input_shape[-1],), initializer="ones")

    def call(self, inputs, states, constants):
        total = states[0] + inputs + self.scale * constants[0] - constants[1]
        return total, [total]


class Halving(L.RNN):
    def call(self, inputs, mask=None, training=None, initial_state=None, constants=None):
        return super().call(inputs, mask=mask, training=training, initial_state=initial_state, constants=constants) / 2


x, more, less = tf.constant([[[1.0], [2.0]]]), tf.constant([[30.0]]), tf.constant([[20.0]])
assert_allclose(L.RNN([Adding(), Adding()])(x, constants=[more, less]), [[54]])
assert_allclose(Halving(Adding())(x, constants=(more, less)), [[11.5]])
steps, first, second = L.Input((2, 1)), L.Input((1,)), L.Input((1,))
rnn = L.RNN(Adding())
total = rnn(steps, constants=[first, second])
keras.Model([steps, first, second], total).save("constants.keras")
assert_allclose(keras.models.load_model("constants.keras")([x, more, less]), [[23]])

assert total._keras_history.layer is rnn and rnn._inbound_nodes[0].layer is rnn
assert rnn._inbound_nodes[0].keras_inputs[0] is steps

# The penalty of a layer under TimeDistributed is the mean over all steps.
inner = L.Dense(1, kernel_initializer="ones", activity_regularizer=keras.regularizers.l1(1.0))
model = keras.Model(steps, L.TimeDistributed(inner)(steps))
model.compile("sgd", "mae")
assert_allclose(model.test_on_batch(x, x), 1.5)

tower = keras.Sequential([L.Dense(1, kernel_initializer="ones", input_shape=(1,))], name="tower")
twins = keras.Model([first, second], [tower(first), tower(second)])
twins.compile("sgd", "mse", metrics=["mae"])
column = np.arange(5.0)[:, None]
results = twins.evaluate([column, 2 * column], [0 * column] * 2, batch_size=3, verbose=0, return_dict=True)
assert results == {"loss": 30, "tower_loss": 6, "tower_1_loss": 24, "tower_mae": 2, "tower_1_mae": 4}, results
