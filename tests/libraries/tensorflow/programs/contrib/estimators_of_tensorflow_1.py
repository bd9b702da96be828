# stack: today-extras tf215
# reference: tf115
# fails: No module named 'tensorflow.python.estimator'
"""Canned and custom estimators, TPUEstimator on a CPU and export, with TensorFlow 1.15's numbers."""
import socket

import numpy as np
import tensorflow as tf
from tensorflow.python.estimator.canned import head as head_lib


def refuse(*args):
    raise AssertionError("a connection was attempted")


socket.socket.connect = refuse
FEATURES = {"size": np.array([1.0, 2.0, 3.0, 4.0], "float32"), "color": np.array(["red", "blue", "red", "teal"])}
CLASSES = np.array([0, 1, 0, 1])
SIZE = tf.feature_column.numeric_column("size")
COLOR = tf.feature_column.categorical_column_with_vocabulary_list("color", ["red", "blue", "teal"])


def inputs(labels=CLASSES, epochs=None):
    return tf.estimator.inputs.numpy_input_fn(FEATURES, labels, batch_size=4, num_epochs=epochs, shuffle=False)


def close(got, want):
    np.testing.assert_allclose(got, want, rtol=2e-4, atol=1e-6)


def linear_classifier_sums_its_loss():
    model = tf.estimator.LinearClassifier([SIZE, COLOR, tf.feature_column.bucketized_column(SIZE, [2.5])])
    scores = model.train(inputs(), steps=3).evaluate(inputs(epochs=1))
    close([scores["loss"], scores["average_loss"], scores["auc"]], [1.92617, 0.481542, 1])


def deep_model_starts_from_old_variable_names():
    names = {
        "dnn/input_from_feature_columns/input_layer/color_embedding/embedding_weights": [3, 2],
        "dnn/hiddenlayer_0/kernel": [3, 4],
        "dnn/logits/kernel": [4, 1],
    }
    with tf.Graph().as_default(), tf.Session() as session:
        for name, shape in names.items():
            tf.get_variable(name, initializer=np.sin(np.arange(np.prod(shape), dtype="float32") + 1).reshape(shape))
        session.run(tf.global_variables_initializer())
        start = tf.train.Saver().save(session, "./start")
    model = tf.estimator.DNNClassifier(
        [4],
        [SIZE, tf.feature_column.embedding_column(COLOR, 2)],
        batch_norm=True,
        warm_start_from=tf.estimator.WarmStartSettings(start, list(names)),
    )
    model.train(inputs(), steps=3)
    close([each["logistic"][0] for each in model.predict(inputs(None, 1))], [0.49248, 0.869918, 0.702919, 0.824626])
    close(model.get_variable_value("dnn/hiddenlayer_0/batchnorm_0/moving_mean"), [0.0031811, 0, 0, 0])


def custom_estimator_exports_and_serves():
    def model_fn(features, labels, mode):
        net = tf.feature_column.input_layer(features, [SIZE, tf.feature_column.indicator_column(COLOR)])
        logits = tf.keras.layers.Dense(1, kernel_initializer="zeros")(net)
        optimizer = tf.contrib.estimator.clip_gradients_by_norm(tf.train.AdamOptimizer(0.1), 0.5)
        head = head_lib._binary_logistic_head_with_sigmoid_cross_entropy_loss()
        return head.create_estimator_spec(features, mode, logits, labels, optimizer)

    model = tf.estimator.Estimator(model_fn, config=tf.estimator.RunConfig(save_checkpoints_steps=3))
    stop = tf.estimator.experimental.stop_if_lower_hook(model, "loss", 0.0)
    train, evaluate = tf.estimator.TrainSpec(inputs(), 3, [stop]), tf.estimator.EvalSpec(inputs(epochs=1))
    scores, _ = tf.estimator.train_and_evaluate(model, train, evaluate)
    close(scores["loss"], 2.13472)

    def receiver():
        fed = {"size": tf.placeholder(tf.float32, [None]), "color": tf.placeholder(tf.string, [None])}
        return tf.estimator.export.ServingInputReceiver(fed, fed)

    folder = model.export_savedmodel("export", receiver)
    served = tf.contrib.predictor.from_saved_model(folder, "predict")(FEATURES)
    close(served["logits"][:, 0], [-0.230915, 0.59711, 0.225734, 1.05216])
    close(tf.contrib.predictor.from_estimator(model, receiver, "predict")(FEATURES)["logits"], served["logits"])


def keras_dropout_draws_anew_at_each_step():
    def model_fn(features, labels, mode):
        kept = tf.sign(tf.keras.layers.Dropout(0.5)(tf.ones([1, 64]), training=True))
        times = tf.get_variable("times", initializer=tf.zeros([1, 64]), trainable=False)
        step = tf.group(times.assign_add(kept), tf.train.get_global_step().assign_add(1))
        return tf.estimator.EstimatorSpec(mode, loss=tf.constant(0.0), train_op=step)

    times = tf.estimator.Estimator(model_fn).train(inputs(), steps=40).get_variable_value("times")
    assert 0 < times.min() and times.max() < 40, times


def learn_models_fit_arrays():
    learn = tf.contrib.learn
    x, y = np.array([[1.0, 0], [0, 1], [2, 2], [3, 1]], "float32"), np.array([0, 1, 2, 0])
    model = learn.LinearClassifier(learn.infer_real_valued_columns_from_input(x), n_classes=3).fit(x, y, steps=4)
    close(list(model.predict_proba(x))[0], [0.533553, 0.2127, 0.253748])
    close(list(model.predict(x)), [0, 2, 2, 0])
    y = y.astype("float32")
    spec = learn.MetricSpec(tf.contrib.metrics.streaming_mean_absolute_error, "scores")
    columns = [tf.contrib.layers.real_valued_column("", 2)]
    model = learn.DNNRegressor([], columns, optimizer=tf.train.GradientDescentOptimizer(0.1)).fit(x, y, steps=300)
    scores = model.evaluate(x, y, metrics={"mae": spec})
    close([scores["loss"], scores["mae"]], [0.0625, 0.25])

    def model_fn(features, labels, mode, params):
        guess = tf.contrib.layers.linear(features, 1, weights_initializer=tf.zeros_initializer())[:, 0]
        if mode == learn.ModeKeys.INFER:
            return learn.ModelFnOps(mode, guess)
        loss = tf.losses.mean_squared_error(labels, guess)
        return guess, loss, tf.contrib.layers.optimize_loss(loss, tf.train.get_global_step(), params["rate"], "SGD")

    model = learn.SKCompat(learn.Estimator(model_fn, params={"rate": 0.1}, config=learn.RunConfig(tf_random_seed=1)))
    close(model.fit(x, y, steps=2).predict(x), [0.2875, 0.485, 1.065, 0.8675])


def experiment_trains_and_evaluates():
    def model_fn(features, labels, mode, params):
        guess = features["size"] * tf.get_variable("slope", initializer=0.0)
        loss = tf.losses.mean_squared_error(labels, guess)
        train = tf.train.GradientDescentOptimizer(params.rate).minimize(loss, tf.train.get_global_step())
        return tf.estimator.EstimatorSpec(mode, {"guess": guess}, loss, train)

    def experiment(run_config, hparams):
        model = tf.estimator.Estimator(model_fn, config=run_config, params=hparams)
        return tf.contrib.learn.Experiment(model, inputs(), inputs(epochs=1), train_steps=2)

    config, settings = tf.contrib.learn.RunConfig(model_dir="experiment"), tf.contrib.training.HParams(rate=0.01)
    scores, _ = tf.contrib.learn.learn_runner.run(experiment, run_config=config, hparams=settings)
    close([scores["loss"], scores["global_step"]], [0.356602, 2])


def tpu_estimator_runs_on_a_cpu():
    def model_fn(features, labels, mode, params):
        guess = features * tf.get_variable("slope", initializer=0.0)
        loss = tf.losses.mean_squared_error(labels, guess)
        train = tf.train.GradientDescentOptimizer(0.01).minimize(loss, tf.train.get_global_step())
        metrics = (lambda want, got: {"mae": tf.metrics.mean_absolute_error(want, got)}), [labels, guess]
        return tf.contrib.tpu.TPUEstimatorSpec(mode, loss=loss, train_op=train, eval_metrics=metrics)

    def input_fn(params):
        rows = tf.data.Dataset.from_tensor_slices(FEATURES["size"]).repeat()
        return rows.apply(tf.contrib.data.map_and_batch(lambda x: (x, 2 * x), params["batch_size"]))

    per_host = tf.contrib.tpu.InputPipelineConfig.PER_HOST_V2
    config = tf.contrib.tpu.RunConfig(tpu_config=tf.contrib.tpu.TPUConfig(2, per_host_input_for_training=per_host))
    model = tf.contrib.tpu.TPUEstimator(model_fn, config=config, use_tpu=False, train_batch_size=4, eval_batch_size=4)
    model.train(input_fn, max_steps=3)
    close(model.evaluate(input_fn, steps=1)["mae"], 5 * 0.85 ** 3)


linear_classifier_sums_its_loss()
deep_model_starts_from_old_variable_names()
custom_estimator_exports_and_serves()
keras_dropout_draws_anew_at_each_step()
learn_models_fit_arrays()
experiment_trains_and_evaluates()
tpu_estimator_runs_on_a_cpu()
