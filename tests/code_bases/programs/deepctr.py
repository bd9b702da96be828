# title: DeepCTR
# package: deepctr==0.9.3
# home: tf23
# stack: today
# runs: DeepFM, DCN, xDeepFM, AutoInt and DIN train, save, load and predict
# first try: Ran

import sys
import types

import numpy as np
from cases import check_each
from outcome import keep, made_up, made_up_weights

# Importing the package would ask PyPI for a newer release.
sys.modules["requests"] = types.ModuleType("requests")

from deepctr import models
from deepctr.feature_column import DenseFeat, SparseFeat, VarLenSparseFeat
from deepctr.layers import custom_objects
from tensorflow.python.keras.models import load_model, save_model

seen = np.array([[1, 2, 3], [3, 1, 0], [2, 0, 0], [1, 1, 0]])
x = dict(user=np.arange(4) % 3, item=seen[::-1, 0], price=made_up("price", (4,)), hist_item=seen)
y = np.array([1, 0, 0, 1])
columns = [
    SparseFeat("user", 3, 4),
    SparseFeat("item", 4, 4),
    DenseFeat("price", 1),
    VarLenSparseFeat(SparseFeat("hist_item", 4, 4, embedding_name="item"), maxlen=3),
]


def check(name, make):
    model = make()
    for layer in model.layers:
        layer.set_weights(made_up_weights(layer.get_weights()))
    model.compile("adam", "binary_crossentropy", metrics=["binary_crossentropy"])
    history = model.fit(x, y, batch_size=2, epochs=3, shuffle=False, verbose=0).history
    keep(name + " history", [history["loss"], history["binary_crossentropy"]])
    save_model(model, "model.h5")
    keep(name + " after loading", load_model("model.h5", custom_objects).predict(x))


small = dict(dnn_hidden_units=(4,), l2_reg_embedding=0.01, l2_reg_dnn=0.01)
cases = {
    "DeepFM": lambda: models.DeepFM(columns, columns, **small),
    "DCN": lambda: models.DCN(columns, columns, **small),
    "xDeepFM": lambda: models.xDeepFM(columns, columns, cin_layer_size=(4, 2), **small),
    "AutoInt": lambda: models.AutoInt(columns, columns, att_layer_num=1, **small),
    "DIN": lambda: models.DIN(columns, ["item"], att_hidden_size=(3,), **small),
}
check_each(cases, check)
