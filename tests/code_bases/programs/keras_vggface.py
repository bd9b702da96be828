# title: keras-vggface
# package: keras-vggface==0.6
# stack needs: keras-applications==1.0.8
# home: tf115
# stack: today
# runs: A new head trains on frozen layers of VGG16, saves, loads and predicts; SENet-50 predicts
# first try: Ran

from keras.engine import Model
from keras.layers import Dense, Flatten
from keras.models import load_model
from keras.optimizers import SGD
from keras_vggface import utils
from keras_vggface.vggface import VGGFace
from outcome import keep, made_up, made_up_weights

faces = utils.preprocess_input(made_up("faces", (4, 48, 48, 3), 127) + 128, version=1) / 100
base = VGGFace(include_top=False, weights=None, input_shape=(48, 48, 3))
for layer in base.layers[:4]:
    layer.trainable = False
scores = Dense(3, activation="softmax", name="fc8/softmax")(Flatten()(base.get_layer("pool2").output))
model = Model(base.input, scores)
model.set_weights(made_up_weights(model.get_weights()))
keep("first prediction", model.predict(faces))
model.compile(SGD(lr=1e-5, momentum=0.9), "sparse_categorical_crossentropy")
keep("losses", model.fit(faces, [0, 1, 2, 1], epochs=3, verbose=0).history["loss"])
model.save("model.h5")
keep("prediction after loading", load_model("model.h5").predict(faces))

senet = VGGFace(model="senet50", include_top=False, weights=None, input_shape=(200, 200, 3), pooling="avg")
early = Model(senet.input, senet.layers[36].output)
early.set_weights(made_up_weights(early.get_weights()))
keep("number of SENet's layers", len(senet.layers))
keep("SENet's early features", early.predict(made_up("face", (1, 200, 200, 3)))[0, ::10, ::10, ::8])
