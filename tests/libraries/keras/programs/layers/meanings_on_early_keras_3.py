# stack: tf219 today
# reference: tf215
# fails: No module named 'keras.src.engine'
"""What Keras 3 itself restored only in its later releases."""
import numpy as np
from keras.src.engine.base_layer import Layer
from numpy.testing import assert_allclose
from tensorflow import keras

ones = np.ones((2, 40), "float32")
x = keras.Input((40,))

# A mode that was passed while the model was connected holds, and one that was not is the model's.
assert (keras.Model(x, keras.layers.Dropout(0.5)(x, training=True)).predict(ones, verbose=0) == 0).any()
assert (keras.Model(x, keras.layers.Dropout(0.5)(x, training=False))(ones, training=True).numpy() == 1).all()
assert (keras.Model(x, keras.layers.Dropout(0.5)(x))(ones, training=True).numpy() == 0).any()

# An activity penalty is a mean over the batch, and a loss that was added to the model counts.
model = keras.Model(x, keras.layers.Activation("linear", activity_regularizer=keras.regularizers.l1(0.1))(x))
model.add_loss(keras.backend.mean(x) * 3)
model.compile("sgd", "mae")
assert_allclose(model.test_on_batch(ones, ones), 4 + 3, 1e-5)


# A compiled model trains on inside another. Each reports its own results, with each output's loss before its weight.
def unit():
    return keras.layers.Dense(1, use_bias=False, kernel_initializer="ones")


x, noise, one = keras.Input((1,)), keras.Input((1,)), np.ones((2, 1))
critic = keras.Model(x, [unit()(x), unit()(x)])
critic.compile(keras.optimizers.SGD(0.1), "mse", loss_weights=[1, 2])
critic.trainable = False
gan = keras.Model(noise, critic(unit()(noise)))
gan.compile(keras.optimizers.SGD(0.1), "mse")
assert_allclose(critic.train_on_batch(one, [0 * one, 3 * one]), [9, 1, 4], 1e-5)
assert_allclose(gan.train_on_batch(one, [one, one]), [0.68, 0.04, 0.64], 1e-5)
