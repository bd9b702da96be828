# stack: today
# reference: none
# fails: No module named 'tensorflow.contrib'
"""What 1.15 cannot run on a CPU: the cuDNN layers, buckets that share one cell, and the errors for what is left out."""
import numpy as np
import tensorflow as tf
from tensorflow.contrib import cudnn_rnn, legacy_seq2seq, rnn

STEPS, LENGTHS = np.sin(np.arange(24, dtype="float32")).reshape(3, 2, 4), [3, 2]


def evaluate(build, restore):
    with tf.Graph().as_default(), tf.Session() as session:
        tensors = build(tf.constant(STEPS))
        if restore:
            tf.train.Saver().restore(session, "./weights")
        else:
            for variable in tf.global_variables():
                variable.load(np.random.uniform(-1, 1, variable.shape.as_list()), session)
            tf.train.Saver().save(session, "./weights", write_meta_graph=False)
        return session.run(tensors)


def bidirectional_lstm_reads_its_cells_checkpoint():
    def cells(inputs):
        forward, backward = ([cudnn_rnn.CudnnCompatibleLSTMCell(3) for _ in range(2)] for _ in range(2))
        with tf.variable_scope("cudnn_lstm"):
            options = {"dtype": tf.float32, "sequence_length": LENGTHS, "time_major": True}
            return rnn.stack_bidirectional_dynamic_rnn(forward, backward, inputs, **options)

    def layer(inputs):
        lstm = cudnn_rnn.CudnnLSTM(2, 3, direction="bidirectional", dropout=0.5)
        return lstm(inputs, sequence_lengths=LENGTHS, training=False)

    (want, forward, backward), (got, (h, c)) = evaluate(cells, False), evaluate(layer, True)
    ends = [forward[0], backward[0], forward[1], backward[1]]
    np.testing.assert_allclose(got, want, atol=1e-6)
    np.testing.assert_allclose([h, c], [[end.h for end in ends], [end.c for end in ends]], atol=1e-6)


def gru_reads_its_cells_checkpoint():
    start = np.cos(np.arange(12, dtype="float32")).reshape(2, 2, 3)

    def cells(inputs):
        cell = rnn.MultiRNNCell([cudnn_rnn.CudnnCompatibleGRUCell(3) for _ in range(2)])
        with tf.variable_scope("cudnn_gru"):
            return tf.nn.dynamic_rnn(cell, inputs, initial_state=tuple(tf.unstack(start)), time_major=True)

    want, ends = evaluate(cells, False)
    got, (h,) = evaluate(lambda inputs: cudnn_rnn.CudnnGRU(2, 3)(inputs, (start,)), True)
    np.testing.assert_allclose(got, want, atol=1e-6)
    np.testing.assert_allclose(h, ends, atol=1e-6)


def both_of_cudnns_biases_count():
    with tf.Graph().as_default(), tf.Session() as session:
        options = {"kernel_initializer": tf.zeros_initializer(), "bias_initializer": tf.constant_initializer(0.25)}
        layer = cudnn_rnn.CudnnRNNRelu(1, 2, **options)
        layer.build([None, None, 4])
        outputs, _ = layer(tf.constant(STEPS))
        assert layer.trainable_variables == tf.trainable_variables()
        session.run(tf.global_variables_initializer())
        np.testing.assert_array_equal(session.run(outputs), np.full((3, 2, 2), 0.5))


def buckets_share_a_cell():
    with tf.Graph().as_default(), tf.Session() as session:
        cell, ids, weights = rnn.GRUCell(2), [tf.constant([0, 1])] * 2, [tf.ones(2)] * 2
        model = lambda source, target: legacy_seq2seq.embedding_rnn_seq2seq(source, target, cell, 3, 3, 2)
        outputs, _ = legacy_seq2seq.model_with_buckets(ids, ids, ids, weights, [(2, 1), (2, 2)], model)
        session.run(tf.global_variables_initializer())
        short, long = session.run(outputs)
        np.testing.assert_allclose(short[0], long[0], atol=1e-6)


def the_rest_is_explained():
    for reach, words in [
        (lambda: rnn.GridLSTMCell, "has no successor"),
        (lambda: cudnn_rnn.CudnnLSTMSaveable, "opaque"),
        (lambda: cudnn_rnn.CudnnLSTM(1, 2, "skip_input"), "linear_input"),
    ]:
        np.testing.assert_raises_regex(Exception, words, reach)


bidirectional_lstm_reads_its_cells_checkpoint()
gru_reads_its_cells_checkpoint()
both_of_cudnns_biases_count()
buckets_share_a_cell()
the_rest_is_explained()
