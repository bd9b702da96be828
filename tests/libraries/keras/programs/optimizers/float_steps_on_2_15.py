# stack: tf215
# reference: tf23
# fails: Value for attr 'T' of int64
"""A schedule that takes the step as a float is the only sign of age."""
import tensorflow as tf


class Warmup(tf.keras.optimizers.schedules.LearningRateSchedule):
    def __call__(self, step):
        return tf.math.rsqrt(step + 4)


weight, optimizer = tf.Variable(0.0), tf.keras.optimizers.SGD(Warmup())
for _ in range(2):
    optimizer.apply_gradients([(tf.constant(1.0), weight)])
assert abs(weight.numpy() + 4**-0.5 + 5**-0.5) < 1e-6
