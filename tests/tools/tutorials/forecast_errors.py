# stack: today
# reference: tf215
"""A forecast is scored with Keras's functions."""

import numpy as np
import tensorflow as tf

series = np.sin(np.arange(20, dtype="float32"))
windows = tf.keras.utils.timeseries_dataset_from_array(series[:-1, None], series[4:], 4, batch_size=8)
model = tf.keras.Sequential([tf.keras.layers.SimpleRNN(2, input_shape=[None, 1]), tf.keras.layers.Dense(1)])
model.compile(tf.keras.optimizers.SGD(1e-3, momentum=0.9), tf.keras.losses.Huber(), metrics=["mae"])
model.fit(windows, verbose=0)
print(tf.keras.metrics.mean_absolute_error(series[4:], model.predict(windows, verbose=0)[:, 0]).numpy())
