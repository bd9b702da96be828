# stack: today
# reference: none
# fails: File format not supported
"""Today's code loads what Keras 2.2.4, TensorFlow 2.2 and TensorFlow 2.15 saved. Each model must predict, and go on
training, as it did there. scripts/write_old_keras_files.py writes the files and records the numbers."""
import json
from pathlib import Path

import keras
import numpy as np
import pytest
from keras import layers as L

from data.checks import check, compare, plain, run, wave

TOKENS = np.array([[1, 2, 0], [3, 4, 2]])


def contents():
    return {path: path.read_bytes() for path in Path("data").rglob("*") if path.is_file() and path.suffix != ".pyc"}


def resumed(name, x):
    model = keras.models.load_model("data/" + name)
    before = model(x)
    model.run_eagerly = True
    model.train_on_batch(x, wave(2, *model.output_shape[1:]))
    return before, model(x)


@check
def keras_2_2_model():
    return resumed("keras224.model", TOKENS)


@check
def tf_2_15_model():
    results = resumed("tf215.h5", TOKENS)
    compare(plain(resumed("tf215.keras", TOKENS)), plain(results))
    return results


@check
def operations():
    return resumed("tf215_ops.h5", wave(2, 3, 2))


@check
def raw_operations():
    return resumed("tf22.h5", wave(2, 3, 2))


@check
def saved_model():
    return resumed("tf215_folder", wave(2, 3, 2))


def scored(name):
    model = keras.models.load_model("data/" + name)
    return model.test_on_batch(9 * wave(3, 2), np.eye(2)[[0, 1, 1]], sample_weight=np.array([1.0, 0.0, 2.0]))


@check
def loss_of_keras_2_2():
    return scored("keras224_loss.h5")


@check
def loss_of_tf_2_2():
    loss = scored("tf22_loss.h5")
    # The program's own losses stay today's.
    np.testing.assert_allclose(keras.losses.binary_crossentropy(np.ones(1), np.zeros(1)), -np.log(1e-7), 1e-5)
    return loss


@check
def gates_follow_the_weights():
    model = keras.Sequential([L.Input((3, 2)), L.GRU(2, return_sequences=True), L.LSTM(1)])
    model.load_weights("data/keras224.weights.h5")
    return model(wave(2, 3, 2))


@check
def frozen_nested_model():
    inner = keras.Sequential([L.Input((2,)), L.BatchNormalization(), L.Dense(2), L.BatchNormalization()])
    model = keras.Sequential([L.Input((2,)), inner])
    inner.trainable = False
    model.load_weights("data/keras224_frozen.h5")
    return model(wave(2, 2))


@check
def converted_layouts():
    gates = {"recurrent_activation": "sigmoid"}
    model = keras.Sequential([L.Input((4, 3)), L.Conv1D(2, 2), L.LSTM(2, return_sequences=True, **gates), L.GRU(2, **gates)])
    results = []
    for name in ("keras1", "cudnn"):
        model.load_weights(f"data/{name}.h5")
        results.append(model(wave(2, 4, 3)))
    return results


@check
def refusals():
    with pytest.raises(ValueError, match="safe.mode"):
        keras.models.load_model("data/keras224_lambda.h5")
    with pytest.raises(ValueError, match="another Python version"):
        keras.models.load_model("data/keras224_lambda.h5", safe_mode=False)
    reader = {"class_name": "TFOpLambda", "config": {"name": "read", "function": "io.read_file"}}
    with pytest.raises(ValueError, match="not known to be harmless"):
        keras.models.model_from_json(json.dumps(reader))
    with pytest.raises(ValueError, match="and the model has 1 layers with weights"):
        keras.Sequential([L.Input((2,)), L.Dense(1)]).load_weights("data/keras224.weights.h5")


untouched = contents()
run("old_files")
assert contents() == untouched
