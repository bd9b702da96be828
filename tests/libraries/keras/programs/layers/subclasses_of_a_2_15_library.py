# stack: today
# reference: tf215
# fails: IndexError
"""What libraries of layers for tf.keras 2 relied on."""
# compat-shims: tensorflow>=2.15,<2.16
import functools

import numpy as np
import tensorflow as tf

layers = tf.keras.layers


def close(actual, expected):
    np.testing.assert_allclose(actual, expected, rtol=1e-4, atol=1e-6)


def configurable(cls):
    constructor = cls.__init__

    @functools.wraps(constructor)
    def wrapper(*args, **kwargs):
        return constructor(*args, **kwargs)

    cls.__init__ = wrapper
    return cls


@configurable
class Shapes(layers.Layer):
    def __init__(self, seen, **kwargs):
        super().__init__(**kwargs)
        self.seen = seen
        self.sum = layers.Add()

    def build(self, input_shape):
        is_several = isinstance(input_shape, (list, tuple))
        first = input_shape[0] if is_several else input_shape
        self.seen.append((is_several, isinstance(first, tf.TensorShape)))
        self.sum.build([first, first])
        assert self.sum.compute_output_shape([first, first]).as_list() == first.as_list()

    def call(self, inputs):
        return self.sum(inputs) if isinstance(inputs, list) else inputs


class Joined(layers.Concatenate):
    def build(self, input_shape):
        super().build(input_shape)


seen, one = [], tf.ones((1, 2))
Shapes(seen)(one)
close(Shapes(seen)([one, one]), [[2, 2]])
assert seen == [(False, True), (True, True)] and Joined()([one, one]).shape == (1, 4)


class Cached(layers.Layer):
    def call(self, inputs, precise=None, cache=None):
        if cache is not None:
            cache["steps"] = cache["steps"] + 1
        self.dtypes = inputs[0].dtype.name, precise.dtype.name
        return inputs[0] * inputs[1]


cache, cached = {"steps": tf.constant(0)}, Cached(dtype="mixed_float16")
close(cached([one, 3.0], one, cache=cache), [[3, 3]])
assert int(cache["steps"]) == 1 and cached.dtypes == ("float16", "float32")
assert cached._compute_dtype == "float16" and cached._dtype == "float32" and not cached._expects_training_arg


class Stack(layers.Layer):
    def __init__(self, blocks):
        super().__init__()
        self.head = layers.Dense(5)
        self.head.build((None, 2))
        self.head = layers.Dense(1, use_bias=False, kernel_initializer="ones")
        self._layers = [layers.Dense(2, use_bias=False, kernel_initializer="ones")]
        self.blocks = blocks
        self.blocks.append(layers.Dense(2, use_bias=False, kernel_initializer="ones"))
        self._activity_regularizer = tf.keras.regularizers.L1(1.0)
        self.path = "my/path"

    def call(self, x):
        for layer in [*self._layers, *self.blocks]:
            x = layer(x)
        return self.head(x) * len(tf.shape(x))


stack = Stack([])
close(stack(one), [[16]])
close(stack.losses, [16])
assert len(stack.trainable_weights) == 3 and len(stack._layers) == 1 and stack.path == "my/path"
assert Stack([])(tf.keras.Input((2,))).shape[1] == 1


class Encoder(tf.keras.Model):
    def __init__(self):
        self.inputs = [tf.keras.Input((2,))]
        super().__init__(inputs=self.inputs, outputs=layers.Dense(1, kernel_initializer="ones")(self.inputs[0]))


for _ in range(2):
    close(Encoder()(one), [[2]])

ONES = {"num_heads": 2, "key_dim": 2, "kernel_initializer": "ones"}
steps = tf.constant([[[0.1, 0.2], [0.5, -0.1], [0.3, 0.6]]])


class Scaled(layers.MultiHeadAttention):
    def _build_from_signature(self, query, value, key=None):
        super()._build_from_signature(query, value, key)
        self.scale = self.add_weight("scale", (), initializer=tf.keras.initializers.Constant(2.0))

    def _compute_attention(self, query, key, value, attention_mask=None, training=None):
        outputs, scores = super()._compute_attention(query * self.scale, key, value, attention_mask, training)
        return outputs + tf.reduce_max(scores), scores


class Sharpened(layers.MultiHeadAttention):
    def _masked_softmax(self, scores, mask=None):
        return super()._masked_softmax(scores * 10, mask)

    def _make_output_dense(self, free_dims, common_kwargs, name=None):
        assert free_dims == 2
        return super()._make_output_dense(free_dims, common_kwargs, name)


class Widened(layers.MultiHeadAttention):
    def __init__(self, num_heads, **kwargs):
        super().__init__(num_heads, **kwargs)
        self.num_heads = num_heads

    def call(self, x):
        x = tf.concat([x, x], -1)
        assert self._compute_attention_mask(x, x, x, None, True).shape == (1, 3, 3)
        return super().call(x, x)


scaled, plain = Scaled(**ONES), layers.MultiHeadAttention(**ONES)
close(scaled(steps, steps)[0, :, 0], [5.051938, 5.13773, 5.549585])
close(Sharpened(**ONES)(steps, steps)[0, :, 0], [3.242852, 3.41808, 3.595407])
close(Widened(**ONES)(steps)[0, :, 0], [5.27403, 5.601603, 6.720271])
assert len(scaled.weights) == 9 and scaled._query_shape.as_list() == [1, 3, 2]
assert not plain._built_from_signature
plain._build_from_signature(steps.shape, steps.shape)
assert plain._built_from_signature and plain(steps, steps).shape == (1, 3, 2)

padded = tf.constant([[[1, 1, 0], [1, 1, 0], [0, 0, 0]]])
close(plain(steps, steps, attention_mask=padded, return_attention_scores=True)[1][0, 0, 2], [1 / 3] * 3)
close(Sharpened(**ONES)(steps, steps, attention_mask=padded)[0, 2], [2.133333] * 2)

inputs = tf.keras.Input((3, 2))
model = tf.keras.Model(inputs, Widened(**ONES)(Scaled(**ONES)(inputs, inputs)))
model.compile(tf.keras.optimizers.SGD(1e-5), "mse")
model.fit(steps, tf.zeros((1, 3, 4)), verbose=0)
close(model(steps)[0, 0, 0], 81.38665)
model.save("attention.keras")
loaded = tf.keras.models.load_model("attention.keras", {"Widened": Widened, "Scaled": Scaled})
close(loaded(steps), model(steps))

assert layers.Dense(1).name != "dense"
tf.compat.v1.reset_default_graph()
assert [layers.Dense(1).name for _ in range(2)] == ["dense", "dense_1"]
