# stack: today
# reference: none
# fails: No module named 'keras.engine'
"""The operations that we supply survive saving and pickling, and late work is logged under the entry that does it."""
import copy
import pickle

import keras.engine
import keras_applications.vgg16
import numpy as np
import pytest
import tensorflow as tf
from keras import backend as K

import compat_shims

x = np.arange(12, dtype="float32").reshape(2, 3, 2) / 10
inputs = keras.Input((3, 2))
model = keras.Model(inputs, K.identity(K.logsumexp(inputs, axis=1)))
for file in ("model.keras", "model.h5"):
    model.save(file)
    loaded = keras.models.load_model(file)
    np.testing.assert_allclose(loaded.predict(x, verbose=0), np.log(np.exp(x).sum(1)), rtol=1e-5)
assert pickle.loads(pickle.dumps(K.logsumexp)) is K.logsumexp
with pytest.raises(ValueError, match="not known to be harmless"):
    with keras.src.saving.serialization_lib.SafeModeScope(True):
        type(model.layers[1]).from_config({"name": "reader", "function": "io.read_file"})

assert tf.nest.map_structure(lambda size: size, inputs.shape).as_list() == [None, 3, 2]
assert keras_applications.vgg16.preprocess_input(np.zeros((1, 1, 3)), backend=keras.backend)[0, 0, 0] == -103.939

total = start = K.variable(1.0)
total += 2
assert (K.eval(total), K.eval(start), K.eval(copy.deepcopy(start))) == (3, 1, 1)

messages = {record["id"]: record["message"] for record in compat_shims.report()}
assert "`+=` makes a new tensor" in messages["keras.backend.variable"]
assert "keras.KerasTensor.tensor_interface" in messages
