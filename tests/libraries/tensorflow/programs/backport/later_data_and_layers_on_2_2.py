# stack: tf22 tf23
# reference: tf215
# fails: has no len()
"""Input pipelines and preprocessing layers written for TensorFlow 2.15."""
import os

import numpy as np
import tensorflow as tf
from numpy.testing import assert_allclose
from tensorflow.keras import layers, utils


def values(dataset):
    return [tf.nest.map_structure(np.ndarray.tolist, each) for each in dataset.batch(99).as_numpy_iterator()][0]


def dataset_methods():
    numbers = tf.data.Dataset.range(5)
    assert len(numbers) == 5 and values(numbers.take_while(lambda n: n < 2)) == [0, 1]
    assert values(numbers.scan(np.int64(0), lambda total, n: (total + n, total + n))) == [0, 1, 3, 6, 10]
    assert values(numbers.map(lambda n: n // 2, tf.data.AUTOTUNE, deterministic=True).unique()) == [0, 1, 2]
    assert numbers.batch(5, num_parallel_calls=2).get_single_element().shape == [5]
    made = tf.data.Dataset.from_generator(lambda: [[1, 2]], output_signature=tf.TensorSpec([2], tf.int8))
    assert made.element_spec == tf.TensorSpec([2], tf.int8) and values(made) == [[1, 2]]


def folders_and_windows():
    for index in range(10):
        os.makedirs("set/" + "ab"[index % 2], exist_ok=True)
        stem = "set/%s/%d" % ("ab"[index % 2], index)
        tf.io.write_file(stem + ".png", tf.image.encode_png(np.full((2, 2, 3), index, np.uint8)))
        tf.io.write_file(stem + ".txt", "text %d" % index)
    split = dict(validation_split=0.3, subset="validation", seed=1)
    images = utils.image_dataset_from_directory("set", label_mode="categorical", image_size=(3, 3), **split)
    pixels, labels = values(images.unbatch())
    assert sorted(zip(np.array(pixels)[:, 0, 0, 0], labels)) == [(1, [0, 1]), (5, [0, 1]), (7, [0, 1])]
    texts = utils.text_dataset_from_directory("set", class_names=["b", "a"], max_length=6, shuffle=False)
    assert sorted(zip(*values(texts.unbatch())))[:2] == [(b"text 0", 1), (b"text 1", 0)]
    windows = utils.timeseries_dataset_from_array(np.arange(9), -np.arange(9), 2, sequence_stride=3, sampling_rate=2)
    assert values(windows.unbatch())[0][:2] == [[0, 2], [3, 5]] and values(windows.unbatch())[1][:2] == [0, -3]


def image_layers():
    image = np.arange(16, dtype=np.float32).reshape(1, 4, 4, 1)

    def shown(layer, **how):
        return layer(image, **how).numpy()[0, :, :, 0]

    assert_allclose(shown(layers.Resizing(2, 2)), [[2.5, 4.5], [10.5, 12.5]])
    assert_allclose(shown(layers.Resizing(1, 2, crop_to_aspect_ratio=True)), [[6.5, 8.5]])
    assert_allclose(shown(layers.CenterCrop(1, 3)), [[4, 5, 6]])
    assert_allclose(shown(layers.RandomRotation((0.25, 0.25)), training=True)[0], [3, 7, 11, 15], atol=1e-4)
    assert_allclose(shown(layers.RandomTranslation((0, 0), (0.5, 0.5)), training=True)[0], [1, 0, 0, 1])
    assert_allclose(shown(layers.RandomZoom((-0.5, -0.5)), training=True)[0], [3.75, 4.25, 4.75, 5.25])
    assert_allclose(shown(layers.RandomBrightness((0.5, 0.5), (0, 20)), training=True)[2], [18, 19, 20, 20])
    flip = layers.RandomFlip("horizontal")
    assert {shown(flip, training=True)[0, 0] for _ in range(40)} == {0, 3}
    augment = [flip, layers.RandomRotation(0.2), layers.RandomContrast(0.5)]
    model = tf.keras.Sequential([tf.keras.Input((4, 4, 1))] + augment)
    assert_allclose(model.predict(image), image)


def feature_layers():
    rows = np.float32([[1, 5], [3, 5], [8, 5]])
    normalize = layers.Normalization()
    normalize.adapt(tf.data.Dataset.from_tensor_slices(rows).batch(2))
    assert_allclose(normalize.get_weights()[1], [26 / 3, 0], atol=1e-5)
    model = tf.keras.Sequential([tf.keras.Input((2,)), normalize, layers.Rescaling(2.0, 1.0), layers.Identity()])
    model.save("model.h5")
    assert_allclose(tf.keras.saving.load_model("model.h5").predict(rows)[0], [-1.038099, 1], atol=1e-5)
    assert_allclose(layers.UnitNormalization()(np.float32([[3, 4]])), [[0.6, 0.8]], atol=1e-6)
    assert layers.Discretization([2.0, 5.0])(rows).numpy().tolist() == [[0, 2], [1, 2], [2, 2]]
    tokens = tf.constant([[0, 0], [2, 1]])
    assert layers.CategoryEncoding(3, "count")(tokens).numpy().tolist() == [[2, 0, 0], [0, 1, 1]]
    assert layers.CategoryEncoding(3, "one_hot")(tokens[:, 0]).numpy().tolist() == [[1, 0, 0], [0, 0, 1]]


def vocabularies():
    words = layers.TextVectorization(output_sequence_length=4)
    words.adapt(["The cat, the cat", "the dog"])
    assert words.get_vocabulary() == ["", "[UNK]", "the", "cat", "dog"]
    assert words(["dog bites cat"]).numpy().tolist() == [[4, 1, 3, 0]]
    if not tf.__version__.startswith("2.2."):
        assert layers.StringLookup(vocabulary=["a", "b"])(tf.constant([["b", "z"]])).numpy().tolist() == [[2, 0]]
        assert layers.IntegerLookup(vocabulary=[0, 9])(np.int64([[9, 0, 4]])).numpy().tolist() == [[2, 1, 0]]


def attention():
    inputs = tf.keras.Input((3, 2))
    attend = layers.MultiHeadAttention(num_heads=2, key_dim=3)
    model = tf.keras.Model(inputs, attend(inputs, inputs, use_causal_mask=True))
    random = np.random.RandomState(0)
    model.set_weights([random.randn(*each.shape) / 2 for each in model.get_weights()])
    x = np.float32(random.randn(1, 3, 2))
    model.save("attention.h5")
    got = tf.keras.models.load_model("attention.h5").predict(x).ravel()
    assert_allclose(got, [-0.90185, -0.34394, -0.59005, 0.59471, -0.76701, 0.5554], atol=1e-4)


def later_keywords():
    numbers = tf.data.Dataset.range(4).shuffle(1, name="mix").map(lambda n: 2 * n, name="double")
    assert values(numbers) == [0, 2, 4, 6]
    x = tf.constant([[1.0, -2.0], [3.0, 0.5]])
    assert_allclose(tf.nn.swish(x, beta=2.0)[0], [0.880797, -0.035972], atol=1e-5)
    assert tf.math.top_k(x, index_type=tf.int64).indices.dtype == tf.int64
    assert tf.map_fn(tf.argmin, x, fn_output_signature=tf.TensorSpec([], tf.int64)).numpy().tolist() == [1, 1]
    assert_allclose(tf.keras.regularizers.l2(l2=0.5)(x), 7.125)
    assert_allclose(tf.keras.losses.BinaryCrossentropy(axis=-1)([[1.0]], [[0.5]]), np.log(2), atol=1e-5)

    schedule = tf.keras.optimizers.schedules.CosineDecay(0.0, 4, alpha=0.1, warmup_target=1.0, warmup_steps=2)
    assert_allclose([schedule(step) for step in (0, 1, 2, 4, 9)], [0, 0.5, 1, 0.55, 0.1], atol=1e-6)
    area = tf.keras.metrics.AUC(from_logits=True)
    assert_allclose(area([0, 1, 0, 1], [-3.0, -1.0, 2.0, 3.0]), 0.75)

    pool = layers.GlobalAveragePooling1D(keepdims=True)
    assert pool(layers.Embedding(3, 1, "ones", mask_zero=True)(np.array([[1, 0]]))).numpy().tolist() == [[[1]]]
    model = tf.keras.Sequential([tf.keras.Input((2, 2, 1)), layers.GlobalMaxPool2D(keepdims=True)])
    model.save("pool.h5")
    model = tf.keras.models.load_model("pool.h5")
    assert model.predict(x[None, :, :, None]).tolist() == [[[[3]]]]
    model.compile("sgd", "mse", jit_compile=False)
    stop = tf.keras.callbacks.EarlyStopping("loss", patience=1, start_from_epoch=2)
    best = tf.keras.callbacks.ModelCheckpoint("best.h5", "loss", save_best_only=True, initial_value_threshold=1.0)
    history = model.fit(x[None, :, :, None], np.zeros((1, 1, 1, 1)), epochs=9, callbacks=[stop, best], verbose=0)
    assert len(history.epoch) == 4 and not os.path.exists("best.h5")


def loss_without_padding():
    return tf.keras.losses.SparseCategoricalCrossentropy(ignore_class=0)


def what_cannot_be_supplied():
    if tf.__version__.startswith(("2.2.", "2.3.")):
        try:
            tf.math.approx_max_k([1.0], 1)
        except Exception as error:
            assert "added in 2.10" in str(error), error
        else:
            raise AssertionError("approx_max_k was supplied")
        with np.testing.assert_raises_regex(TypeError, 'ignore_class= came with tensorflow 2.10.*"tensorflow>=2.10"'):
            loss_without_padding()


dataset_methods()
folders_and_windows()
image_layers()
feature_layers()
vocabularies()
attention()
later_keywords()
what_cannot_be_supplied()
