"""Feature columns as a layer of Keras 3."""

from typing import Any, Dict, Optional, Tuple

import keras
import tensorflow as tf
from tensorflow.python.feature_column import feature_column_v2, serialization

from compat_shims._libraries.keras.shared import internals
from compat_shims._libraries.tensorflow.estimator import dense_columns


@keras.saving.register_keras_serializable("compat_shims")
class DenseFeatures(keras.layers.Layer):
    def __init__(self, feature_columns: Any, trainable: bool = True, name: Optional[str] = None, **kwargs: Any) -> None:
        # Features may be strings, and the columns do their own casting.
        super().__init__(trainable=trainable, name=name, autocast=False, **kwargs)
        internals.convert_input_args.set(self, False)
        internals.allow_non_tensor_positional_args.set(self, True)
        self.supports_jit = False
        self._state = _State(self, dense_columns.dense(feature_columns))

    def build(self, input_shape: Any = None) -> None:
        for column in self._state.columns:
            column.create_state(self._state)
        self.built = True

    def _maybe_build(self, call_spec: Any) -> None:
        """Its variables do not depend on the input, whose shapes Keras cannot read from arrays of strings."""
        if not self.built:
            self.build()

    def call(self, features: Dict[str, Any], cols_to_output_tensors: Any = None) -> Any:
        return dense_columns.side_by_side(self._state.columns, features, self._state, cols_to_output_tensors)

    def compute_output_shape(self, input_shape: Any = None) -> Tuple[None, int]:
        return None, sum(column.variable_shape.num_elements() for column in self._state.columns)

    def compute_output_spec(self, *args: Any, **kwargs: Any) -> Any:
        return keras.KerasTensor(self.compute_output_shape(), "float32")

    def get_config(self) -> Dict[str, Any]:
        return {**super().get_config(), "feature_columns": serialization.serialize_feature_columns(self._state.columns)}

    @classmethod
    def from_config(cls, config: Dict[str, Any]) -> "DenseFeatures":
        settings = {key: value for key, value in config.items() if key != "partitioner" or value}
        return cls(
            **{**settings, "feature_columns": serialization.deserialize_feature_columns(config["feature_columns"])}
        )


class _State(feature_column_v2._StateManagerImpl):
    """Keeps the columns' tables, and has the layer own their variables."""

    def __init__(self, layer: DenseFeatures, dense_columns: Any) -> None:
        super().__init__(None, trainable=True)
        self.columns = dense_columns
        self._owner = layer

    def create_variable(
        self,
        feature_column: Any,
        name: str,
        shape: Any,
        dtype: Any = tf.float32,
        trainable: bool = True,
        use_resource: bool = True,
        initializer: Any = None,
    ) -> Any:
        variable = self._owner.add_weight(
            shape=shape,
            initializer=lambda shape, dtype: initializer(shape, dtype=tf.as_dtype(dtype)),
            dtype=dtype.name,
            trainable=trainable,
            name=f"{feature_column.name}_{name}".replace("/", "_"),
        )
        self._cols_to_vars_map[feature_column][name] = variable
        return variable

    def get_variable(self, feature_column: Any, name: str) -> Any:
        return super().get_variable(feature_column, name).value
