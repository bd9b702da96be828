# stack: today tf215
# reference: tf115
# fails: No module named 'tensorflow.contrib'
"""What each seq2seq helper feeds at a single step, and the type of error that each misuse of the parts gets."""
import numpy as np
import tensorflow as tf
from tensorflow.contrib import rnn
from tensorflow.contrib import seq2seq as s2s

TRUTH = np.arange(12, dtype="float32").reshape(2, 3, 2)
TABLE = np.array([[-1, -1], [-2, -2], [-3, -3]], "float32")
OUTPUTS = np.array([[0.5, 0.25], [0.25, 0.75]], "float32")


def values(tensors):
    with tf.Session() as session:
        return [each.tolist() for each in session.run(list(tensors))]


def step(helper, time, samples):
    arguments = {"outputs": tf.constant(OUTPUTS), "state": "state", "sample_ids": tf.constant(samples)}
    ended, inputs, state = helper.next_inputs(time=tf.constant(time), **arguments)
    assert state == "state"
    return values([ended, inputs])


def the_truth_is_fed_until_every_row_has_ended():
    helper = s2s.TrainingHelper(TRUTH, [3, 1])
    assert values(helper.initialize()) == [[False, False], [[0, 1], [6, 7]]]
    assert step(helper, 0, [0, 0]) == [[False, True], [[2, 3], [8, 9]]]
    assert step(helper, 2, [0, 0]) == [[True, True], [[0, 0], [0, 0]]]
    assert values(s2s.TrainingHelper(TRUTH, [0, 0]).initialize()) == [[True, True], [[0, 0], [0, 0]]]


def scheduled_rows_are_overwritten():
    helper = s2s.ScheduledEmbeddingTrainingHelper(TRUTH, [3, 3], tf.constant(TABLE), 0.0)
    assert values([helper.sample(0, tf.constant(OUTPUTS), None)]) == [[-1, -1]]
    assert step(helper, 0, [-1, 0]) == [[False, False], [[2, 3], [-1, -1]]]
    assert step(helper, 0, [-1, -1]) == [[False, False], [[2, 3], [8, 9]]]
    assert step(helper, 2, [1, 2]) == [[True, True], [[0, 0], [0, 0]]]

    helper = s2s.ScheduledOutputTrainingHelper(TRUTH, [3, 3], 1.0, auxiliary_inputs=-TRUTH[..., :1])
    assert values([helper.sample(0, tf.constant(OUTPUTS), None)]) == [[1, 1]]
    assert step(helper, 0, [1, 0]) == [[False, False], [[0.5, 0.25, -2], [8, 9, -8]]]
    assert step(helper, 2, [1, 1]) == [[True, True], [[0, 0, 0], [0, 0, 0]]]


def the_last_end_token_needs_no_embedding():
    helper = s2s.GreedyEmbeddingHelper(tf.constant(TABLE), [0, 1], 9)
    assert values(helper.initialize()) == [[False, False], [[-1, -1], [-2, -2]]]
    assert step(helper, 0, [2, 0]) == [[False, False], [[-3, -3], [-1, -1]]]
    assert step(helper, 0, [9, 9]) == [[True, True], [[-1, -1], [-2, -2]]]


def functions_decide():
    helper = s2s.InferenceHelper(tf.abs, [], tf.int32, OUTPUTS, lambda ids: ids > 1, lambda ids: ids * 10)
    assert step(helper, 0, [1, 2]) == [[False, True], [10, 20]]

    helper = s2s.CustomHelper(
        lambda: (tf.constant([False] * 3), None),
        lambda state, outputs, time: (time, outputs, state),
        lambda sample_ids, state, outputs, time: (sample_ids > time, outputs, state),
        sample_ids_shape=[4],
    )
    np.testing.assert_raises(ValueError, lambda: helper.batch_size)
    helper.initialize()
    assert values([helper.batch_size]) == [3] and helper.sample(1, 2, 3) == (1, 2, 3)
    assert helper.sample_ids_shape.as_list() == [4] and helper.sample_ids_dtype == tf.int32
    assert step(helper, 1, [1, 2]) == [[False, True], OUTPUTS.tolist()]


def subclasses_find_the_old_attributes():
    greedy, training = s2s.GreedyEmbeddingHelper(tf.constant(TABLE), [2], 1), s2s.TrainingHelper(TRUTH, [3, 1])
    found = greedy._embedding_fn(greedy._end_token), greedy._start_inputs, greedy._start_tokens, greedy._batch_size
    assert values(found) == [[-2, -2], [[-3, -3]], [2], 1]
    assert values([training._input_tas.read(2), training._zero_inputs]) == [[[4, 5], [10, 11]], [[0, 0], [0, 0]]]


def misuse_is_refused():
    memory, cell, helper = tf.constant(TRUTH), rnn.GRUCell(2), s2s.TrainingHelper(TRUTH, [3, 1])
    attention, rows = s2s.LuongAttention(2, memory), tf.constant(OUTPUTS)
    beams = s2s.BeamSearchDecoder(cell, tf.constant(TABLE), [0], 1, rows, 2, coverage_penalty_weight=0.5)
    for error, misuse in [
        (TypeError, lambda: s2s.dynamic_decode(helper)),
        (TypeError, lambda: s2s.BasicDecoder(cell, "greedy", rows)),
        (TypeError, lambda: s2s.BasicDecoder(cell, helper, rows, tf.tanh)),
        (TypeError, lambda: s2s.AttentionWrapper(cell, "luong")),
        (TypeError, lambda: s2s.AttentionWrapper(cell, attention)(rows, rows)),
        (ValueError, lambda: s2s.AttentionWrapper(cell, attention, 2, attention_layer=tf.layers.Dense(2))),
        (ValueError, lambda: s2s.LuongAttention(2, tf.placeholder(tf.float32, [2, 3, None]))),
        (ValueError, lambda: s2s.monotonic_attention(rows, rows, "soft")),
        (ValueError, lambda: s2s.tile_batch(tf.constant(1), 2)),
        (ValueError, lambda: s2s.GreedyEmbeddingHelper(rows, 0, 1)),
        (ValueError, beams.initialize),
        (ValueError, lambda: rnn.GRUBlockCell(2, cell_size=2)),
        (ValueError, lambda: rnn.GLSTMCell(3, number_of_groups=2)),
        (ValueError, lambda: rnn.ConvLSTMCell(2, [4, 1], 1, [3, 3])),
        (ValueError, lambda: rnn.LSTMBlockFusedCell(2)(memory)),
    ]:
        np.testing.assert_raises(error, misuse)


the_truth_is_fed_until_every_row_has_ended()
scheduled_rows_are_overwritten()
the_last_end_token_needs_no_embedding()
functions_decide()
subclasses_find_the_old_attributes()
misuse_is_refused()
