# stack: today
# reference: tf115
# fails: has no attribute 'enable_eager_execution'
"""Under eager execution, layers and cells keep their variables from call to call, and statistics move at once."""
import numpy as np
import tensorflow as tf

tf.enable_eager_execution()
rnn, s2s = tf.contrib.rnn, tf.contrib.seq2seq
x = tf.constant(np.linspace(-1, 1, 24, dtype="float32").reshape(2, 3, 4))


def batch_norm_moves_its_statistics():
    for inputs in (x, x[None]):
        layer = tf.layers.BatchNormalization(momentum=0.5)
        with tf.GradientTape() as tape:
            total = tf.reduce_sum(layer(inputs, training=True))
        np.testing.assert_allclose(tape.gradient(total, layer.beta), [6] * 4)
        layer(inputs)
        np.testing.assert_allclose(layer.moving_mean.numpy(), 0.5 * x.numpy().mean((0, 1)), atol=1e-6)


def decoding_repeats_itself():
    cell = s2s.AttentionWrapper(rnn.GRUCell(3), s2s.LuongAttention(3, x, [3, 2]))
    start, projection = cell.zero_state(2, tf.float32), tf.layers.Dense(2)
    decoders = [s2s.BasicDecoder(cell, s2s.TrainingHelper(x, [3, 2]), start, projection) for _ in range(2)]
    first, second = (s2s.dynamic_decode(decoder)[0].rnn_output for decoder in decoders)
    assert first.shape == (2, 3, 2)
    np.testing.assert_array_equal(first, second)


def crf_decodes_as_viterbi_does():
    transitions = np.sin(np.arange(16, dtype="float32")).reshape(4, 4)
    tags, scores = tf.contrib.crf.crf_decode(x, tf.constant(transitions), tf.constant([3, 3]))
    path, score = tf.contrib.crf.viterbi_decode(x[1].numpy(), transitions)
    assert tags[1].numpy().tolist() == path
    np.testing.assert_allclose(scores[1], score, rtol=1e-6)


batch_norm_moves_its_statistics()
decoding_repeats_itself()
crf_decodes_as_viterbi_does()
