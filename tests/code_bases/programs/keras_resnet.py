# title: keras-resnet
# package: keras-resnet==0.2.0
# home: tf115
# stack: today
# runs: Short ResNets for images and for regions train, save, load and predict
# first try: Stopped

import keras
import keras_resnet
import keras_resnet.models
from outcome import keep, made_up, made_up_weights

labels = keras.utils.np_utils.to_categorical([0, 1, 2, 1], 3)


def exercise(name, model, x):
    model.set_weights(made_up_weights(model.get_weights()))
    keep(name + ": first prediction", model.predict(x))
    model.compile(keras.optimizers.SGD(lr=0.001), "categorical_crossentropy", ["accuracy"])
    history = model.fit(x, labels, batch_size=4, epochs=3, verbose=0).history
    keep(name + ": losses", history["loss"])
    keep(name + ": accuracies", history["acc"])
    model.save_weights(name + ".h5")
    model.set_weights(made_up_weights(model.get_weights()))
    model.load_weights(name + ".h5")
    keep(name + ": prediction after loading", model.predict(x))


images, regions = made_up("images", (4, 16, 16, 3)), made_up("regions", (4, 2, 16, 16, 3))
for name, freeze_bn in [("frozen statistics", True), ("moving statistics", False)]:
    pixels = keras.layers.Input((16, 16, 3))
    exercise(name, keras_resnet.models.ResNet2D18(pixels, blocks=[1, 1], classes=3, freeze_bn=freeze_bn), images)

crops = keras.layers.Input((2, 16, 16, 3))
body = keras_resnet.models.TimeDistributedResNet18(crops, blocks=[1], include_top=False)
scores = keras.layers.Dense(3, activation="softmax")(keras.layers.GlobalAveragePooling3D()(body.output))
model = keras.models.Model(crops, scores)
exercise("regions", model, regions)
model.save("whole.h5")
keep("whole model", keras.models.load_model("whole.h5", custom_objects=keras_resnet.custom_objects).predict(regions))
