# compat-shims: tensorflow<2
"""tf.keras in TensorFlow 1, in graph mode, fed by a generator, a Sequence and a dataset."""
import numpy as np
import tensorflow as tf

layers = tf.keras.layers
x, y = np.random.rand(16, 4).astype("float32"), np.random.randint(0, 2, (16, 1)).astype("float32")


class Batches(tf.keras.utils.Sequence):
    order = np.arange(16)

    def __len__(self):
        return 2

    def __getitem__(self, index):
        rows = self.order[index::2]
        return x[rows] + np.random.randn(8, 4), y[rows]

    def on_epoch_end(self):
        np.random.shuffle(self.order)


def batches():
    while True:
        rows = np.random.randint(0, 16, 8)
        yield x[rows], y[rows]


model = tf.keras.Sequential([layers.Dense(6, "relu", input_shape=(4,)), layers.Dropout(0.2), layers.Dense(1, "sigmoid")])
model.compile("adam", "binary_crossentropy", metrics=["accuracy"])
model.fit_generator(batches(), 2, epochs=2, validation_data=batches(), validation_steps=2, verbose=0)
model.fit(Batches(), epochs=2, verbose=0)
model.evaluate(x, y, verbose=0)
model.fit(tf.data.Dataset.from_tensor_slices((x, y)).shuffle(16).batch(8).repeat(), steps_per_epoch=3, epochs=99, verbose=0)
