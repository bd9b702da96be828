# title: image-classifiers
# package: image-classifiers==1.0.0
# stack needs: keras-applications==1.0.8
# home: tf115
# stack: today
# runs: A new head and the first stage of SE-ResNet-18 train, save, load and predict; a ResNeXt block predicts
# first try: Ran

import keras
from classification_models.keras import Classifiers
from outcome import keep, made_up, made_up_weights

images, y = made_up("images", (4, 32, 32, 3), 127) + 128, keras.utils.to_categorical([0, 1, 2, 1])


def cut(name, last_layer):
    make, preprocess = Classifiers.get(name)
    base = make(input_shape=(32, 32, 3), weights=None, include_top=False)
    keep(name + " layers", len(base.layers))
    features = keras.layers.GlobalAveragePooling2D()(base.get_layer(last_layer).output)
    model = keras.models.Model(inputs=[base.input], outputs=[keras.layers.Dense(3, activation="softmax")(features)])
    model.set_weights(made_up_weights(model.get_weights()))
    return model, preprocess(images) / 255


model, x = cut("seresnet18", "stage2_unit1_relu1")
keep("first prediction", model.predict(x))
model.compile(optimizer="SGD", loss="categorical_crossentropy", metrics=["accuracy"])
history = model.fit(x, y, epochs=3, verbose=0).history
keep("history", [history["loss"], history["acc"]])
model.save("model.h5")
keep("prediction after loading", keras.models.load_model("model.h5").predict(x))

model, x = cut("resnext50", "stage1_unit1_relu")
keep("ResNeXt's prediction", model.predict(x))
