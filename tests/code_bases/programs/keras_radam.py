# title: keras-rectified-adam
# package: keras-rectified-adam==0.17.0
# home: tf115
# stack: today
# runs: RAdam trains with warm-up and weight decay, saves, loads and goes on training
# first try: Stopped

import keras
import numpy as np
from keras_radam import RAdam
from outcome import keep, made_up, made_up_weights

x, y = np.arange(24).reshape(8, 3) % 5, made_up("y", (8, 2))
for name, options in [("plain", {}), ("warm-up", dict(total_steps=20, weight_decay=0.1, amsgrad=True, min_lr=1e-3))]:
    layers = [keras.layers.Embedding(6, 3, input_shape=(3,)), keras.layers.Flatten(), keras.layers.Dense(2)]
    model = keras.models.Sequential(layers)
    model.set_weights(made_up_weights(model.get_weights()))
    model.compile(RAdam(lr=0.05, **options), "mse")
    keep(name + " losses", model.fit(x, y, batch_size=4, epochs=5, shuffle=False, verbose=0).history["loss"])
    model.save("model.h5")
    loaded = keras.models.load_model("model.h5", custom_objects={"RAdam": RAdam})
    keep(name + " prediction after loading", loaded.predict(x))
    keep(name + " losses after loading", [loaded.train_on_batch(x, y) for _ in range(3)])
