# title: efficientnet
# package: efficientnet==1.1.1
# home needs: scikit-image==0.16.2 PyWavelets==1.1.1 imageio==2.9.0 networkx==2.6.3 matplotlib==3.2.2 cycler==0.11.0 kiwisolver==1.4.5 pyparsing==3.1.4 python-dateutil==2.9.0.post0
# stack needs: keras-applications==1.0.8 scikit-image==0.26.0 lazy-loader==0.6 imageio==2.39.0 tifffile==2026.3.3
# home: tf115
# stack: today
# runs: A narrow EfficientNet of three blocks trains, saves, loads and predicts
# first try: Stopped

import efficientnet.keras as efn
import keras
from efficientnet.model import DEFAULT_BLOCKS_ARGS, EfficientNet
from outcome import keep, made_up, made_up_weights

x = efn.preprocess_input(made_up("images", (4, 32, 32, 3), 127) + 128)
y = keras.utils.np_utils.to_categorical([0, 1, 2, 1], 3)
keep("preprocessed images", x[0])


def small(**options):
    make = efn.inject_keras_modules(EfficientNet)
    model = make(0.25, 1.0, 32, blocks_args=DEFAULT_BLOCKS_ARGS[:2], weights=None, classes=3, **options)
    model.set_weights(made_up_weights(model.get_weights()))
    return model


model = small(dropout_rate=0, drop_connect_rate=0)
keep("first prediction", model.predict(x))
model.compile(keras.optimizers.SGD(lr=0.01, momentum=0.9), "categorical_crossentropy", ["accuracy"])
history = model.fit(x, y, epochs=3, verbose=0).history
keep("losses", history["loss"])
keep("accuracies", history["acc"])
model.save("model.h5")
keep("prediction after loading", keras.models.load_model("model.h5").predict(x))

dropping = small(input_tensor=keras.layers.Input((32, 32, 3)))
dropping.save("dropping.h5")
dropping = keras.models.load_model("dropping.h5")
keep("prediction with dropout layers", dropping.predict(x))
dropping.compile("sgd", "categorical_crossentropy")
keep("a step with dropout has a loss", dropping.train_on_batch(x, y) > 0)
