# title: keras-metrics
# package: keras-metrics==1.1.0
# home: tf115
# stack: today
# runs: Precision, recall and F1 in training and evaluation, before and after saving
# first try: Ran

import keras
import keras_metrics
import numpy as np
from outcome import keep, made_up, made_up_weights

x = made_up("x", (16, 3), 3)
y = np.float32(x[:, 0] > x[:, 1])


def classifier():
    model = keras.models.Sequential([keras.layers.Dense(1, activation="sigmoid", input_dim=3)])
    metrics = [keras_metrics.binary_precision(), keras_metrics.binary_recall(), keras_metrics.binary_f1_score()]
    model.compile(keras.optimizers.SGD(lr=0.3), "binary_crossentropy", metrics=metrics)
    return model


model = classifier()
model.set_weights(made_up_weights(model.get_weights()))
history = model.fit(x, y, batch_size=4, epochs=3, shuffle=False, validation_data=(-x, y), verbose=0).history
for key in sorted(history):
    keep(key, history[key])
model.save_weights("weights.h5")
loaded = classifier()
loaded.load_weights("weights.h5")
keep("evaluation after loading", loaded.evaluate(x, y, batch_size=4, verbose=0))
