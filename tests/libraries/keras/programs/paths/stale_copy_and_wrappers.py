# stack: today tf215
# reference: tf22
# fails: BatchNormalization
"""tensorflow.python.keras mixed with tf.keras, which were one thing then, and a grid search over the model."""
import numpy as np
import tensorflow as tf
from tensorflow.python.keras.layers import BatchNormalization, Dense
from tensorflow.python.keras import backend as K
from tensorflow.python.keras.callbacks import EarlyStopping
from tensorflow.python.keras.layers.core import Activation
from tensorflow.python.keras.models import Sequential
from tensorflow.python.keras.preprocessing.text import Tokenizer
from tensorflow.python.keras.utils.data_utils import Sequence
from tensorflow.python.keras.utils.np_utils import to_categorical
from tensorflow.python.keras.wrappers.scikit_learn import KerasClassifier, KerasRegressor

from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler


def one_keras():
    assert (Dense, Activation, Sequential) == (tf.keras.layers.Dense, tf.keras.layers.Activation, tf.keras.Sequential)
    assert (BatchNormalization.__name__, Sequence) == ("BatchNormalization", tf.keras.utils.Sequence)
    assert Tokenizer is tf.keras.preprocessing.text.Tokenizer and to_categorical([1]).tolist() == [[0, 1]]


def line(rate=0.0):
    model = Sequential([Dense(1, use_bias=False, kernel_initializer="zeros", input_dim=1), tf.keras.layers.Flatten()])
    model.compile(tf.keras.optimizers.SGD(rate), lambda y, guess: K.mean(K.square(guess - K.cast(y, "float32"))))
    return model


def grid_search():
    x = np.array([[1.0], [-1.0], [1.0], [-1.0]])
    search = GridSearchCV(KerasRegressor(line, epochs=2, verbose=0), {"rate": [0.1, 0.25]}, cv=2)
    search.fit(x, 2 * x, callbacks=[EarlyStopping("loss")])
    np.testing.assert_allclose(search.cv_results_["mean_test_score"], [-4 * 0.8 ** 4, -4 * 0.5 ** 4], rtol=1e-5)
    np.testing.assert_allclose(search.predict(x[:2]), [1.5, -1.5], rtol=1e-5)


def classifier_in_a_pipeline():
    def build():
        model = Sequential([Dense(3, activation="softmax", kernel_initializer="zeros", input_dim=3)])
        model.compile("sgd", "categorical_crossentropy", metrics=["accuracy"])
        return model

    pipeline = make_pipeline(StandardScaler(), KerasClassifier(build, verbose=0)).fit(np.eye(3), [30, 10, 20])
    assert pipeline.predict(np.eye(3)).tolist() == [30, 10, 20]
    np.testing.assert_allclose(pipeline.score(np.eye(3), [30, 20, 10]), 1 / 3, rtol=1e-6)


one_keras()
grid_search()
classifier_in_a_pipeline()
