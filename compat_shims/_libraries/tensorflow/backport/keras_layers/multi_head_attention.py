"""MultiHeadAttention, with the weights that it has in later releases."""

from typing import Any, Optional

import tensorflow as tf

from compat_shims._libraries.tensorflow.backport.keras_layers.layer_base import Layer

keras = tf.keras


class MultiHeadAttention(Layer):
    """For sequences, that is, inputs of rank 3."""

    def __init__(
        self,
        num_heads: int,
        key_dim: int,
        value_dim: Optional[int] = None,
        dropout: float = 0.0,
        use_bias: bool = True,
        output_shape: Optional[int] = None,
        kernel_initializer: Any = "glorot_uniform",
        bias_initializer: Any = "zeros",
        **kwargs: Any,
    ) -> None:
        super().__init__(**kwargs)
        self.remember(
            num_heads=num_heads,
            key_dim=key_dim,
            value_dim=value_dim or key_dim,
            dropout=dropout,
            use_bias=use_bias,
            kernel_initializer=keras.initializers.serialize(keras.initializers.get(kernel_initializer)),
            bias_initializer=keras.initializers.serialize(keras.initializers.get(bias_initializer)),
        )
        self._width = output_shape
        self._drop = keras.layers.Dropout(dropout)
        self.supports_masking = True

    def get_config(self) -> Any:
        return {**super().get_config(), "output_shape": self._width}

    def __call__(
        self, query: Any, value: Any = None, key: Any = None, attention_mask: Any = None, **kwargs: Any
    ) -> Any:
        """These releases follow, and save, only the tensors in a layer's first argument."""
        if value is not None:
            masks = [] if attention_mask is None else [attention_mask]
            query = [tf.convert_to_tensor(each) for each in (query, value, value if key is None else key, *masks)]
        return super().__call__(query, **kwargs)

    def build(self, input_shape: Any) -> None:
        if any(len(shape) != 3 for shape in input_shape[:3]):
            raise ValueError('compat_shims: attention over images needs pip install "tensorflow>=2.4"')
        query, value, key = (int(shape[-1]) for shape in input_shape[:3])
        keys, values = [self.num_heads, self.key_dim], [self.num_heads, self.value_dim]
        self._query = self._projection("query", [query], keys)
        self._key = self._projection("key", [key], keys)
        self._value = self._projection("value", [value], values)
        self._output = self._projection("attention_output", values, [self._width or query])
        self.built = True

    def _projection(self, name: str, source: Any, target: Any) -> Any:
        kernel = self.add_weight(name + "/kernel", source + target, initializer=self.kernel_initializer)
        bias = self.add_weight(name + "/bias", target, initializer=self.bias_initializer) if self.use_bias else 0.0
        return lambda equation, x: tf.einsum(equation, x, kernel) + bias

    def call(
        self,
        inputs: Any,
        mask: Any = None,
        training: Any = None,
        return_attention_scores: bool = False,
        use_causal_mask: bool = False,
    ) -> Any:
        query, value, key = inputs[:3]
        query = self._query("btc,chd->bthd", query) * self.key_dim**-0.5
        scores = tf.einsum("bthd,bshd->bhts", query, self._key("bsc,chd->bshd", key))
        allowed = [each[..., None, :, :] if each.shape.ndims < 4 else each for each in inputs[3:]]
        query_mask, *source_masks = (mask or [None])[:3]
        allowed += [each[:, None, None, :] for each in source_masks if each is not None]
        allowed += [] if query_mask is None else [query_mask[:, None, :, None]]
        if use_causal_mask:
            allowed.append(tf.linalg.band_part(tf.ones(tf.shape(scores)[2:]), -1, 0))
        if allowed:
            visible = 1.0
            for each in allowed:
                visible *= tf.cast(tf.cast(each, tf.bool), scores.dtype)
            scores += (1 - visible) * (tf.float16.min if scores.dtype == tf.float16 else -1e9)
        scores = tf.nn.softmax(scores)
        mixed = tf.einsum("bhts,bshd->bthd", self._drop(scores, training=training), self._value("bsc,chd->bshd", value))
        result = self._output("bthd,hdc->btc", mixed)
        return (result, scores) if return_attention_scores else result

    def compute_mask(self, inputs: Any, mask: Any = None) -> Any:
        return mask[0] if mask else None

    def compute_output_shape(self, input_shape: Any) -> Any:
        query = tf.TensorShape(input_shape[0]).as_list()
        return tf.TensorShape([*query[:-1], self._width or query[-1]])
