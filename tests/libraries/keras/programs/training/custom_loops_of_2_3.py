# stack: today
# reference: tf23
# fails: Value for attr 'T' of int64
# compat-shims: keras>=2.3,<2.4
"""Schedules, loss scaling, weights as variables, lookup layers and checkpoints, as TensorFlow 2.3 had them."""
import numpy as np
import tensorflow as tf
from numpy.testing import assert_allclose as close
from tensorflow import keras


class Warmup(keras.optimizers.schedules.LearningRateSchedule):
    def __call__(self, step):
        return tf.math.rsqrt(step + 4)


weight, optimizer = tf.Variable(0.0), keras.optimizers.SGD(Warmup())
for _ in range(2):
    optimizer.apply_gradients([(tf.constant(1.0), weight)])
close(weight.numpy(), -(4**-0.5) - 5**-0.5, 1e-6)

for scale in ("dynamic", 128):
    weight = tf.Variable(3.0)
    optimizer = keras.mixed_precision.experimental.LossScaleOptimizer(keras.optimizers.SGD(0.1), loss_scale=scale)
    for _ in range(2):
        with tf.GradientTape() as tape:
            loss = optimizer.get_scaled_loss(weight**2)
        gradients = optimizer.get_unscaled_gradients(tape.gradient(loss, [weight]))
        optimizer.apply_gradients([(tf.clip_by_value(gradients[0], -5, 5), weight)])
    close(weight.numpy(), 2.0, 1e-6)

close(tf.distribute.MirroredStrategy().experimental_run_v2(lambda x: x + 1, (tf.constant(1.0),)), 2.0)

dense = keras.layers.Dense(2, kernel_initializer="ones")
dense.build((None, 2))
assert {dense.kernel.ref(): "kernel"}[dense.kernel.ref()] == "kernel" and dense.bias.ref().deref() is dense.bias
dense.kernel.scatter_nd_add([[0, 1]], [2.0])
close(dense.kernel.read_value(), [[1, 3], [1, 1]])

preprocessing = keras.layers.experimental.preprocessing
words = preprocessing.StringLookup(vocabulary=["a", "b"])
assert words(tf.constant([["b", "z"]])).numpy().tolist() == [[3, 1]] and words.vocab_size() == 4
assert preprocessing.IntegerLookup(max_values=9, vocabulary=[7, 8])(tf.constant([[8, 0]])).numpy().tolist() == [[3, 0]]
assert preprocessing.Discretization(bins=[0.0, 1.0])(tf.constant([[0.5]])).numpy().tolist() == [[1]]
close(preprocessing.CategoryEncoding(max_tokens=3)(tf.constant([[2, 0]])), [[1, 0, 1]])
counts = preprocessing.TextVectorization(max_tokens=6, output_mode="count")
counts.adapt(np.array(["a a b"]))
close(counts(tf.constant([["b a a"]])), [[0, 2, 1, 0, 0, 0]])


def generator(batch_size):
    return keras.Sequential([keras.layers.GRU(2, stateful=True, batch_input_shape=(batch_size, None, 1))])


trained, sampling = generator(4), generator(1)
first = trained(np.ones((4, 3, 1), "float32"))[:1]
trained.save_weights("checkpoints/last")
sampling.load_weights("checkpoints/last")
close(sampling(np.ones((1, 3, 1), "float32")), first, 1e-5)

# Losses that do not match their activation are computed from the probabilities, here 1/4 and 3/4, or 1/2 and 3/4.
inputs, labels = np.log([[1, 3]], dtype="float32"), np.array([[0, 1]], "float32")
for activation, loss, expected in [
    ("softmax", keras.losses.BinaryCrossentropy(), -np.log(0.75)),
    ("sigmoid", keras.losses.CategoricalCrossentropy(), -np.log(0.6)),
    ("softmax", keras.losses.CategoricalCrossentropy(from_logits=True), np.log(1 + np.exp(-0.5))),
]:
    model = keras.Sequential([keras.layers.Activation(activation, input_shape=(2,))])
    model.compile("sgd", loss)
    close([model.evaluate(inputs, labels, verbose=0), loss(labels, model(inputs))], [expected] * 2, 1e-5)

steps = np.array([[[1.0], [2.0]]], "float32")
close(keras.layers.Attention(causal=True)([steps, steps])[0, 0], [1.0])
close(keras.layers.Dense(1, kernel_regularizer="l1_l2").kernel_regularizer(tf.constant([2.0])), 0.06, 1e-6)
