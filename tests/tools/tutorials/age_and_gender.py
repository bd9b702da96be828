# stack: today
# reference: tf215
"""A model with two heads reads the results of each from its history."""

import numpy as np
from tensorflow import keras

face = keras.Input(shape=(4,))
shared = keras.layers.Dense(3, activation="relu")(face)
age = keras.layers.Dense(1, name="age")(shared)
gender = keras.layers.Dense(1, activation="sigmoid", name="gender")(shared)
model = keras.Model(face, [age, gender])
model.compile("adam", {"age": "mse", "gender": "binary_crossentropy"}, metrics={"gender": "accuracy"})
x, y = np.ones((4, 4)), np.ones(4)
history = model.fit(x, {"age": y, "gender": y}, verbose=0).history
print(history["age_loss"], history["gender_accuracy"])
loss, age_loss, gender_loss, accuracy = model.evaluate(x, [y, y], verbose=0)
