# stack: today tf215 tf22
# reference: tf115
# fails: No module named 'tensorflow.gfile'
"""A program of sessions and placeholders gets TensorFlow 1.15's names, meanings, variables and numbers."""
import functools
import pickle
from unittest import mock

import numpy as np
import tensorflow as tf
import tensorflow.gfile
import tensorflow.losses
from tensorflow import placeholder
from tensorflow.nn import dropout
from tensorflow.python import pywrap_tensorflow
from tensorflow.python.framework import graph_util, ops, tensor_shape
from tensorflow.python.ops import array_ops, control_flow_ops, variables
from tensorflow.python.training import training_ops
from tensorflow.python.training.checkpoint_management import latest_checkpoint
from tensorflow.python.training.tracking import base
from tensorflow.python.util.nest import is_sequence
from tensorflow.saved_model import tag_constants
from tensorflow.train import Saver

from data import unmarked_helper

close = functools.partial(np.testing.assert_allclose, rtol=1e-5, atol=1e-6)


def run(fetches, feed=None):
    with tf.Session() as sess:
        sess.run([tf.global_variables_initializer(), tf.local_variables_initializer()])
        return sess.run(fetches, feed)


def meanings():
    ones = tf.ones([100, 100])
    for kept in run([tf.nn.dropout(ones, 0.9), dropout(ones, 0.9), unmarked_helper.thin(ones, 0.9)]):
        close(kept.max(), 1 / 0.9)
    close(run(tf.where([True, False], [[1, 2], [3, 4]], [[0, 0], [0, 0]])), [[1, 2], [0, 0]])
    assert run(tf.losses.mean_squared_error([[1.0, 2.0]], [[2.0, 4.0]])).tolist() == 2.5
    close(run(tensorflow.losses.mean_squared_error([[1.0, 2.0], [0.0, 0.0]], [[2.0, 4.0], [0.0, 0.0]])), 1.25)
    close(run(tf.metrics.mean_squared_error([1.0], [3.0])[1]), 4)
    close(run(tf.image.resize([[[0.0], [4.0]]], [1, 4]))[0, :, 0], [0, 2, 4, 4])
    assert run(tf.strings.split(["a b"])).dense_shape.tolist() == [1, 2]
    assert run(tf.cond(tf.constant(True), lambda: [tf.constant(1)], lambda: [tf.constant(2)])) == 1
    with mock.patch.object(tf.nn, "dropout", return_value="mocked"):
        assert unmarked_helper.thin(ones, 0.9) == "mocked"
    close(run(tf.nn.dropout(ones, 0.9)).max(), 1 / 0.9)
    assert tf.summary.scalar("one", 1.0).dtype == tf.string


def dimensions():
    x = placeholder(tf.float32, [None, 3, 4])
    assert [each.value for each in x.shape] == [None, 3, 4]
    assert isinstance(x.shape[1], tf.Dimension) and x.shape[0] is not None
    assert np.prod(x.shape[1:]).value == 12
    assert unmarked_helper.width(x) == 4
    assert pickle.loads(pickle.dumps(x.shape)).as_list() == [None, 3, 4]
    assert x in {x: 1} and not x == x + 0


EXACT_TYPES = (tf.Tensor, np.ndarray)


def exact_types():
    x = tf.placeholder(tf.float32)
    kind = type(x)
    assert type(x) is tf.Tensor and x.__class__ == ops.Tensor and kind in EXACT_TYPES
    assert {tf.Tensor: "tensor", int: "number"}[type(x)] == "tensor"
    assert type(tf.Variable(1)) is not tf.Tensor
    assert tf.data.Dataset.range(1).output_classes is tf.Tensor


def reference_variables_and_control_flow():
    counter = tf.Variable(0)
    assert counter.dtype == tf.int32._as_ref and isinstance(counter, variables.RefVariable)
    assert isinstance(tf.get_variable("resource", [], use_resource=True), tf.Variable)
    assert run(tf.while_loop(lambda i: i < 3, lambda i: i + 1, [counter])) == 3
    assert "Switch" in {op.type for op in tf.get_default_graph().get_operations()}


def regularizers_run_once():
    calls = []
    with tf.variable_scope("a", reuse=tf.AUTO_REUSE, regularizer=lambda w: calls.append(w) or tf.nn.l2_loss(w)):
        tf.get_variable("w", initializer=[1.0, 2.0])
        tf.get_variable("w")
    (loss,) = tf.get_collection(tf.GraphKeys.REGULARIZATION_LOSSES)
    assert len(calls) == 1 and isinstance(loss, tf.Tensor) and loss.name == "a/w/Regularizer/L2Loss:0", loss.name
    close(run(loss), 2.5)


def seeded_training():
    tf.set_random_seed(7)
    x = tf.placeholder(tf.float32, [None, 2])
    w = tf.get_variable("w", [2, 2])
    b = tf.Variable(tf.truncated_normal([2]))
    loss = tf.reduce_mean(tf.nn.softmax_cross_entropy_with_logits(labels=[[0.0, 1.0]], logits=tf.matmul(x, w) + b))
    train = tf.train.RMSPropOptimizer(0.1).minimize(loss)
    with tf.Session() as sess:
        sess.run(tf.global_variables_initializer())
        before, _ = sess.run([loss, train], {x: [[1, 2]]})
        close([before, loss.eval({x: [[1, 2]]})], [0.0047182417, 0.004690359], rtol=1e-4)


def internals():
    w = tf.Variable([1.0, 2.0], name="w")
    step = training_ops.apply_gradient_descent(w, 0.5, array_ops.stack([2.0, 2.0]))
    chosen = control_flow_ops.cond(tf.constant(True), lambda: w + 1, lambda: w - 1)
    assert isinstance(chosen, ops.Tensor) and isinstance(w, base.Trackable) and is_sequence([w])
    assert tensor_shape.matrix(2, 3).as_list() == [2, 3] and tag_constants.SERVING == "serve"
    with tf.Session() as sess:
        sess.run(w.initializer)
        sess.run(step)
        Saver().save(sess, "./model")
        frozen = graph_util.convert_variables_to_constants(sess, sess.graph_def, [chosen.op.name])
    close(pywrap_tensorflow.NewCheckpointReader(latest_checkpoint(".")).get_tensor("w"), [0, 1])
    assert "VariableV2" not in {node.op for node in frozen.node} and tensorflow.gfile.Exists("checkpoint")


checks = meanings, dimensions, exact_types, reference_variables_and_control_flow, regularizers_run_once
for check in (*checks, seeded_training, internals):
    tf.reset_default_graph()
    check()
