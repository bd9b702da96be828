# stack: today
# reference: tf215
# fails: A KerasTensor cannot be used as input to a TensorFlow function
"""Functional models with TensorFlow operations between their layers, in a file that shows no other sign of age."""
import numpy as np
import tensorflow as tf
from tensorflow import keras
from tensorflow.keras import backend as K
from tensorflow.keras import layers

x = np.random.RandomState(0).randn(3, 4, 6).astype("float32")


def check(build, expected):
    inputs = keras.Input((4, 6))
    model = keras.Model(inputs, build(inputs))
    assert model.output_shape[1:] == expected.shape[1:], model.output_shape
    np.testing.assert_allclose(model(x), expected, atol=1e-5)
    return model


def several_results():
    check(lambda t: tf.add_n(tf.split(t, 2, axis=-1)), x[..., :3] + x[..., 3:])
    check(lambda t: tf.math.top_k(t, 2).values, -np.sort(-x)[..., :2])
    check(lambda t: tf.stack(tf.unstack(t, axis=1)[::-1], axis=2), x[:, ::-1].transpose(0, 2, 1))
    check(lambda t: tf.nn.moments(t, axes=[1])[1], x.var(1))


def sizes_stay_known():
    def heads(t):
        batch, steps, _ = tf.shape(t)
        return layers.Dense(1, kernel_initializer="ones")(tf.reshape(t, (batch, steps * 2, tf.shape(t)[2] // 2)))

    check(heads, x.reshape(3, 8, 3).sum(-1, keepdims=True))
    check(lambda t: t[:, : tf.shape(t)[1] - 1, tf.newaxis], x[:, :3, None])
    check(lambda t: t[:, 0] * tf.cast(tf.reduce_sum(tf.shape(t)[1:3] * tf.shape(t)[-2:][1]), "float32"), x[:, 0] * 60)
    check(lambda t: t[...] + t[tf.shape(t)[0] - 1], x + x[-1])
    check(lambda t: t[:, 0] + tf.ones((tf.shape(t)[0], 6)), x[:, 0] + 1)


def shapes_and_dtypes():
    t = keras.Input((4, 6))
    assert t.shape.as_list() == t.get_shape().as_list() == [None, 4, 6]
    assert t.shape[1:].num_elements() == 24 and t.shape.rank == K.ndim(t) == 3
    assert t.dtype.name == K.dtype(t) == "float32" and t.dtype.is_floating


def operators():
    check(lambda t: np.arange(6, dtype="float32") * t - tf.constant(1.0), np.arange(6) * x - 1)
    check(lambda t: tf.where(tf.round(t) == 0, 5.0, t), np.where(x.round() == 0, 5, x))
    check(lambda t: tf.image.resize(t[..., None], (8, 6), "nearest")[..., 0], x.repeat(2, axis=1))
    check(lambda t: tf.nn.max_pool1d(tf.nn.softmax(t, axis=1), 4, 4, "VALID"), (np.exp(x) / np.exp(x).sum(1)[:, None]).max(1)[:, None])
    check(lambda t: tf.einsum("bik,bjk->bij", t, t) + tf.matmul(t, t, transpose_b=True), 2 * x @ x.transpose(0, 2, 1))


def backend_functions():
    check(lambda t: K.concatenate([K.mean(t, 1), K.sqrt(K.sum(K.square(t), 1))]), np.hstack([x.mean(1), np.linalg.norm(x, axis=1)]))
    check(lambda t: K.reshape(K.dot(t, K.ones((6, 2))), (-1, 8)), x.sum(-1).repeat(2, axis=1))
    check(lambda t: K.switch(t > 0, t, K.zeros_like(t)), np.maximum(x, 0))


def saved_and_loaded():
    expected = (x.sum(1) + 1) / 5
    model = check(lambda t: tf.reduce_sum(tf.concat([t, tf.ones_like(t[:, :1])], 1), axis=1) / 5, expected)
    assert [layer.name.rstrip("_0123456789") for layer in model.layers[1:]].count("tf.concat") == 1
    for file in ("model.keras", "model.h5"):
        model.save(file)
        np.testing.assert_allclose(keras.models.load_model(file).predict(x, verbose=0), expected, atol=1e-5)


def added_loss_and_metric():
    inputs = keras.Input((2,))
    code = layers.Dense(1, kernel_initializer="ones", use_bias=False)(inputs)
    encoder = keras.Model(inputs, code)
    decoder = layers.Dense(2, kernel_initializer="ones", use_bias=False)
    model = keras.Model(inputs, decoder(encoder(inputs)))
    model.add_loss(K.mean(keras.losses.mse(inputs, model.output) + tf.square(code[:, 0])))
    model.add_loss(lambda: tf.reduce_sum(decoder.kernel))
    model.add_metric(code, name="code")
    model.compile(keras.optimizers.SGD(0.01))
    history = model.fit(np.array([[1.0, 2.0]]), epochs=1, verbose=0).history
    np.testing.assert_allclose([history["loss"][0], history["code"][0]], [2.5 + 9 + 2, 3], rtol=1e-5)
    np.testing.assert_allclose(encoder.get_weights()[0], [[0.91], [0.82]], rtol=1e-5)


several_results()
sizes_stay_known()
shapes_and_dtypes()
operators()
backend_functions()
saved_and_loaded()
added_loss_and_metric()
