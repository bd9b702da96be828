"""Compares graphs with what TensorFlow 1.15 made of them.

A check builds a graph and returns tensors. What is compared: the variables' names, shapes and constant initial values;
then, with weights drawn from each variable's name, the tensors, their static shapes, the gradients, the regularisation
losses, and the variables after the update ops have run.

To record, run a program from its own folder on TensorFlow 1.15 with the argument `record`.
"""
import json
import sys
import traceback
import warnings
import zlib

import numpy as np
import tensorflow as tf

CHECKS = {}


def check(function):
    CHECKS[function.__name__] = function
    return function


def check_each(build, **variants):
    for name, variant in variants.items():
        CHECKS[build.__name__ + "." + name] = lambda variant=variant: build(variant)


def noise(key, *shape):
    return np.random.RandomState(zlib.crc32(key.encode())).uniform(-1, 1, shape).astype("float32")


def fed(value, *unknown):
    """A tensor whose value, and sizes on the given axes, are not known while the graph is built."""
    value = np.asarray(value)
    value = value.astype("int32") if value.dtype == "int64" else value
    shape = [None if axis in unknown else size for axis, size in enumerate(value.shape)]
    tensor = tf.placeholder(value.dtype, shape)
    tf.add_to_collection("feeds", (tensor, value))
    return tensor


def digest(value):
    """The shape and two weighted sums, which any wrong or misplaced element would change."""
    value = np.asarray(value)
    flat = np.clip(value.astype("float64"), -100, 100).ravel()
    sums = [float("%.6g" % flat.dot(noise(key, flat.size))) for key in "ab"]
    return ["%s%s" % (value.dtype, list(value.shape))] + sums


def observe(build):
    tensors = tf.nest.flatten(build()) + tf.get_collection(tf.GraphKeys.REGULARIZATION_LOSSES)
    variables = {each.op.name: each for each in tf.global_variables()}
    feeds = dict(tf.get_collection("feeds"))
    seen = {"shapes": [str(each.shape.as_list()) if each.shape.ndims is not None else "?" for each in tensors]}
    trained = {each.op.name: each for each in tf.trainable_variables()}
    floats = [tf.reduce_sum(tf.sin(tf.cast(each, tf.float32))) for each in tensors if each.dtype.is_floating]
    wanted = dict(trained, **{"input %d" % k: each for k, each in enumerate(feeds) if each.dtype.is_floating})
    gradients = {}
    if floats and not tf.get_collection("no gradients"):
        gradients = dict(zip(wanted, tf.gradients(floats, list(wanted.values()))))
    gradients = {name: tf.convert_to_tensor(each) for name, each in gradients.items() if each is not None}
    start = tf.global_variables_initializer()
    plain = tf.GraphOptions(optimizer_options=tf.OptimizerOptions(opt_level=tf.OptimizerOptions.L0))
    plain.rewrite_options.disable_meta_optimizer = True
    with tf.Session(config=tf.ConfigProto(graph_options=plain)) as session:
        session.run(start)
        first = session.run(variables)
        session.run(start)
        second = session.run(variables)
        for name, variable in variables.items():
            is_constant = np.array_equal(first[name], second[name])
            seen["start " + name] = [name in trained] + digest(first[name])[: 3 if is_constant else 1]
            value = noise(name, *first[name].shape)
            is_positive = any(word in name for word in ("variance", "stddev", "period", "ratio_on"))
            variable.load(abs(value) + 0.5 if is_positive else value, session)
        values, gradients = session.run([tensors, gradients], feeds)
        seen.update(("output %d" % k, digest(value)) for k, value in enumerate(values))
        seen.update(("gradient " + name, digest(value)) for name, value in gradients.items())
        updates = tf.get_collection(tf.GraphKeys.UPDATE_OPS)
        seen["updates"] = [str(len(updates))]
        if updates:
            session.run(updates, feeds)
            seen.update(("after " + name, digest(value)) for name, value in session.run(variables).items())
    return seen


def agree(got, want):
    def same(a, b):
        return np.isclose(a, b, rtol=1e-3, atol=2e-4) if isinstance(b, float) else a == b

    return got is not None and want is not None and len(got) == len(want) and all(map(same, got, want))


def run(name):
    warnings.simplefilter("ignore")
    tf.logging.set_verbosity(tf.logging.ERROR)
    path, results, faults = "data/%s.json" % name, {}, []
    for key, build in CHECKS.items():
        with tf.Graph().as_default():
            try:
                results[key] = observe(build)
            except Exception:
                faults.append(key + ": " + traceback.format_exc(-5)[-1500:])
    if sys.argv[1:] == ["record"]:
        rows = ["%s:%s" % (json.dumps(key), json.dumps(seen, separators=",:")) for key, seen in results.items()]
        with open(path, "w") as file:
            file.write("{\n" + ",\n".join(rows) + "\n}\n")
    with open(path) as file:
        recorded = json.load(file)
    for key, seen in results.items():
        for fact in sorted({*seen, *recorded[key]}):
            if not agree(seen.get(fact), recorded[key].get(fact)):
                faults.append("%s, %s: %s, but 1.15 gave %s" % (key, fact, seen.get(fact), recorded[key].get(fact)))
    assert not faults, "\n" + "\n".join(faults)
    print(len(results), "graphs agree with TensorFlow 1.15")
