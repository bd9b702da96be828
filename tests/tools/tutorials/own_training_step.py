# stack: today
# reference: tf215
"""A model overrides train_step and reports its compiled metrics."""

import numpy as np
import tensorflow as tf
from tensorflow import keras


class Custom(keras.Model):
    def train_step(self, data):
        x, y = data
        with tf.GradientTape() as tape:
            predicted = self(x, training=True)
            loss = self.compiled_loss(y, predicted, regularization_losses=self.losses)
        self.optimizer.apply_gradients(zip(tape.gradient(loss, self.trainable_variables), self.trainable_variables))
        self.compiled_metrics.update_state(y, predicted)
        return {metric.name: metric.result() for metric in self.metrics}


inputs = keras.Input(shape=(3,))
model = Custom(inputs, keras.layers.Dense(1)(inputs))
model.compile(optimizer="adam", loss="mse", metrics=["mae"])
history = model.fit(np.ones((4, 3)), np.full((4, 1), 5.0), verbose=0).history
assert history["loss"][0] > history["mae"][0] > 1
