# stack: today
# reference: none
# fails: No module named 'keras.engine'
"""Layers that no reference stack can run: Keras 1's Merge and its descriptions, and the cuDNN layers."""
import json

import h5py
import numpy as np
from keras.engine import saving
from keras.layers import GRU, Bidirectional, CuDNNGRU, Dense, Input, Merge, merge
from keras.models import Model, Sequential, load_model, model_from_config, model_from_json

from data.checks import fill, wave

a, b = wave(2, 3), wave(2, 3)[::-1] + 0.5

left, right = (Sequential([Dense(3, init="identity", input_dim=3)]) for _ in range(2))
model = Sequential()
model.add(Merge([left, right], mode="concat"))
model.add(Dense(1, init="one"))
np.testing.assert_allclose(model([a, b])[:, 0], a.sum(1) + b.sum(1), atol=1e-5)
assert len(model.trainable_weights) == 6

inputs = [Input((3,)), Input((3,))]
outputs = [merge(inputs, mode=mode) for mode in ("ave", "mul", "cos", lambda x: x[0] - x[1])] + [merge.add(inputs)]
cosine = (a * b).sum(1) / np.linalg.norm(a, axis=1) / np.linalg.norm(b, axis=1)
for found, expected in zip(Model(inputs, outputs)([a, b]), [(a + b) / 2, a * b, cosine[:, None, None], a - b, a + b]):
    np.testing.assert_allclose(found, expected, atol=1e-5)

convolution = {
    "name": "convolution2d_1", "batch_input_shape": [None, 2, 3, 1], "input_dtype": "float32", "nb_filter": 1,
    "nb_row": 2, "nb_col": 3, "init": "one", "border_mode": "valid", "subsample": [1, 1], "dim_ordering": "tf",
    "W_regularizer": {"name": "WeightRegularizer", "l1": 0.0, "l2": 0.5}, "b_constraint": None, "bias": True,
    "activation": "hard_sigmoid",
}
layers = [{"class_name": "Convolution2D", "config": convolution}, {"class_name": "Flatten", "config": {"name": "flat"}}]
model = model_from_json(json.dumps({"class_name": "Sequential", "keras_version": "1.2.2", "config": layers}))
np.testing.assert_allclose(model(a.reshape(1, 2, 3, 1)), [[0.2 * a.sum() + 0.5]], atol=1e-5)
np.testing.assert_allclose(model.losses, [3.0])

copy = model_from_config({"class_name": "Sequential", "config": model.get_config()})
assert copy.output_shape == Sequential.from_config(model.get_config()).output_shape == (None, 1)

fast = fill(Sequential([Bidirectional(CuDNNGRU(2), input_shape=(3, 1))]))
plain = fill(Sequential([Bidirectional(GRU(2, recurrent_activation="sigmoid", reset_after=True), input_shape=(3, 1))]))
fast.save("fast.h5")
np.testing.assert_allclose(load_model("fast.h5")(a[..., None]), plain(a[..., None]), atol=1e-6)

blank = Sequential([Bidirectional(CuDNNGRU(2), input_shape=(3, 1))])
with h5py.File("fast.h5", "r") as file:
    saving.load_weights_from_hdf5_group(file["model_weights"], blank.layers)
np.testing.assert_allclose(blank(a[..., None]), plain(a[..., None]), atol=1e-6)
