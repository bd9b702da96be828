# title: keras-adabound
# package: keras-adabound==0.6.0
# needs: typeguard==2.13.3
# home: tf210
# stack: today
# runs: AdaBound and AMSBound train dense and sparse weights, save, load and go on training
# first try: Other numbers

import numpy as np
from keras_adabound import AdaBound
from outcome import keep, made_up, made_up_weights
from tensorflow import keras

x, y = np.arange(24).reshape(8, 3) % 5, made_up("y", (8, 2))
for name, options in [("plain", {}), ("decaying", dict(weight_decay=0.1, amsgrad=True, gamma=0.2))]:
    layers = [keras.layers.Embedding(6, 3, input_shape=(3,)), keras.layers.Flatten(), keras.layers.Dense(2)]
    model = keras.models.Sequential(layers)
    model.set_weights(made_up_weights(model.get_weights()))
    model.compile(AdaBound(learning_rate=0.02, final_lr=0.1, **options), "mse")
    keep(name + " losses", model.fit(x, y, batch_size=4, epochs=5, shuffle=False, verbose=0).history["loss"])
    model.save("model.h5")
    loaded = keras.models.load_model("model.h5", custom_objects={"AdaBound": AdaBound})
    keep(name + " prediction after loading", loaded.predict(x))
    keep(name + " losses after loading", [loaded.train_on_batch(x, y) for _ in range(3)])
