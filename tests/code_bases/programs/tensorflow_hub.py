# title: TensorFlow Hub
# package: tensorflow-hub==0.7.0
# stack needs: tensorflow-estimator==2.15.0
# home: tf115
# stack: today
# runs: A `hub.Module` is exported, fine-tuned, exported again and applied
# first try: Stopped

import tensorflow as tf
import tensorflow_hub as hub
from outcome import keep, made_up


def embedder():
    words = tf.placeholder(tf.string, [None])
    table = tf.get_variable("table", initializer=made_up("table", (5, 3)), regularizer=tf.nn.l2_loss)
    hub.add_signature(inputs=words, outputs=tf.nn.embedding_lookup(table, tf.string_to_hash_bucket_fast(words, 5)))


with tf.Graph().as_default(), tf.Session() as sess:
    module = hub.Module(hub.create_module_spec(embedder))
    sess.run(tf.global_variables_initializer())
    module.export("first", sess)

with tf.Graph().as_default(), tf.Session() as sess:
    module = hub.Module("first", trainable=True)
    loss = tf.reduce_mean((module(["cat", "dog"]) - 1) ** 2) + tf.losses.get_regularization_loss()
    step = tf.train.GradientDescentOptimizer(0.1).minimize(loss)
    sess.run(tf.global_variables_initializer())
    for number in range(3):
        sess.run(step)
        keep("loss {}".format(number), sess.run(loss))
    module.export("tuned", sess)

with tf.Graph().as_default():
    vectors = hub.Module("tuned")(["cat", "bird"])
    with tf.train.MonitoredSession() as sess:
        keep("vectors after loading", sess.run(vectors))
