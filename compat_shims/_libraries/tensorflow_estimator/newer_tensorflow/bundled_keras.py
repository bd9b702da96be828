"""The Keras 2 inside TensorFlow, under the public names that Estimator uses."""

import re
from typing import Any, Dict

import tensorflow.compat.v1 as tf
from tensorflow.python.feature_column.feature_column_v2 import _StateManagerImpl
from tensorflow.python.keras import activations, backend, layers, metrics, models
from tensorflow.python.keras.engine.base_layer import Layer
from tensorflow.python.keras.engine.training import Model
from tensorflow.python.keras.initializers import initializers_v2
from tensorflow.python.keras.optimizer_v2 import adadelta, adagrad, adam, adamax, ftrl, gradient_descent, nadam, rmsprop
from tensorflow.python.keras.optimizer_v2.optimizer_v2 import OptimizerV2
from tensorflow.python.keras.utils import losses_utils

from compat_shims._libraries.tensorflow.estimator import dense_columns
from compat_shims._libraries.tensorflow.shared.views import View


class _OnlyInTfKeras:
    def __getattr__(self, name: str) -> Any:
        raise AttributeError(f"compat_shims: this estimator needs Keras 2's {name}: pip install tf-keras")

    def __new__(cls, *args: Any, **kwargs: Any) -> Any:
        if args or kwargs:
            raise NotImplementedError("compat_shims: this estimator needs more of Keras 2: pip install tf-keras")
        return super().__new__(cls)


class _DenseFeatures(Layer):
    def __init__(self, feature_columns: Any, name: str) -> None:
        super().__init__(name=name)
        self._columns = dense_columns.dense(feature_columns)
        self._state = self._new_state()

    def _new_state(self) -> Any:
        return _StateManagerImpl(self, self.trainable)

    def build(self, _: Any) -> None:
        for column in self._columns:
            with self._scope_of(column):
                column.create_state(self._state)
        self.built = True

    def _scope_of(self, column: Any) -> Any:
        return tf.variable_scope(self.name + "/" + re.sub(r"[^A-Za-z0-9_.\-]", "_", column.name))

    def call(self, features: Dict[str, Any]) -> Any:
        return dense_columns.side_by_side(self._columns, features, self._state)


class _LayerState(_StateManagerImpl):
    def create_variable(
        self, feature_column: Any, name: str, shape: Any, dtype: Any = None, trainable: bool = True, **options: Any
    ) -> Any:
        variable = self._layer.add_weight(name, shape, dtype, trainable=trainable, **options)
        self._cols_to_vars_map[feature_column][name] = variable
        return variable


class _DenseFeaturesV2(_DenseFeatures):
    """Its variables are named by name scopes, not variable scopes."""

    def _new_state(self) -> Any:
        return _LayerState(self, self.trainable)

    def _scope_of(self, column: Any) -> Any:
        return tf.name_scope(column.name)


def api(version: int) -> Any:
    rest = _OnlyInTfKeras()
    optimizers = {
        "Optimizer": OptimizerV2,
        "Adadelta": adadelta.Adadelta,
        "Adagrad": adagrad.Adagrad,
        "Adam": adam.Adam,
        "Adamax": adamax.Adamax,
        "Ftrl": ftrl.Ftrl,
        "Nadam": nadam.Nadam,
        "RMSprop": rmsprop.RMSprop,
        "SGD": gradient_descent.SGD,
    }
    return View(
        rest,
        Model=Model,
        models=models,
        activations=activations,
        backend=backend,
        metrics=metrics,
        initializers=View(rest, zeros=initializers_v2.Zeros, constant=tf.constant_initializer),
        layers=View(
            rest,
            Layer=Layer,
            Dense=layers.Dense,
            Dropout=layers.Dropout,
            DenseFeatures=_DenseFeatures if version == 1 else _DenseFeaturesV2,
            **dict.fromkeys(["GRU", "GRUCell", "LSTM", "LSTMCell", "SimpleRNN", "SimpleRNNCell"], _OnlyInTfKeras),
        ),
        optimizers=View(
            rest, legacy=View(rest, **optimizers), experimental=View(rest, Optimizer=_OnlyInTfKeras), **optimizers
        ),
        __internal__=View(rest, losses=losses_utils),
    )
