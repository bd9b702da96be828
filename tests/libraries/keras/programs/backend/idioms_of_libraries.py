# stack: today
# reference: tf115
# fails: No module named 'keras.layers.convolutional'
"""What visualisation and recommendation libraries do with Keras 2."""
import keras
import numpy as np
import pytest
import tensorflow as tf
from keras.layers import Dense, GlobalMaxPooling2D, MaxPooling1D, MaxPooling2D, UpSampling1D
from keras.layers.convolutional import _UpSampling
from keras.layers.pooling import _GlobalPooling2D, _Pooling1D, _Pooling2D
from keras.models import Sequential, load_model

IS_SHIMMED = keras.__version__ >= "3"

assert isinstance(MaxPooling2D(), _Pooling2D) and isinstance(MaxPooling1D(), _Pooling1D)
assert not isinstance(MaxPooling2D(), (_Pooling1D, _GlobalPooling2D, _UpSampling))
assert isinstance(GlobalMaxPooling2D(), _GlobalPooling2D) and isinstance(UpSampling1D(), _UpSampling)

# Built-in metrics compare each flat target with its own prediction only.
x, y = np.array([[0.2], [0.7], [0.4]]), np.array([0.0, 1.0, 1.0])
model = Sequential([Dense(1, input_dim=1, kernel_initializer="ones")])
for metric, expected in [("binary_crossentropy", 0.498703), ("poisson", 0.857655), ("kullback_leibler_divergence", 0.424321)]:
    model.compile("sgd", "mse", metrics=[metric])
    np.testing.assert_allclose(model.evaluate(x, y, verbose=0)[1], expected, rtol=1e-4)

model = Sequential([Dense(3, activation=tf.nn.relu, input_dim=1), Dense(2, activation=tf.nn.softmax)])
for file in ("model.h5", "model.keras"):
    model.save(file)
    np.testing.assert_allclose(load_model(file).predict(x), model.predict(x), rtol=1e-6)

if IS_SHIMMED:
    import compat_shims

    with pytest.raises(TypeError, match="placeholder"):
        type("Own", (_Pooling1D,), {})()
    with pytest.raises(TypeError, match="Could not locate"):
        Dense(1, activation={"module": "tensorflow.python.ops.io_ops", "class_name": "function", "config": "read_file"})
    with tf.get_default_graph().gradient_override_map({"Relu": "Identity"}):
        overridden = Dense(1, activation="relu")
    with tf.GradientTape():
        overridden(tf.ones((1, 1)))
    assert any("keeps its ordinary gradient" in record["message"] for record in compat_shims.report())
