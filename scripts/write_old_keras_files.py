"""Write the old model files that the test program old_files.py loads, and record what they compute.

Run it once with the interpreter of each of the stacks tf115, tf22 and tf215, without the shims:

    STACK/bin/python scripts/write_old_keras_files.py
"""

import json
import os
import sys
from typing import Any, Dict

DATA = os.path.join(os.path.dirname(os.path.abspath(__file__)), "..", "tests", "libraries/keras/programs/layers/data")
sys.path.insert(0, DATA)
os.chdir(DATA)

import numpy as np  # noqa: E402
import tensorflow as tf  # noqa: E402
from checks import fill, plain, wave  # noqa: E402

TOKENS = np.array([[1, 2, 0], [3, 4, 2]])


def trained(model: Any, x: Any, optimizer: Any, *paths: str) -> Any:
    """Saves after one step, and returns the predictions before and after another."""
    fill(model).compile(optimizer, "mse", metrics=["mae"])
    y = wave(2, *model.output_shape[1:])
    model.train_on_batch(x, y)
    for path in paths:
        model.save(path)
    before = model.predict(x)
    model.train_on_batch(x, y)
    return before, model.predict(x)


def translator(keras: Any) -> Any:
    layers = keras.layers
    tokens = layers.Input((3,))
    words = layers.Embedding(5, 2, mask_zero=True)(tokens)
    _, h, c = layers.LSTM(2, return_state=True, name="encoder/lstm")(words)
    steps = layers.LSTM(2, return_sequences=True)(words, initial_state=[h, c])
    shared = keras.Sequential([layers.Dense(2, activation="hard_sigmoid", input_dim=2)])
    summary = layers.Bidirectional(layers.GRU(1))(layers.TimeDistributed(layers.Dense(2))(steps))
    return keras.Model(tokens, layers.concatenate([shared(summary), shared(h)]))


def scored(keras: Any, path: str) -> Any:
    """A model whose loss differs between versions, with a sample that counts for nothing."""
    model = fill(keras.Sequential([keras.layers.Dense(2, activation="softmax", input_dim=2)]))
    model.compile("sgd", "binary_crossentropy")
    model.save(path)
    return model.test_on_batch(9 * wave(3, 2), np.eye(2)[[0, 1, 1]], sample_weight=np.array([1.0, 0.0, 2.0]))


def keras_2_2() -> Dict[str, Any]:
    import keras

    layers = keras.layers
    results = {"keras_2_2_model": trained(translator(keras), TOKENS, keras.optimizers.RMSprop(0.01), "keras224.model")}
    gated = fill(keras.Sequential([layers.GRU(2, input_shape=(3, 2), return_sequences=True), layers.LSTM(1)]))
    gated.save_weights("keras224.weights.h5")
    results["gates_follow_the_weights"] = gated.predict(wave(2, 3, 2))
    inner = keras.Sequential(
        [layers.BatchNormalization(input_shape=(2,)), layers.Dense(2), layers.BatchNormalization()]
    )
    outer = fill(keras.Sequential([inner]))
    inner.trainable = False
    outer.save_weights("keras224_frozen.h5")
    results["frozen_nested_model"] = outer.predict(wave(2, 2))
    keras.Sequential([layers.Lambda(lambda x: 2 * x, input_shape=(1,))]).save("keras224_lambda.h5")
    results["loss_of_keras_2_2"] = scored(keras, "keras224_loss.h5")
    return {**results, **converted_layouts(keras)}


def converted_layouts(keras: Any) -> Dict[str, Any]:
    """Files as Keras 1 on Theano and the cuDNN layers wrote them; Keras 2.2 says what they mean."""
    import h5py

    layers = keras.layers
    model = keras.Sequential(
        [layers.Conv1D(2, 2, input_shape=(4, 3)), layers.LSTM(2, return_sequences=True, recurrent_activation="sigmoid")]
    )
    model.add(layers.GRU(2, recurrent_activation="sigmoid", reset_after=True))
    files = {
        "keras1": (
            {"backend": b"theano"},
            [[(2, 1, 3, 2), (2,)], [(2, 2), (2, 2), (2,)] * 4, [(2, 6), (2, 6), (2, 6)]],
        ),
        "cudnn": ({"keras_version": b"2.2.4"}, [[(2, 3, 2), (2,)], [(2, 8), (2, 8), (16,)], [(2, 6), (2, 6), (12,)]]),
    }
    results = []
    for name, (attributes, shapes) in files.items():
        with h5py.File(name + ".h5", "w") as file:
            file.attrs.update(attributes, layer_names=[b"0", b"1", b"2"])
            for place, own in enumerate(shapes):
                group = file.create_group(str(place))
                group.attrs["weight_names"] = [b"w%d" % index for index in range(len(own))]
                for index, shape in enumerate(own):
                    group[f"w{index}"] = wave(*shape) * np.cos(index)
        model.load_weights(name + ".h5")
        results.append(model.predict(wave(2, 4, 3)))
    return {"converted_layouts": results}


def with_operations() -> Any:
    layers = tf.keras.layers
    x = layers.Input((3, 2))
    y = layers.BatchNormalization()(layers.SeparableConv1D(2, 1, use_bias=False)(x / 2.0 - 1.0))
    y = tf.concat([y[:, 0], tf.reduce_mean(y * x, axis=1)], axis=-1)
    return tf.keras.Model(x, layers.Dense(1)(y))


def tensorflow_2_2() -> Dict[str, Any]:
    return {
        "raw_operations": trained(with_operations(), wave(2, 3, 2), tf.keras.optimizers.Adam(0.01), "tf22.h5"),
        "loss_of_tf_2_2": scored(tf.keras, "tf22_loss.h5"),
    }


def tensorflow_2_15() -> Dict[str, Any]:
    keras, layers = tf.keras, tf.keras.layers
    results = {
        "tf_2_15_model": trained(translator(keras), TOKENS, keras.optimizers.Adam(0.01), "tf215.h5", "tf215.keras")
    }
    results["operations"] = trained(with_operations(), wave(2, 3, 2), keras.optimizers.SGD(0.01, 0.9), "tf215_ops.h5")
    x = layers.Input((3, 2))
    attention = keras.Model(x, layers.LayerNormalization()(layers.MultiHeadAttention(1, 3)(x, x, use_causal_mask=True)))
    results["saved_model"] = trained(attention, wave(2, 3, 2), keras.optimizers.SGD(0.01, 0.9), "tf215_folder")
    return results


def main() -> None:
    write = {"1.15": keras_2_2, "2.2": tensorflow_2_2, "2.15": tensorflow_2_15}[tf.__version__.rpartition(".")[0]]
    recorded = {}
    if os.path.exists("old_files.json"):
        with open("old_files.json") as file:
            recorded = json.load(file)
    recorded.update((name, plain(value)) for name, value in write().items())
    recorded["refusals"] = None
    with open("old_files.json", "w") as file:
        file.write("{\n" + ",\n".join(f'"{key}": {json.dumps(value)}' for key, value in recorded.items()) + "\n}\n")


if __name__ == "__main__":
    main()
