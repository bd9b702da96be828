# stack: tf115-drift
# reference: tf115
# fails: Descriptors cannot
"""TensorFlow 1.15 and Keras 2.2 beside protobuf 4, h5py 3 and NumPy 1.21."""
import glob
import os

import h5py
import keras
import numpy as np
import tensorflow as tf
from google.protobuf import json_format, text_format
from google.protobuf.internal import api_implementation


def graphs_checkpoints_and_summaries():
    with tf.Graph().as_default(), tf.Session(config=tf.ConfigProto(device_count={"GPU": 0})) as session:
        x = tf.placeholder(tf.float32, [None], name="x")
        w = tf.get_variable("w", initializer=2.0)
        y = tf.while_loop(lambda i, v: i < 3, lambda i, v: (i + 1, v * w), [0, x])[1]
        y = tf.cond(tf.constant([True, False])[0], lambda: y, lambda: -y)
        y = tf.identity(y, name="y")
        session.run(tf.global_variables_initializer())
        tf.train.Saver().save(session, "./checkpoint/model")
        tf.saved_model.simple_save(session, "exported", {"x": x}, {"y": y})
        frozen = tf.graph_util.convert_variables_to_constants(session, session.graph_def, ["y"])
        with tf.summary.FileWriter("logs", session.graph) as writer:
            writer.add_summary(session.run(tf.summary.scalar("w", w)), np.int64(7))
    events = [each for each in tf.train.summary_iterator(glob.glob("logs/*")[0]) if each.HasField("summary")]
    assert [(each.step, each.summary.value[0].simple_value) for each in events] == [(7, 2.0)]

    for load in (
        lambda session: tf.train.import_meta_graph("checkpoint/model.meta").restore(session, "checkpoint/model"),
        lambda session: tf.saved_model.loader.load(session, ["serve"], "exported"),
        lambda session: tf.import_graph_def(text_format.Parse(str(frozen), tf.GraphDef()), name=""),
    ):
        with tf.Graph().as_default(), tf.Session() as session:
            load(session)
            assert session.run("y:0", {"x:0": [1.5]}).tolist() == [12.0]


def records_and_estimators():
    values = tf.train.Feature(float_list=tf.train.FloatList(value=np.array([1.0, 2.0], np.float32)))
    example = tf.train.Example(features=tf.train.Features(feature={"x": values}))
    assert json_format.Parse(json_format.MessageToJson(example), tf.train.Example()) == example

    def inputs():
        return tf.parse_example([example.SerializeToString()], {"x": tf.FixedLenFeature([2], tf.float32)}), [[1.0]]

    columns = [tf.feature_column.numeric_column("x", 2)]
    model = tf.estimator.LinearRegressor(columns, "estimator", optimizer=tf.train.GradientDescentOptimizer(0.05))
    np.testing.assert_allclose(model.train(inputs, steps=1).evaluate(inputs, steps=1)["loss"], 0.16, rtol=1e-5)


def saved_models(api):
    x = np.ones((2, 3, 1), np.float32)
    model = api.Sequential([api.layers.LSTM(2, input_shape=(3, 1)), api.layers.Dropout(0.5), api.layers.Dense(1)])
    model.compile("adam", "mse")
    model.train_on_batch(x, x[:, 0])
    want = model.predict(x)
    model.save("model.h5")
    model.save_weights("weights.h5")
    loaded = api.models.load_model("model.h5")
    np.testing.assert_array_equal(loaded.predict(x), want)
    np.testing.assert_array_equal(loaded.optimizer.get_weights()[-1], model.optimizer.get_weights()[-1])
    copy = api.models.model_from_json(model.to_json())
    for by_name in (False, True):
        copy.set_weights([0 * each for each in model.get_weights()])
        copy.load_weights("weights.h5", by_name=by_name)
        np.testing.assert_array_equal(copy.predict(x), want)


def our_own_use_is_unchanged():
    with h5py.File("model.h5", "r") as file:
        assert type(file.attrs["backend"]) is (str if h5py.__version__ >= "3" else bytes)
    assert api_implementation.Type() != "python"
    assert "PROTOCOL_BUFFERS_PYTHON_IMPLEMENTATION" not in os.environ


graphs_checkpoints_and_summaries()
records_and_estimators()
saved_models(tf.keras)
saved_models(keras)
our_own_use_is_unchanged()
