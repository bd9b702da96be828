# stack: today tf215
# reference: tf115
# fails: No module named 'tensorflow.contrib'
"""tf.contrib.seq2seq and legacy_seq2seq: helpers, attention, beam search, losses and whole models."""
import numpy as np
import tensorflow as tf
from tensorflow.contrib import legacy_seq2seq as legacy
from tensorflow.contrib import rnn
from tensorflow.contrib import seq2seq as s2s
from tensorflow.contrib.seq2seq.python.ops import attention_wrapper
from tensorflow.contrib.seq2seq.python.ops.helper import Helper
from tensorflow.python.layers.core import Dense

from data.recorded import check, check_each, fed, noise, run

WORDS = 6


def truth():
    return fed(noise("truth", 2, 4, 3), 0, 1), fed([4, 2], 0)


def embedding():
    return tf.get_variable("embedding", [WORDS, 3])


def memory(*unknown):
    return fed(noise("memory", 2, 3, 4), *unknown), fed([3, 2], *unknown[:1])


class Countdown(Helper):
    batch_size, sample_ids_shape, sample_ids_dtype = 2, tf.TensorShape([]), tf.int32

    def initialize(self, name=None):
        return tf.tile([False], [2]), tf.ones([2, 3])

    def sample(self, time, outputs, state, name=None):
        return tf.tile([time], [2])

    def next_inputs(self, time, outputs, state, sample_ids, name=None):
        return time >= tf.constant([1, 2]), outputs[:, :3], state


def decode(make, **options):
    helper, cell = make(), rnn.LSTMCell(3)
    decoder = s2s.BasicDecoder(cell, helper, cell.zero_state(2, tf.float32), Dense(WORDS))
    # Steps that overlap would take their random numbers in any order.
    return s2s.dynamic_decode(decoder, maximum_iterations=5, parallel_iterations=1, **options)


def custom():
    own = Countdown()
    return s2s.CustomHelper(own.initialize, own.sample, own.next_inputs)


check_each(
    decode,
    training=lambda: s2s.TrainingHelper(*truth()),
    greedy=lambda: s2s.GreedyEmbeddingHelper(embedding(), [0, 1], 2),
    sampled=lambda: s2s.SampleEmbeddingHelper(embedding(), [0, 1], 2, 0.7, seed=4),
    scheduled=lambda: s2s.ScheduledEmbeddingTrainingHelper(*truth(), embedding(), 0.5, seed=1, scheduling_seed=2),
    scheduled_output=lambda: s2s.ScheduledOutputTrainingHelper(
        *truth(), 0.5, seed=3, next_inputs_fn=lambda y: y[:, :3], auxiliary_inputs=noise("extra", 2, 4, 2)
    ),
    inference=lambda: s2s.InferenceHelper(
        tf.tanh, [WORDS], tf.float32, tf.ones([2, WORDS]), lambda sample: sample[:, 0] > 2
    ),
    subclassed=Countdown,
    custom=custom,
)


@check
def imputed():
    return decode(lambda: s2s.TrainingHelper(*truth()), impute_finished=True, output_time_major=True, scope="named")


def attend(make, **options):
    cell = s2s.AttentionWrapper(rnn.GRUCell(3), make(), alignment_history=True, **options)
    state = cell.zero_state(2, tf.float32).clone(cell_state=tf.constant(noise("state", 2, 3)))
    outputs, state, _ = s2s.dynamic_decode(s2s.BasicDecoder(cell, s2s.TrainingHelper(*truth()), state), False, True)
    histories = [each.stack() for each in tf.nest.flatten(state.alignment_history)]
    return outputs, state._replace(alignment_history=histories)


class Located(s2s.BahdanauAttention):
    def __call__(self, query, state):
        with tf.variable_scope(None, "located"):
            vector = tf.get_variable("vector", [self._num_units])
            score = attention_wrapper._bahdanau_score(self.query_layer(query), self.keys, vector) + state
        alignments = self._probability_fn(score, state)
        return alignments, alignments + state


check_each(
    attend,
    luong=lambda: s2s.LuongAttention(3, *memory(0, 1), scale=True),
    bahdanau=lambda: s2s.BahdanauAttention(5, *memory(0, 1)),
    normalized=lambda: s2s.BahdanauAttention(5, *memory(), normalize=True, score_mask_value=-1.0),
    hard=lambda: s2s.LuongAttention(3, memory()[0], probability_fn=s2s.hardmax),
    monotonic=lambda: s2s.BahdanauMonotonicAttention(5, *memory(), normalize=True, score_bias_init=-1.0),
    recursive=lambda: s2s.LuongMonotonicAttention(3, *memory(), mode="recursive"),
    subclassed=lambda: Located(5, *memory(0, 1)),
)


@check
def two_memories():
    def both():
        return [s2s.LuongAttention(3, *memory()), s2s.BahdanauAttention(2, *memory())]

    return attend(both, attention_layer_size=[2, 3], output_attention=False, name="both")


@check
def given_attention_layer():
    start = tf.ones([2, 3])
    return attend(lambda: s2s.LuongAttention(3, *memory()), attention_layer=Dense(2), initial_cell_state=start)


@check
def hard_monotonic():
    return s2s.monotonic_attention([[0.0, 1, 0, 1], [1, 0, 0, 1]], [[1.0, 0, 0, 0], [0, 1, 0, 0]], "hard")


def beam_search(options):
    options = dict(options)
    tf.add_to_collection("no gradients", True)
    unknown, end = options.pop("unknown", ()), options.pop("end", 2)
    cell = rnn.LSTMCell(3)
    if options.pop("attention", True):
        mechanism = s2s.LuongAttention(3, *s2s.tile_batch(memory(*unknown), 3))
        cell = s2s.AttentionWrapper(cell, mechanism, 4, alignment_history=True)
    start = fed([0, 1], *unknown[:1])
    state = cell.zero_state(tf.size(start) * 3, tf.float32)
    decoder = s2s.BeamSearchDecoder(cell, embedding(), start, end, state, 3, Dense(WORDS), **options)
    results = s2s.dynamic_decode(decoder, maximum_iterations=6)
    return [(each.stack(),) * 2 if isinstance(each, tf.TensorArray) else each for each in tf.nest.flatten(results)]


check_each(beam_search, **{"ends_with_%d" % end: {"attention": False, "end": end} for end in (0, 3, 5)})
check_each(
    beam_search,
    attention={},
    unknown_sizes={"unknown": (0, 1), "end": 1},
    unsorted={"unknown": (0, 1), "reorder_tensor_arrays": False},
    penalties={"length_penalty_weight": 0.8, "coverage_penalty_weight": 0.3, "end": 4},
)


@check
def gather_tree():
    random = np.random.RandomState(0)
    ids, parents = (tf.constant(random.randint(top, size=(5, 4, 3)), tf.int32) for top in (7, 3))
    return s2s.gather_tree(ids, parents, [5, 2, 0, 9], 6)


@check
def sequence_losses():
    arguments = fed(noise("logits", 2, 3, WORDS)), fed([[0, 1, 2], [3, 4, 5]]), tf.constant([[1, 0.5, 0], [2, 0, 0]])
    flags = ["1100", "1000", "0100", "0000", "0011", "0010", "0001", "1001"]
    return [s2s.sequence_loss(*arguments, *(bit == "1" for bit in each)) for each in flags]


def ids(key):
    return tf.unstack(fed((abs(noise(key, 3, 2)) * WORDS).astype("int32"), 1))


def vectors(key):
    return tf.unstack(fed(noise(key, 3, 2, 3), 1))


def projection():
    return tf.get_variable("w", [3, WORDS]), tf.get_variable("b", [WORDS])


def stack():
    return rnn.MultiRNNCell([rnn.BasicLSTMCell(3), rnn.GRUCell(3)])


def unrolled(make):
    return make(ids("source"), ids("target"))


check_each(
    unrolled,
    basic=lambda *_: legacy.basic_rnn_seq2seq(vectors("a"), vectors("b"), stack()),
    tied=lambda *_: legacy.tied_rnn_seq2seq(vectors("a"), vectors("b"), rnn.GRUCell(3), lambda y, step: y * step),
    embedding=lambda *pair: legacy.embedding_rnn_seq2seq(*pair, rnn.LSTMCell(3), WORDS, WORDS, 2, feed_previous=True),
    chosen=lambda *pair: legacy.embedding_rnn_seq2seq(*pair, rnn.GRUCell(3), WORDS, WORDS, 2, projection(), fed(True)),
    embedding_tied=lambda *pair: legacy.embedding_tied_rnn_seq2seq(*pair, rnn.GRUCell(3), WORDS, 2, 4, None, True),
    attention=lambda *pair: legacy.embedding_attention_seq2seq(*pair, stack(), WORDS, WORDS, 2, num_heads=2),
    attention_first=lambda *pair: legacy.embedding_attention_seq2seq(
        *pair, rnn.LSTMCell(3), WORDS, WORDS, 2, 1, projection(), fed(False), initial_state_attention=True
    ),
    one_to_many=lambda source, target: legacy.one2many_rnn_seq2seq(
        source, {"de": target}, rnn.GRUCell(3), {"de": rnn.GRUCell(3)}, WORDS, {"de": WORDS}, 2
    ),
)


@check
def buckets():
    def model(source, target):
        return legacy.embedding_attention_seq2seq(source, target, rnn.GRUCell(3), WORDS, WORDS, 2)

    weights, targets = [tf.constant([1.0, weight]) for weight in (1, 0.5, 0)], ids("next")
    outputs, losses = legacy.model_with_buckets(ids("source"), ids("target"), targets, weights, [(1, 2), (3, 3)], model)
    return outputs, losses, legacy.sequence_loss_by_example(outputs[1], targets, weights, False)


run("seq2seq")
