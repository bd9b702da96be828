# stack: today
# reference: none
# fails: never
"""What Keras 3 wrote is restored by TensorFlow alone, also where nothing in the file says which Keras wrote it."""
import keras
import numpy as np
import tensorflow as tf

x = np.ones((2, 3, 2), "float32")


class Recurrent(keras.Model):
    def __init__(self):
        super().__init__()
        self.kernel = self.add_weight(name="scale", shape=(2,), initializer="random_normal")
        self.steps = keras.layers.SimpleRNN(2)

    def call(self, x):
        return self.steps(x) * self.kernel


def dense():
    return keras.Sequential([keras.Input((3, 2)), keras.layers.Dense(2)])


for make in (Recurrent, dense):
    model, copy = make(), make()
    expected, _ = model(x), copy(x)
    status = tf.train.Checkpoint(model=copy).restore(tf.train.Checkpoint(model=model).save(make.__name__))
    np.testing.assert_array_equal(copy(x), expected)
    status.assert_consumed()

# TensorFlow looks for an old optimizer's methods in dir().
optimizer = keras.optimizers.Adam()
optimizer.build([keras.Variable(1.0)])
tf.train.Checkpoint(optimizer=optimizer).save("with_optimizer/ckpt")
