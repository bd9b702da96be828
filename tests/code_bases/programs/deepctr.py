# title: DeepCTR
# package: deepctr==0.9.3
# home: tf210
# stack: today
# runs: DeepFM, xDeepFM, DCN, AutoInt, DIN and MMOE train, save, load and predict
# first try: ?

import traceback
from unittest import mock

import numpy as np
from outcome import keep, made_up, made_up_weights
from tensorflow.keras.models import load_model

# On import, the package starts a thread that asks PyPI for its latest version.
mock.patch("requests.get", side_effect=OSError("This run stays offline.")).start()

from deepctr import models  # noqa: E402
from deepctr.feature_column import DenseFeat, SparseFeat, VarLenSparseFeat  # noqa: E402
from deepctr.layers import custom_objects  # noqa: E402

seen = SparseFeat("hist_item", 5, 4, embedding_name="item")
columns = [SparseFeat("user", 3, 4), SparseFeat("item", 5, 4), DenseFeat("price", 1), VarLenSparseFeat(seen, maxlen=3)]
x = {
    "user": np.array([0, 1, 2, 1]),
    "item": np.array([1, 2, 3, 4]),
    "price": made_up("price", (4,)),
    "hist_item": np.array([[1, 2, 0], [3, 0, 0], [4, 2, 1], [2, 2, 0]]),
}
clicks, small = np.array([1, 0, 0, 1]), dict(dnn_hidden_units=(4,))


def check(name, make):
    model = make()
    for layer in model.layers:
        layer.set_weights([weight / 2 for weight in made_up_weights(layer.get_weights())])
    model.compile("adam", "binary_crossentropy", metrics=["binary_crossentropy"])
    keep(name + " first prediction", model.predict(x))
    y = [clicks, 1 - clicks] if name == "MMOE" else clicks
    keep(name + " losses", model.fit(x, y, batch_size=2, epochs=3, shuffle=False, verbose=0).history["loss"])
    model.save("model.h5")
    keep(name + " after loading", load_model("model.h5", custom_objects).predict(x))


cases = {
    "DeepFM": lambda: models.DeepFM(columns, columns, **small),
    "xDeepFM": lambda: models.xDeepFM(columns, columns, cin_layer_size=(4, 2), **small),
    "DCN": lambda: models.DCN(columns, columns, **small),
    "AutoInt": lambda: models.AutoInt(columns, columns, att_layer_num=1, **small),
    "DIN": lambda: models.DIN(columns, ["item"], att_hidden_size=(4,), **small),
    "MMOE": lambda: models.MMOE(columns, 2, (4,), (3,)),
}
for name, make in cases.items():
    try:
        check(name, make)
    except Exception:
        traceback.print_exc()
