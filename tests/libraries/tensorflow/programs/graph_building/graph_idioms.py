# stack: today tf215
# reference: tf115
# fails: cannot import name 'pr_curve'
"""What large TensorFlow 1 programs did with sizes, summaries, versions and the graph itself."""
import inspect

import gast
import numpy as np
import pytest
from tensorboard.summary import pr_curve, scalar

import tensorflow as tf
from tensorflow.contrib import graph_editor
from tensorflow.python import pywrap_tensorflow
from tensorflow.python.util import tf_inspect

from data import facade


def floats(*shape):
    return tf.placeholder(tf.float32, shape)


def versions_are_checked():
    assert tf.__version__ < "2.0.0", "This needs TensorFlow 1."
    if not tf.__version__.startswith("1.15"):
        raise RuntimeError("This needs TensorFlow 1.15.")
    # A branch is told the truth.
    is_version_1 = True if tf.__version__ < "2" else False
    assert is_version_1 == hasattr(tf, "Session")
    with pytest.raises(AssertionError):
        assert tf.__version__ > "9"


def any_whole_number_is_a_size():
    assert floats(None, True, False, 8 / 2, np.float32(2), np.array([3]), "5").shape.as_list() == [None, 1, 0, 4, 2, 3, 5]
    assert tf.get_variable("noise", [True, 6 / 2]).shape.as_list() == [1, 3]
    size = floats(4).shape[0]
    assert size == 4.0 and size * 2.0 == 8 and size > 2.0
    assert int(floats(None, 7)._shape[-1]) == 7
    pytest.raises((TypeError, ValueError), floats, 4.5)


def unknown_sizes_differ():
    x, y = floats(None, 4), floats(None, 4)
    answers = [x.shape == y.shape, x.shape != y.shape, x.shape == x.shape, x.shape[1:] == y.shape[1:], bool(x.shape[0])]
    assert answers == [False, True, True, True, True]
    assert x.shape[:1] == x.shape[:1]


def batch_sizes_stay_known():
    picture = tf.nn.conv2d_transpose(floats(None, 2, 2, 3), floats(2, 2, 1, 3), [5, 4, 4, 1], [1, 2, 2, 1])
    series = tf.nn.conv1d_transpose(floats(None, 2, 3), floats(2, 1, 3), [5, 4, 1], 2)
    rows = tf.batch_gather(floats(None, 6, 3), tf.zeros([5, 2], tf.int32))
    assert [each.shape.as_list() for each in (picture, series, rows)] == [[5, 4, 4, 1], [5, 4, 1], [5, 2, 3]]


def summaries_are_fetched(sess):
    scalar("level", tf.constant(0.5))
    pr_curve("pr", tf.constant([True, False]), tf.constant([0.9, 0.6]), num_thresholds=3)
    values = tf.Summary.FromString(sess.run(tf.summary.merge_all())).value
    written = {value.tag: tf.make_ndarray(value.tensor).tolist() for value in values}
    assert written["level/scalar_summary"] == 0.5 and written["pr/pr_curves"][0] == [1, 1, 0]


def graphs_are_edited(sess):
    with tf.name_scope("edited"):
        x, other = tf.constant(2.0, name="x"), tf.constant(5.0, name="other")
        square = tf.square(x, name="square")
        total = tf.add(square, x, name="total")
    tf.add_to_collection("kept", square)
    assert graph_editor.get_forward_walk_ops([x.op], inclusive=False, within_ops=[x.op, square.op]) == [square.op]
    assert set(graph_editor.get_walks_intersection_ops([x], [total])) == {square.op, total.op}
    assert graph_editor.filter_ts_from_regex([total.op], "square") == [square]
    assert graph_editor.select_ops("edited/s", graph=x.graph) == [square.op]

    replaced = graph_editor.graph_replace({"total": total, "other": other}, {x: other})
    assert sess.run([replaced, tf.gradients(replaced["total"], other)]) == [{"total": 30, "other": 5}, [11]]
    assert [each.name for each in tf.get_collection("kept")] == ["edited/square:0", "edited/square_1:0"]

    _, copies = graph_editor.copy_with_input_replacements(graph_editor.sgv([square.op, total.op]), {}, dst_scope="again")
    copy = copies.transformed(total)
    assert graph_editor.reroute_ts([other], [x], can_modify=[copy.op]) == 1
    graph_editor.add_control_inputs(copy.op, [total.op])
    assert copy.name == "again/edited/total:0" and copy.op.control_inputs == [total.op] and copy.op._outputs[0] is copy
    assert sess.run([total, copy]) == [6, 9]


def libraries_reach_inside():
    for real, stand_in in [
        (tf.greater, lambda x, y, name=None: None),
        (tf.compat.v2.zeros, lambda shape, dtype=tf.float32, name=None: None),
        (tf.compat.v2.size, lambda input, out_type=tf.int32, name=None: None),
    ]:
        assert not tf_inspect.getfullargspec(real) != tf_inspect.getfullargspec(stand_in)
    assert tf_inspect.getfullargspec(tf.greater) != tf_inspect.getfullargspec(lambda a, b, name=None: None)
    assert "layout" not in inspect.signature(tf.compat.v2.zeros).parameters

    total = tf.constant(2) + 3
    assert pywrap_tensorflow.TF_TryEvaluateConstant_wrapper(total.graph._c_graph, total._as_tf_output()) == 5
    assert b"MatMul" in pywrap_tensorflow.TF_GetBuffer(pywrap_tensorflow.TF_GetAllOpList())
    writer = pywrap_tensorflow.EventsWriter(b"./log")
    writer.WriteEvent(tf.Event(step=7))
    writer.Close()
    assert [event.step for event in tf.train.summary_iterator(tf.gfile.Glob("./log.*")[0])] == [0, 7]
    assert isinstance(gast.Num(3), gast.Num) and not isinstance(gast.Str("3"), gast.Num)


libraries_reach_inside()
versions_are_checked()
any_whole_number_is_a_size()
unknown_sizes_differ()
batch_sizes_stay_known()
with tf.Session() as session:
    summaries_are_fetched(session)
    graphs_are_edited(session)
assert facade.estimator.ModeKeys.TRAIN == "train" and not hasattr(facade, "nothing")
