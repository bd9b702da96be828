# stack: today
# reference: tf215
"""A regression is given plain lists, and its rate is printed after each epoch."""

import tensorflow as tf


class Printer(tf.keras.callbacks.Callback):
    def on_epoch_end(self, epoch, logs=None):
        print(epoch, logs["loss"], tf.keras.backend.get_value(self.model.optimizer.learning_rate))


model = tf.keras.Sequential([tf.keras.layers.Dense(units=1, input_shape=[1])])
model.compile(optimizer="sgd", loss="mean_squared_error")
model.fit([1.0, 2.0, 3.0], [1.0, 1.5, 2.0], epochs=2, callbacks=[Printer()], verbose=0)
print(model.predict([7.0], verbose=0))
