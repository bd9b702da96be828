# stack: today
# reference: tf115
# fails: Argument(s) not recognized: {'lr'
"""Standalone Keras 2.2: a hinge loss with 0 as a label, the order of a history, and an embedding's clipped gradient."""
import keras
import numpy as np

model = keras.Sequential([keras.layers.Dense(1, input_shape=(1,), kernel_initializer="ones")])
model.compile(keras.optimizers.SGD(lr=0.0), "squared_hinge", metrics=["acc"])
x, y = np.array([[0.5], [2.0]]), np.array([[1.0], [0.0]])
history = model.fit(x, y, nb_epoch=1, validation_data=(x, y), verbose=0).history
assert list(history) == ["val_loss", "val_acc", "loss", "acc"], history
np.testing.assert_allclose(history["loss"], [(0.25 + 1) / 2])

embedding = keras.layers.Embedding(2, 1, embeddings_initializer="ones")
model = keras.Sequential([embedding, keras.layers.GlobalAveragePooling1D()])
model.compile(keras.optimizers.SGD(lr=1.0, clipnorm=0.5), "mse")
model.train_on_batch(np.array([[1, 1, 1, 1]]), np.zeros((1, 1)))
np.testing.assert_allclose(model.get_weights()[0], [[1.0], [0.5]], 1e-5)
