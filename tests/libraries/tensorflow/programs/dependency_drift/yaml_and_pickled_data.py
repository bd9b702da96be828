# stack: tf115
# reference: none
# fails: required positional argument: 'Loader'
"""tf.keras 1.15 and Keras 2.2 read their own YAML and data sets, while other callers keep the safe defaults."""
import keras
import numpy as np
import yaml
from tensorflow import keras as tf_keras

for api in (tf_keras, keras):
    model = api.Sequential([api.layers.Dense(1, input_shape=(2,), kernel_initializer="ones")])
    assert api.models.model_from_yaml(model.to_yaml()).predict(np.ones((1, 2))).tolist() == [[2]]
    with np.testing.assert_raises(yaml.YAMLError):
        api.models.model_from_yaml("!!python/name:builtins.len")
with np.testing.assert_raises(TypeError):
    yaml.load("a: 1")

reviews = np.array([[5, 6], [7]], dtype=object)
np.savez("imdb.npz", x_train=reviews, y_train=[0, 1], x_test=reviews, y_test=[0, 1])
keras.datasets.imdb.get_file = lambda *args, **kwargs: "imdb.npz"
(train, _), _ = keras.datasets.imdb.load_data(num_words=100)
assert sorted(train.tolist()) == [[1, 8, 9], [1, 10]]
with np.testing.assert_raises(ValueError):
    np.load("imdb.npz")["x_train"]
