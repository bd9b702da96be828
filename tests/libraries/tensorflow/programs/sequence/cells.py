# stack: today tf215
# reference: tf115
# fails: No module named 'tensorflow.contrib'
"""The cells of tf.nn.rnn_cell and tf.contrib.rnn, the functions that run them, and tf.contrib.crf."""
import numpy as np
import tensorflow as tf
from tensorflow.contrib import crf, cudnn_rnn, rnn
from tensorflow.contrib.rnn.python.ops import core_rnn_cell
from tensorflow.contrib.rnn.python.ops.rnn_cell import LayerNormLSTMCell
from tensorflow.python.ops import rnn_cell_impl

from data.recorded import check, check_each, fed, noise, run

cells = tf.nn.rnn_cell
LENGTHS = [3, 1]


def sequences():
    return fed(noise("x", 2, 3, 4), 0, 1)


def steps():
    return tf.unstack(fed(noise("x", 3, 2, 4), 1))


class WithoutInit(cells.RNNCell):
    state_size = output_size = 2

    def __init__(self):
        self._activation = tf.tanh

    def __call__(self, inputs, state, scope=None):
        with tf.variable_scope(scope or "own"):
            state = self._activation(core_rnn_cell._linear([inputs, state], 2, True))
        return state, state


class WithBuild(rnn_cell_impl.LayerRNNCell):
    state_size = output_size = 2

    def build(self, shape):
        self.kernel = self.add_variable(rnn_cell_impl._WEIGHTS_VARIABLE_NAME, [shape[1].value + 2, 2])
        self.built = True

    def call(self, inputs, state):
        state = tf.nn.dropout(tf.matmul(tf.concat([inputs, state], 1), self.kernel), 1.0)
        return state, state


def dynamic(make):
    return tf.nn.dynamic_rnn(make(), sequences(), fed(LENGTHS, 0), dtype=tf.float32)


check_each(
    dynamic,
    basic=lambda: cells.BasicRNNCell(sequences().shape[-1]),
    gru=lambda: cells.GRUCell(2),
    lstm=lambda: cells.LSTMCell(3, True, 0.5, num_proj=2, proj_clip=0.4),
    flat_state=lambda: cells.MultiRNNCell([cells.BasicLSTMCell(2, state_is_tuple=False) for _ in "ab"], False),
    repeated=lambda: cells.MultiRNNCell([cells.ResidualWrapper(cells.BasicLSTMCell(4))] * 2),
    dropout=lambda: rnn.DropoutWrapper(rnn.LSTMCell(3), 0.8, 0.7, 0.9, True, 4, tf.float32, seed=1),
    without_init=lambda: rnn.MultiRNNCell([rnn.DropoutWrapper(WithoutInit()), WithoutInit()]),
    with_build=WithBuild,
    projections=lambda: rnn.OutputProjectionWrapper(rnn.InputProjectionWrapper(rnn.GRUCell(2), 3, tf.tanh), 5),
    attention=lambda: rnn.AttentionCellWrapper(rnn.BasicLSTMCell(2), 2, attn_vec_size=3),
    attention_flat=lambda: rnn.AttentionCellWrapper(rnn.GRUCell(2), 2, 3, input_size=2, state_is_tuple=False),
    highway=lambda: rnn.HighwayWrapper(rnn.GRUCell(4), False),
    layer_norm=lambda: rnn.LayerNormBasicLSTMCell(4, norm_gain=0.5, norm_shift=0.1),
    layer_norm_off=lambda: rnn.LayerNormBasicLSTMCell(3, layer_norm=False),
    layer_norm_full=lambda: LayerNormLSTMCell(4, True, 0.9, num_proj=2, proj_clip=0.5, layer_norm=True),
    coupled=lambda: rnn.CoupledInputForgetGateLSTMCell(3, True, num_proj=2, num_unit_shards=4),
    coupled_norm=lambda: rnn.CoupledInputForgetGateLSTMCell(4, layer_norm=True, state_is_tuple=False),
    nas=lambda: rnn.NASCell(3, 2, True),
    ugrnn=lambda: rnn.UGRNNCell(2, tf.ones_initializer()),
    intersection=lambda: rnn.IntersectionRNNCell(2, 2),
    grouped=lambda: rnn.GLSTMCell(4, num_proj=2, number_of_groups=2),
    sru=lambda: rnn.SRUCell(2),
    ind_rnn=lambda: rnn.IndRNNCell(2),
    indy_gru=lambda: rnn.IndyGRUCell(2),
    indy_lstm=lambda: rnn.IndyLSTMCell(2, 0.5, tf.nn.relu),
    block=lambda: rnn.LSTMBlockCell(3),
    block_clipped=lambda: rnn.LSTMBlockCell(3, cell_clip=0.2, use_peephole=True),
    gru_block=lambda: rnn.MultiRNNCell([rnn.GRUBlockCell(2), rnn.GRUBlockCellV2(3)]),
    cudnn=lambda: rnn.MultiRNNCell([cudnn_rnn.CudnnCompatibleLSTMCell(2), cudnn_rnn.CudnnCompatibleGRUCell(3)]),
)


@check
def phased():
    inputs = fed(noise("time", 2, 3, 1) * 5, 0, 1), sequences()
    return tf.nn.dynamic_rnn(rnn.PhasedLSTMCell(3, True), inputs, dtype=tf.float32)


@check
def convolutional():
    video, lines = fed(noise("x", 2, 2, 3, 3, 2)), fed(noise("x", 2, 2, 3, 2))
    image_cell = rnn.Conv2DLSTMCell(input_shape=[3, 3, 2], output_channels=2, kernel_shape=[2, 2])
    line_cell = rnn.ConvLSTMCell(1, [3, 2], 3, [2], use_bias=False)
    return tf.nn.dynamic_rnn(image_cell, video, dtype=tf.float32), tf.nn.dynamic_rnn(line_cell, lines, dtype=tf.float32)


@check
def static():
    ids = tf.unstack(fed([[0, 1], [2, 3]]))
    embedded = rnn.static_rnn(rnn.EmbeddingWrapper(rnn.LSTMCell(2), 4, 3), ids, dtype=tf.float32)
    forward, backward = rnn.GRUCell(2), rnn.LayerNormBasicLSTMCell(4)
    return embedded, rnn.static_bidirectional_rnn(forward, backward, steps(), dtype=tf.float32)


@check
def unrolled_by_hand():
    cell = rnn.MultiRNNCell([rnn.BasicLSTMCell(2, reuse=tf.get_variable_scope().reuse), rnn.UGRNNCell(2)])
    state = cell.zero_state(2, tf.float32)
    with tf.variable_scope("RNN", initializer=tf.constant_initializer(0.1)):
        for time, inputs in enumerate(steps()):
            if time:
                tf.get_variable_scope().reuse_variables()
            output, state = cell(inputs, state)
    return output, state


@check
def stacked():
    def layers():
        return [rnn.GRUCell(2), rnn.BasicRNNCell(3)]

    options = {"dtype": tf.float32, "sequence_length": LENGTHS}
    return [
        rnn.stack_bidirectional_dynamic_rnn(layers(), layers(), sequences(), **options),
        rnn.stack_bidirectional_rnn(layers(), layers(), steps(), scope="static", **options),
    ]


@check
def fused():
    x = fed(noise("x", 3, 2, 4), 0, 1)
    forward = rnn.LSTMBlockFusedCell(2, use_peephole=True)(x, dtype=tf.float32, sequence_length=LENGTHS)
    backward = rnn.TimeReversedFusedRNN(rnn.LSTMBlockFusedCell(2))
    adapted = rnn.FusedRNNCellAdaptor(rnn.GRUCell(2), use_dynamic_rnn=True)
    unrolled = rnn.TimeReversedFusedRNN(rnn.FusedRNNCellAdaptor(rnn.BasicRNNCell(2)))
    return [
        forward,
        backward(x, initial_state=forward[1], sequence_length=LENGTHS),
        adapted(x, dtype=tf.float32),
        unrolled(steps(), dtype=tf.float32),
    ]


@check
def raw():
    def loop(time, output, state, _):
        state = cell.zero_state(2, tf.float32) if output is None else state
        return time >= tf.constant(LENGTHS), tf.ones([2, 3]), state, output, None

    cell = rnn.GRUCell(2)
    outputs, state, _ = tf.nn.raw_rnn(cell, loop)
    return outputs.stack(), state


def chain(options):
    time, lengths, unknown = options
    scores, lengths = fed(noise("x", 3, time, 4), *unknown), fed(lengths, *unknown[:1])
    tags = fed(np.arange(3 * time).reshape(3, time) * 3 % 4, *unknown)
    likelihood, transitions = crf.crf_log_likelihood(scores, tags, lengths)
    allowed = tf.one_hot(tags, 4) + tf.one_hot(0, 4) > 0
    several = crf.crf_multitag_sequence_score(tf.stop_gradient(scores), allowed, lengths, tf.stop_gradient(transitions))
    return tf.reshape(likelihood, [-1]), crf.crf_decode(scores, transitions, lengths), several


check_each(chain, padded=(4, [4, 2, 1], (0, 1)), known=(3, [3, 3, 2], ()), one_step=(1, [1, 1, 1], (0, 1)))


@check
def empty_chain():
    scores, lengths = fed(noise("x", 2, 3, 4)), fed([0, 2])
    likelihood, transitions = crf.crf_log_likelihood(scores, tf.zeros([2, 3], tf.int64), lengths)
    return likelihood, crf.crf_decode(scores, transitions, lengths)


@check
def viterbi():
    path, score = crf.viterbi_decode(noise("x", 5, 4), noise("transitions", 4, 4))
    return tf.constant(path, tf.int64), tf.constant(score)


run("cells")
