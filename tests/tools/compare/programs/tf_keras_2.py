# compat-shims: keras<3
"""Subclassed models that are built in their first step: in `fit`, and in a loop that is eager and then traced."""
import numpy as np
import tensorflow as tf


class Net(tf.keras.Model):
    def __init__(self):
        super().__init__()
        self.hidden = tf.keras.layers.Dense(8)
        self.norm = tf.keras.layers.BatchNormalization()
        self.drop = tf.keras.layers.Dropout(0.25)
        self.head = tf.keras.layers.Dense(1)

    def call(self, rows, training=False):
        return self.head(self.drop(tf.tanh(self.norm(self.hidden(rows), training=training)), training=training))


class Batches(tf.keras.utils.Sequence):
    def __len__(self):
        return 2

    def __getitem__(self, index):
        return x[index::2] + np.random.randn(8, 3), y[index::2]


x = np.random.default_rng().random((16, 3), "float32")
y = x.sum(1, keepdims=True)
data = tf.data.Dataset.from_tensor_slices((x, y)).shuffle(16).batch(8)
fitted = Net()
fitted.compile("adam", "mse", metrics=["mae"])
fitted.fit(data, epochs=2, verbose=0)
fitted.fit(Batches(), epochs=2, verbose=0)
fitted.save_weights("weights.h5")


def loop(wrap, epochs):
    model, optimizer = Net(), tf.keras.optimizers.Adam(0.01)

    @wrap
    def train(rows, targets):
        with tf.GradientTape() as tape:
            loss = tf.reduce_mean((model(rows + tf.random.normal(tf.shape(rows)), training=True) - targets) ** 2)
        optimizer.apply_gradients(zip(tape.gradient(loss, model.trainable_variables), model.trainable_variables))

    for batch in data.repeat(epochs):
        train(*batch)


loop(lambda function: function, 2)
loop(tf.function, None)
