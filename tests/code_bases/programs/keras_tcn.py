# title: keras-tcn
# package: keras-tcn==2.8.3
# home: tf115
# stack: today
# runs: A temporal convolutional network trains, saves, loads and predicts
# first try: Used in development

import keras
from outcome import keep, made_up, made_up_weights
from tcn import TCN

x, y = made_up("x", (8, 12, 3)), made_up("y", (8, 1))
series = keras.layers.Input((12, 3))
model = keras.Model(series, keras.layers.Dense(1)(TCN(nb_filters=4, dilations=[1, 2], return_sequences=False)(series)))
model.set_weights(made_up_weights(model.get_weights()))
model.compile(keras.optimizers.Adam(lr=0.01), "mse")
keep("first prediction", model.predict(x))
keep("losses", model.fit(x, y, batch_size=4, epochs=3, shuffle=False, verbose=0).history["loss"])
model.save("model.h5")
keep("prediction after loading", keras.models.load_model("model.h5").predict(x))
