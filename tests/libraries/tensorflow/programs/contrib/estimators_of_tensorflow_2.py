# stack: today-extras
# reference: tf215
# fails: has no attribute 'estimator'
"""Canned estimators as TensorFlow 2 meant them, with Keras optimizers, and without tf-keras."""
import sys

import numpy as np

sys.modules["tf_keras"] = None
import tensorflow as tf

FEATURES = {"size": [1.0, 2.0, 3.0, 4.0], "color": ["red", "blue", "red", "teal"]}
SIZE = tf.feature_column.numeric_column("size")
COLOR = tf.feature_column.categorical_column_with_vocabulary_list("color", ["red", "blue", "teal"])
OPTIMIZERS = tf.keras.optimizers.legacy if tf.__version__.startswith("2.15") else tf.keras.optimizers


def inputs():
    return tf.data.Dataset.from_tensor_slices((FEATURES, [0, 1, 0, 1])).batch(4).repeat()


def close(got, want):
    np.testing.assert_allclose(got, want, rtol=2e-4, atol=1e-6)


def linear_classifier_averages_its_loss():
    model = tf.estimator.LinearClassifier([SIZE, COLOR], optimizer=OPTIMIZERS.SGD(0.1, momentum=0.5, clipvalue=0.2))
    scores = model.train(inputs, steps=3).evaluate(inputs, steps=1)
    close([scores["loss"], scores["average_loss"], scores["auc"]], [0.645196, 0.645196, 1])

    def more_metrics(labels, predictions):
        error = tf.keras.metrics.MeanAbsoluteError()
        error.update_state(tf.reshape(labels, [-1, 1]), predictions["logistic"])
        return {"error": error}

    chances = np.ravel([each["logistic"] for each in model.predict(lambda: inputs().take(1))])
    scores = tf.estimator.add_metrics(model, more_metrics).evaluate(lambda: inputs().unbatch().batch(1), steps=4)
    close(scores["error"], np.abs(chances - [0, 1, 0, 1]).mean())


def deep_regressor_follows_a_schedule():
    def optimizer():
        return OPTIMIZERS.Adam(tf.keras.optimizers.schedules.ExponentialDecay(0.1, 1, 0.5))

    embedded = tf.feature_column.embedding_column(COLOR, 2, initializer=tf.zeros_initializer())
    model = tf.estimator.DNNRegressor([3], [embedded], optimizer=optimizer, dropout=0.5).train(inputs, steps=3)
    close(model.get_variable_value("dnn/logits/bias"), [0.173827])
    table = "dnn/input_from_feature_columns/input_layer/color_embedding/embedding_weights"
    assert {table, "dnn/hiddenlayer_0/kernel"} <= set(model.get_variable_names()), model.get_variable_names()


def version_1_is_still_there():
    model = tf.compat.v1.estimator.DNNLinearCombinedRegressor(
        linear_feature_columns=[SIZE],
        dnn_feature_columns=[tf.feature_column.embedding_column(COLOR, 2, initializer=tf.zeros_initializer())],
        dnn_hidden_units=[2],
    )
    close(model.train(inputs, steps=2).evaluate(inputs, steps=1)["loss"], 1.8621)
    assert "dnn/input_from_feature_columns/input_layer/color_embedding/embedding_weights" in model.get_variable_names()


def feature_columns_in_a_keras_model():
    start = tf.keras.initializers.Constant(0.5)
    columns = [SIZE, tf.feature_column.indicator_column(COLOR), tf.feature_column.embedding_column(COLOR, 2, "sum", start)]
    features = tf.keras.layers.DenseFeatures(columns)
    model = tf.keras.Sequential([features, tf.keras.layers.Dense(1, kernel_initializer=start)])
    model.compile(tf.keras.optimizers.SGD(0.01), "mse")
    model.fit(inputs(), steps_per_epoch=3, verbose=0)
    close(model.predict(inputs(), steps=1, verbose=0)[:, 0], [1.0589, 1.383, 1.58924, 1.8957])
    close(features({"size": np.array([7.0]), "color": np.array(["blue"])})[0], [0.494409, 0.494409, 0, 1, 0, 7])

    fed = {"size": tf.keras.Input([1]), "color": tf.keras.Input([1], dtype="string")}
    batch = {name: tf.constant(values)[:, None] for name, values in FEATURES.items()}
    tf.keras.Model(fed, features(fed)).save("features.keras")
    close(tf.keras.models.load_model("features.keras")(batch), features(batch))


tf.random.set_seed(0)
linear_classifier_averages_its_loss()
deep_regressor_follows_a_schedule()
version_1_is_still_there()
feature_columns_in_a_keras_model()
