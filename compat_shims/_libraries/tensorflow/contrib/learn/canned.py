"""contrib.learn's ready-made models. Unlike `tf.estimator`'s in TensorFlow 1, they average their loss."""

import math
from typing import Any, List, Optional

import tensorflow.compat.v1 as tf

from compat_shims._libraries.tensorflow.contrib.estimator import heads_and_wrappers
from compat_shims._libraries.tensorflow.contrib.layers import feature_columns
from compat_shims._libraries.tensorflow.contrib.layers.initializers import xavier_initializer
from compat_shims._libraries.tensorflow.contrib.learn.base_estimator import Estimator
from compat_shims._libraries.tensorflow.contrib.learn.specs import ModeKeys
from compat_shims._libraries.tensorflow.contrib.refusals import refuse_unless
from compat_shims.toolkit import resolve

_Base: Any = object


class _Canned(Estimator):
    _answer = ""

    def __init__(
        self,
        columns: Any,
        head: Any,
        model_dir: Optional[str],
        optimizer: Any = None,
        gradient_clip_norm: Optional[float] = None,
        enable_centered_bias: bool = False,
        config: Any = None,
        feature_engineering_fn: Any = None,
    ) -> None:
        refuse_unless(enable_centered_bias=not enable_centered_bias)
        self._columns, self._head = list(columns), head
        self._optimizer, self._clip_norm = optimizer, gradient_clip_norm
        super().__init__(self._model, model_dir, config, feature_engineering_fn=feature_engineering_fn)

    def predict(
        self,
        x: Any = None,
        input_fn: Any = None,
        batch_size: Optional[int] = None,
        outputs: Optional[List[str]] = None,
        as_iterable: bool = True,
    ) -> Any:
        if outputs:
            return super().predict(x, input_fn, batch_size, outputs, as_iterable)
        return self._only(self._answer, x, input_fn, batch_size, as_iterable)

    def _only(
        self, key: str, x: Any = None, input_fn: Any = None, batch_size: Any = None, as_iterable: bool = True
    ) -> Any:
        found = self.predict(x, input_fn, batch_size, [key], as_iterable)
        return (each[key] for each in found) if as_iterable else found[key]

    def _model(self, features: Any, labels: Any, mode: str) -> Any:
        features = features if isinstance(features, dict) else {"": features}
        logits = self._logits(features, mode)
        optimizer = self._made_optimizer() if mode == ModeKeys.TRAIN else None
        if optimizer and self._clip_norm:
            optimizer = heads_and_wrappers.clip_gradients_by_norm(optimizer, self._clip_norm)
        spec = self._head.create_estimator_spec(features, mode, logits, self._labels(labels), optimizer)
        return spec._replace(predictions=self._predictions(spec.predictions))

    def _made_optimizer(self) -> Any:
        name, rate = self._default_optimizer()
        return resolve("tf.python.estimator.canned.optimizers.get_optimizer_instance")(self._optimizer or name, rate)

    # One mixin gives the model, and another the task.
    _logits: Any
    _default_optimizer: Any
    _labels: Any
    _predictions: Any


class _Deep(_Base):
    def _shape(self, hidden_units: List[int], activation_fn: Any, dropout: Optional[float]) -> None:
        self._hidden_units, self._dropout = hidden_units, dropout
        self._activation = getattr(tf.nn, activation_fn) if isinstance(activation_fn, str) else activation_fn

    def _default_optimizer(self) -> Any:
        return "Adagrad", 0.05

    def _logits(self, features: Any, mode: str) -> Any:
        with tf.variable_scope("dnn"):
            net = feature_columns.input_from_feature_columns(features, self._columns)
            for index, units in enumerate(self._hidden_units):
                net = _affine(net, units, f"hiddenlayer_{index}")
                net = self._activation(net) if self._activation else net
                if self._dropout is not None and mode == ModeKeys.TRAIN:
                    net = tf.nn.dropout(net, rate=self._dropout)
            return _affine(net, self._head.logits_dimension, "logits")


class _Linear(_Base):
    def _default_optimizer(self) -> Any:
        return "Ftrl", min(0.2, 1 / math.sqrt(len(self._columns)))

    def _logits(self, features: Any, mode: str) -> Any:
        units = self._head.logits_dimension
        return feature_columns.weighted_sum_from_feature_columns(features, self._columns, units, scope="linear")[0]


class _Classifier(_Base):
    _answer = "classes"

    def predict_classes(self, *args: Any, **kwargs: Any) -> Any:
        return self._only("classes", *args, **kwargs)

    def predict_proba(self, *args: Any, **kwargs: Any) -> Any:
        return self._only("probabilities", *args, **kwargs)

    def _labels(self, labels: Any) -> Any:
        return labels

    def _predictions(self, given: Any) -> Any:
        shared = {key: given[key] for key in ("logits", "logistic", "probabilities") if key in given}
        return {**shared, "classes": given["class_ids"][:, 0]}


class _Regressor(_Base):
    _answer = "scores"

    def predict_scores(self, *args: Any, **kwargs: Any) -> Any:
        return self._only("scores", *args, **kwargs)

    def _labels(self, labels: Any) -> Any:
        return None if labels is None else tf.cast(labels, tf.float32)

    def _predictions(self, given: Any) -> Any:
        scores = given["predictions"]
        return {"scores": scores[:, 0] if self._head.logits_dimension == 1 else scores}


class DNNClassifier(_Deep, _Classifier, _Canned):
    def __init__(
        self,
        hidden_units: List[int],
        feature_columns: Any,
        model_dir: Optional[str] = None,
        n_classes: int = 2,
        weight_column_name: Optional[str] = None,
        optimizer: Any = None,
        activation_fn: Any = tf.nn.relu,
        dropout: Optional[float] = None,
        **more: Any,
    ) -> None:
        self._shape(hidden_units, activation_fn, dropout)
        super().__init__(feature_columns, _class_head(n_classes, weight_column_name), model_dir, optimizer, **more)


class DNNRegressor(_Deep, _Regressor, _Canned):
    def __init__(
        self,
        hidden_units: List[int],
        feature_columns: Any,
        model_dir: Optional[str] = None,
        weight_column_name: Optional[str] = None,
        optimizer: Any = None,
        activation_fn: Any = tf.nn.relu,
        dropout: Optional[float] = None,
        *,
        label_dimension: int = 1,
        **more: Any,
    ) -> None:
        self._shape(hidden_units, activation_fn, dropout)
        head = heads_and_wrappers.regression_head(weight_column_name, label_dimension)
        super().__init__(feature_columns, head, model_dir, optimizer, **more)


class LinearClassifier(_Linear, _Classifier, _Canned):
    def __init__(
        self,
        feature_columns: Any,
        model_dir: Optional[str] = None,
        n_classes: int = 2,
        weight_column_name: Optional[str] = None,
        optimizer: Any = None,
        **more: Any,
    ) -> None:
        super().__init__(feature_columns, _class_head(n_classes, weight_column_name), model_dir, optimizer, **more)


class LinearRegressor(_Linear, _Regressor, _Canned):
    def __init__(
        self,
        feature_columns: Any,
        model_dir: Optional[str] = None,
        weight_column_name: Optional[str] = None,
        optimizer: Any = None,
        *,
        label_dimension: int = 1,
        **more: Any,
    ) -> None:
        head = heads_and_wrappers.regression_head(weight_column_name, label_dimension)
        super().__init__(feature_columns, head, model_dir, optimizer, **more)


def _class_head(classes: int, weight_column: Optional[str]) -> Any:
    if classes == 2:
        return heads_and_wrappers.binary_classification_head(weight_column)
    return heads_and_wrappers.multi_class_head(classes, weight_column)


def _affine(inputs: Any, units: int, scope: str) -> Any:
    with tf.variable_scope(scope):
        weights = tf.get_variable("weights", [inputs.shape.as_list()[-1], units], initializer=xavier_initializer())
        return tf.matmul(inputs, weights) + tf.get_variable("biases", [units], initializer=tf.zeros_initializer())
