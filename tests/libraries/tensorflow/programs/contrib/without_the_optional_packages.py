# stack: today
# reference: none
# fails: No module named 'tensorflow.contrib'
"""The commonest small things need neither tf_slim nor tensorflow-estimator. The rest says what to install or use."""
import copy
import pickle
import sys

import pytest

sys.modules["tf_slim"] = sys.modules["tensorflow_estimator"] = None
import tensorflow as tf
from tensorflow.contrib import layers, quantize
from tensorflow.contrib.layers.python.layers.initializers import xavier_initializer
from tensorflow.contrib.training import HParams
from tensorflow.examples.tutorials.mnist import input_data


def initializers_regularizers_and_modes():
    tf.get_variable("weights", initializer=[3.0, 4.0], regularizer=layers.l2_regularizer(0.1))
    drawn = tf.get_variable("drawn", [300, 300], initializer=xavier_initializer())
    with tf.train.MonitoredTrainingSession(hooks=[tf.estimator.SessionRunHook()]) as session:
        assert 0.099 < abs(session.run(drawn)).max() <= 0.1
        assert session.run(tf.get_collection(tf.GraphKeys.REGULARIZATION_LOSSES)) == [1.25]
    assert tf.estimator.ModeKeys.PREDICT == tf.contrib.learn.ModeKeys.INFER == "infer"


def settings_keep_their_types():
    settings = HParams(rate=0.1, sizes=[1], name="a", flag=False, steps=1, free=None)
    settings.parse("rate=2, sizes=[3, 4],name=b c,flag=1").parse_json('{"steps": 5, "free": "x"}')
    assert repr(settings.values()) == repr(dict(rate=2.0, sizes=[3, 4], name="b c", flag=True, steps=5, free="x"))
    assert pickle.loads(pickle.dumps(settings)).values() == copy.deepcopy(settings).values() == settings.values()
    for text in ("steps=1.5", "rate=[1]", "sizes=1", "flag=maybe", "steps=1,steps=2", "other=1", "steps"):
        pytest.raises(ValueError, settings.parse, text)
    for name, value in [("steps", 1.5), ("steps", True), ("flag", 1), ("name", 1), ("rate", "1"), ("rate", False)]:
        pytest.raises(ValueError, settings.set_hparam, name, value)
    pytest.raises(ValueError, settings.add_hparam, "rate", 1.0)
    assert tf.contrib.training.parse_values("a[1]=2,a[0]=3,b=1", {"a": int}, True) == {"a": {1: 2, 0: 3}}


def errors_give_the_cure():
    for reach, cure in [
        (lambda: tf.contrib.slim, "pip install tf-slim"),
        (lambda: layers.conv2d, "pip install tf-slim"),
        (lambda: layers.embed_sequence, "pip install tf-slim"),
        (lambda: tf.contrib.metrics.streaming_auc, "pip install tf-slim"),
        (lambda: tf.estimator.Estimator, "pip install tensorflow-estimator==2.15.0"),
        (lambda: tf.estimator.DNNClassifier, "pip install tensorflow-estimator==2.15.0"),
        (lambda: tf.estimator.experimental, "pip install tensorflow-estimator==2.15.0"),
        (lambda: tf.estimator.inputs.numpy_input_fn, "pip install tensorflow-estimator==2.15.0"),
        (lambda: tf.compat.v1.estimator.RunConfig, "pip install tensorflow-estimator==2.15.0"),
        (lambda: tf.contrib.tpu.TPUEstimator, "pip install tensorflow-estimator==2.15.0"),
        (lambda: tf.contrib.learn.DNNClassifier, "pip install tensorflow-estimator==2.15.0"),
        (lambda: tf.estimator.BoostedTreesClassifier, "tensorflow-decision-forests"),
        (lambda: tf.keras.estimator.model_to_estimator, "write a model_fn"),
        (lambda: quantize.create_training_graph, "tensorflow-model-optimization"),
        (lambda: tf.contrib.distributions.Wishart, "tensorflow-probability"),
        (lambda: tf.contrib.graph_editor.swap_ios, "tensorflow<2"),
    ]:
        assert cure in str(pytest.raises(AttributeError, reach).value), cure
    for statement, cure in [
        ("import tensorflow.contrib.slim.nets", "pip install tf-slim"),
        ("from tensorflow.contrib.layers import batch_norm", "pip install tf-slim"),
        ("from tensorflow.python.estimator import model_fn", "pip install tensorflow-estimator"),
    ]:
        pytest.raises(ImportError, exec, statement, {}).match(cure)
    with pytest.raises(FileNotFoundError, match="curl .* digits/train-images"):
        input_data.read_data_sets("digits")
    with pytest.raises(NotImplementedError, match="combiner="):
        layers.sparse_column_with_keys("job", ["cook"], combiner="sqrtn")


initializers_regularizers_and_modes()
settings_keep_their_types()
errors_give_the_cure()
