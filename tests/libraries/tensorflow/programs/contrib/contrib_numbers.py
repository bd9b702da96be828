# stack: today tf215
# reference: tf115
# fails: No module named 'tensorflow.contrib'
"""The parts of tf.contrib that are ours, against TensorFlow 1.15's numbers."""
import gzip
import os

import numpy as np
import tensorflow as tf
import tensorflow.contrib.slim as slim
import tensorflow.contrib.slim.nets
from tensorflow.contrib import layers, opt
from tensorflow.contrib.framework.python.ops import add_arg_scope, arg_scope
from tensorflow.contrib.layers.python.layers import initializers, utils
from tensorflow.contrib.layers.python.layers import layers as layers_lib
from tensorflow.contrib.learn.python.learn.datasets.mnist import read_data_sets
from tensorflow.contrib.slim.python.slim.nets import resnet_v1
from tensorflow.contrib.tensorboard.plugins import projector

GRID = np.sin(np.arange(20, dtype="float32")).reshape(4, 5)


def close(got, want):
    np.testing.assert_allclose(got, want, rtol=2e-4, atol=2e-6)


def run(fetches):
    with tf.Session() as session:
        session.run([tf.global_variables_initializer(), tf.tables_initializer()])
        return session.run(fetches)


def digest(array):
    """One number that depends on every element and on its place."""
    return np.dot(np.ravel(array), np.cos(np.arange(np.size(array))))


def seeded_initializers():
    made = [
        layers.xavier_initializer(seed=1)([3, 4]),
        initializers.xavier_initializer_conv2d(False, 2)([2, 2, 3, 4]),
        layers.variance_scaling_initializer(seed=3)([5]),
        layers.variance_scaling_initializer(1.0, "FAN_OUT", True, 4)([3, 2, 7], dtype=tf.float64),
    ]
    close(list(map(digest, run(made))), [-2.07381, -0.493674, 0.334057, -0.0752876])


def regularizers():
    weights = tf.constant(GRID)
    both = layers.l1_l2_regularizer(0.1, 0.2)
    assert layers.l2_regularizer(0.0)(weights) is None
    penalties = [layers.l1_regularizer(0.5)(weights), layers.apply_regularization(both, [weights, 2 * weights])]
    close(run(penalties + [tf.losses.get_regularization_loss()]), [6.11865, 8.40302, 8.40302])


def one_arg_scope_by_every_path():
    assert slim.conv2d is layers.conv2d is layers_lib.conv2d and arg_scope is slim.arg_scope

    @add_arg_scope
    def scaled(value, factor=1):
        return value * factor

    with slim.arg_scope([scaled], factor=3):
        assert scaled(2) == 6
    assert utils.two_element_tuple(2) == (2, 2) and projector.ProjectorConfig().embeddings.add() is not None


def resnet():
    tf.reset_default_graph()
    blocks = [resnet_v1.resnet_v1_block("block", 2, 1, 2)]
    with slim.arg_scope(slim.nets.resnet_utils.resnet_arg_scope()):
        with slim.arg_scope([slim.conv2d], weights_initializer=layers.xavier_initializer(seed=1)):
            net, _ = resnet_v1.resnet_v1(tf.constant(GRID.reshape(1, 4, 5, 1)), blocks, 3, include_root_block=False)
    close(run(net)[0, 0, 0], [-0.162424, 1.14393, -1.16905])
    assert len(tf.get_collection(tf.GraphKeys.UPDATE_OPS)) == 8


def embeddings():
    tf.reset_default_graph()
    ids, start = tf.constant([[1, 3, 0], [2, 2, 1]]), tf.constant_initializer(GRID)
    made = [
        layers.embed_sequence(ids, 4, 5, initializer=start, scope="words"),
        layers.embed_sequence(ids, unique=True, scope="words", reuse=True),
        layers.bow_encoder(ids, 4, 5, initializer=start),
        layers.bow_encoder(ids, 4, 5, sparse_lookup=False, initializer=start),
    ]
    close(list(map(digest, run(made))), [-1.43038, -1.43038, -2.38919, -2.06348])
    assert [each.op.name for each in slim.get_model_variables()][:2] == ["words/embeddings", "bow_encoder/embeddings"]


def feature_columns():
    age = layers.real_valued_column("age")
    job = layers.sparse_column_with_keys("job", ["cook", "vet"])
    town = layers.sparse_column_with_hash_bucket("town", 3)
    embedded = layers.embedding_column(town, 1, initializer=tf.constant_initializer([5, 6, 7]))
    columns = [age, layers.one_hot_column(job), layers.bucketized_column(age, [30]), embedded]
    features = {"age": tf.constant([[35.0]]), "job": tf.constant([["vet"]]), "town": tf.constant([["Oslo"]])}
    close(run(layers.input_from_feature_columns(features, columns))[0], [0, 1, 5, 0, 1, 35])


def trained_by(make):
    """A dense and a sparse variable after three steps, as reference variables and as resources."""
    results = []
    for resource in (False, True):
        with tf.Graph().as_default(), tf.Session() as session:
            dense, table = (tf.Variable(GRID, use_resource=resource) for _ in range(2))
            rows = tf.placeholder(tf.int32, [None])
            # The gradients do not read the variables, since in the original that read races with weight decay.
            slope = tf.cos(GRID[0] * tf.cast(tf.reduce_sum(rows), tf.float32))
            step = make().minimize(tf.reduce_sum(dense * slope) + tf.reduce_sum(tf.gather(table, rows) * slope))
            session.run(tf.global_variables_initializer())
            for chosen in ([0, 1], [1, 1, 2], [0, 3]):
                session.run(step, {rows: chosen})
            results.append([*map(digest, session.run([dense, table])), len(tf.global_variables())])
    np.testing.assert_allclose(*results, rtol=1e-4)
    return results[0]


def optimizers():
    rmsprop_with_decay = opt.extend_with_decoupled_weight_decay(tf.train.RMSPropOptimizer)
    close(trained_by(lambda: opt.AdamWOptimizer(0.1, 0.1)), [0.0264836, 0.234042, 8])
    close(trained_by(lambda: opt.MomentumWOptimizer(0.1, 0.1, 0.5)), [0.160955, 0.185516, 4])
    close(trained_by(lambda: rmsprop_with_decay(0.1, learning_rate=0.1)), [0.173471, 0.191738, 6])
    close(trained_by(lambda: opt.NadamOptimizer(0.1)), [0.0189558, 0.155635, 8])
    close(trained_by(lambda: opt.LazyAdamOptimizer(0.1)), [0.0283258, 0.123092, 8])
    close(trained_by(lambda: opt.AdaMaxOptimizer(0.1)), [0.0248147, 0.0981445, 7])
    close(trained_by(lambda: opt.LARSOptimizer(0.1, eeta=0.5, weight_decay=0.1)), [0.0925628, 0.170199, 4])


def averages_are_saved_under_the_variables_names():
    with tf.Graph().as_default(), tf.Session() as session:
        weight = tf.get_variable("weight", initializer=1.0)
        optimizer = opt.MovingAverageOptimizer(tf.train.GradientDescentOptimizer(0.25), 0.5)
        step = optimizer.minimize(weight * weight)
        session.run(tf.global_variables_initializer())
        session.run(step)
        path = optimizer.swapping_saver().save(session, "./averaged")
        assert session.run(weight) == 0.5
    assert tf.contrib.framework.load_variable(path, "weight") == 0.75


def scipy_minimizes():
    # The original could not move resource variables at all.
    for resource in (False, tf.__version__ >= "2"):
        with tf.Graph().as_default(), tf.Session() as session:
            point, other = tf.Variable([7.0, 7.0], use_resource=resource), tf.Variable(0.0, use_resource=resource)
            target = tf.placeholder(tf.float32, [])
            loss = tf.reduce_sum(point ** 2) + (other - target) ** 2
            bounded = opt.ScipyOptimizerInterface(loss, var_to_bounds={point: ([1, -5], np.inf)}, options={"maxiter": 50})
            on_a_line = opt.ScipyOptimizerInterface(loss, [point], [point[0] + point[1] - 2], method="SLSQP")
            session.run(tf.global_variables_initializer())
            seen = []
            bounded.minimize(session, {target: 3}, [loss], loss_callback=seen.append)
            np.testing.assert_allclose([*point.eval(), other.eval(), seen[0], seen[-1]], [1, 0, 3, 107, 1], atol=1e-3)
            on_a_line.minimize(feed_dict={target: 3})
            np.testing.assert_allclose(point.eval(), [1, 1], atol=1e-2)


def datasets():
    tf.reset_default_graph()
    data = tf.contrib.data

    def everything(transformation, source=None):
        rows = (source or tf.data.Dataset.range(7)).apply(transformation).batch(99)
        return run(rows.make_one_shot_iterator().get_next())

    assert everything(data.batch_and_drop_remainder(3)).tolist() == [[0, 1, 2], [3, 4, 5]]
    assert everything(data.sliding_window_batch(2, window_shift=3, window_stride=2)).tolist() == [[0, 2], [3, 5]]
    pairs = tf.data.Dataset.range(3).map(lambda x: (x, {"twice": 2 * x}))
    assert everything(data.sliding_window_batch(2), pairs)[1]["twice"].tolist() == [[0, 2], [2, 4]]
    ragged = tf.data.Dataset.range(3).map(tf.range)
    assert everything(data.padded_batch_and_drop_remainder(2, [None]), ragged).tolist() == [[[0], [0]]]
    assert ragged.apply(data.assert_element_shape(tf.TensorShape([2]))).output_shapes.as_list() == [2]
    assert sorted(everything(data.sloppy_interleave(tf.data.Dataset.range, 2), tf.data.Dataset.range(3))) == [0, 0, 1]
    adding = data.Reducer(lambda _: np.int64(0), lambda total, x: total + x, lambda total: total)
    assert run(data.reduce_dataset(tf.data.Dataset.range(5), adding)) == 10
    with tf.python_io.TFRecordWriter("rows") as writer:
        row = tf.train.Example()
        row.features.feature["id"].int64_list.value.append(4)
        writer.write(row.SerializeToString())
    assert run(data.read_batch_features("rows", 2, {"id": tf.FixedLenFeature([], tf.int64)}))["id"].tolist() == [4, 4]


def tables():
    lookup, words = tf.contrib.lookup, tf.constant(["b", "x"])
    table = lookup.HashTable(lookup.KeyValueTensorInitializer(["a", "b"], [4, 5]), -1, shared_name="letters")
    with tf.Session():
        table.init.run()
        assert table.lookup(words).eval().tolist() == [5, -1]
    with open("words", "w") as file:
        file.write("a\nb\n")
    found = [
        lookup.index_table_from_tensor(mapping=["a", "b"], num_oov_buckets=1).lookup(words),
        lookup.string_to_index(words, ["b"], 9),
        lookup.string_to_index_table_from_file("words").lookup(words),
        lookup.index_to_string(tf.constant([1, 7], tf.int64), ["a", "b"]),
    ]
    assert [each.tolist() for each in run(found)] == [[1, 2], [0, 9], [1, -1], [b"b", b"UNK"]]


def images():
    tf.reset_default_graph()
    image, batch = tf.contrib.image, tf.constant(np.stack([GRID, -GRID])[..., None])
    turn = image.angles_to_projective_transforms(0.3, 4.0, 5.0)
    flow = tf.constant(2 * np.cos(np.arange(80, dtype="float32")).reshape(2, 4, 5, 2))
    warped = image.dense_image_warp(batch, flow)
    turned = image.rotate(batch, [0.4, -1.0], "BILINEAR")
    made = [
        image.rotate(GRID, 0.5),
        turned,
        image.translate(batch[0], [1.5, -1], "BILINEAR"),
        image.transform(batch, image.compose_transforms(turn, [1, 0.2, 0, 0, 1, 1, 0.01, 0]), output_shape=[3, 6]),
        warped,
        *tf.gradients(warped ** 2, [batch, flow]),
        *tf.gradients(turned ** 2, batch),
    ]
    close(list(map(digest, run(made))), [0.149527, 0.945221, -1.9343, 0.237939, -1.06176, 9.28358, 1.68412, 9.42892])


def distributions():
    tfd = tf.contrib.distributions
    first = tfd.MultivariateNormalDiag(GRID[:2], GRID[2] + 2)
    second = tfd.MultivariateNormalDiag(GRID[3], scale_identity_multiplier=0.5)
    made = [first.log_prob(GRID[3]), first.entropy(), first.sample(3, seed=1), tfd.kl_divergence(first, second)]
    close(list(map(digest, run([*made, first.covariance(), first.variance(), tfd.Normal(0.0, 2.0).cdf(GRID)]))), [-13.7617, 15.1419, 11.1383, 71.009, 12.5486, -9.87565, 0.581885])
    made = [
        tfd.percentile(GRID, 50),
        tfd.percentile(GRID, 50.0, 0),
        tfd.percentile(GRID, 30, [-1], "lower", keep_dims=True),
        tfd.percentile(GRID, 30, [0, 1], "higher"),
    ]
    close(list(map(digest, run(made))), [0, -0.713957, 0.818896, -0.536573])


def one_hot_distributions():
    tfd = tf.contrib.distributions
    hard, soft = tfd.OneHotCategorical(GRID), tfd.RelaxedOneHotCategorical(0.5, probs=tf.nn.softmax(GRID))
    made = [hard.sample(3, seed=1), hard.log_prob(np.eye(4, 5, dtype="int32")), hard.mode()]
    made += [tfd.kl_divergence(hard, tfd.OneHotCategorical(-GRID)), soft.sample(2, seed=2)]
    close(list(map(digest, run([*made, soft.log_prob(tf.nn.softmax(-GRID))]))), [-1.56841, -0.00444062, -1.1846, 0.000688115, -1.80459, 0.654689])


def activations():
    made = [tf.contrib.sparsemax.sparsemax(GRID), tf.contrib.nn.alpha_dropout(tf.constant(GRID), 0.7, seed=1)]
    close(list(map(digest, run(made))), [0.09163, -4.36476])


def placement():
    training = tf.contrib.training
    strategy = training.GreedyLoadBalancingStrategy(2, training.byte_size_load_fn)
    with tf.Graph().as_default(), tf.device(tf.train.replica_device_setter(2, ps_strategy=strategy)):
        assert [tf.get_variable(str(size), [size]).device[-1] for size in (9, 2, 3, 5, 1)] == list("01110")


def matching_settles_ties():
    distances = [[0, 0, 1, 0], [0, 0, 0, 2], [1, 0, 0, 0]]
    match = tf.contrib.image.bipartite_match
    every, best_two, first_row = run([match(distances, -1), match(distances, 3, top_k=2), match(distances, [1])])
    close(every.row_to_col_match_indices, [0, 1, 3])
    close(every.col_to_row_match_indices, [0, 1, -1, 2])
    close(best_two[0], [0, 1, -1])
    close(first_row[1], [0, -1, -1, -1])


def mnist():
    os.mkdir("digits")
    for part in ("train", "t10k"):
        for name, array in [("images-idx3", np.arange(28).reshape(7, 2, 2)), ("labels-idx1", np.arange(7))]:
            with gzip.open("digits/%s-%s-ubyte.gz" % (part, name), "wb") as file:
                file.write(np.array([0x800 + array.ndim, *array.shape], ">u4").tobytes() + array.astype("u1").tobytes())
    with tf.Graph().as_default():
        digits = read_data_sets("digits", one_hot=True, validation_size=2, seed=3)
    close(np.concatenate([digits.train.next_batch(3)[1].argmax(1) for _ in range(4)]), [5, 6, 3, 2, 4, 3, 6, 2, 4, 5, 3, 5])
    close(digits.validation.images[1] * 255, [4, 5, 6, 7])
    assert digits.train.epochs_completed == 2 and digits.test.images.dtype == "float32"


seeded_initializers()
regularizers()
one_arg_scope_by_every_path()
resnet()
embeddings()
feature_columns()
optimizers()
averages_are_saved_under_the_variables_names()
scipy_minimizes()
datasets()
tables()
images()
matching_settles_ties()
distributions()
one_hot_distributions()
activations()
placement()
mnist()
