# title: ALBERT
# package: albert-tensorflow==1.1
# home: tf115
# stack: today
# runs: Its tests of the model and the optimizer; a tiny model trains with LAMB, saves, loads and predicts
# first try: Ran

import numpy as np
import tensorflow as tf
from albert import lamb_optimizer, modeling
from outcome import keep, made_up, made_up_weights, run_tests

config = modeling.AlbertConfig(
    20, embedding_size=4, hidden_size=8, num_hidden_layers=2, num_attention_heads=2, intermediate_size=8
)
words = tf.constant(np.arange(10).reshape(2, 5), tf.int32)
model = modeling.AlbertModel(config, is_training=False, input_ids=words)
weights = tf.trainable_variables()
loss = tf.losses.mean_squared_error(made_up("y", (2, 8)), model.get_pooled_output())
# `create_optimizer` reads and raises the global step in no fixed order, so its numbers vary at home too.
step = lamb_optimizer.LAMBOptimizer(0.01, weight_decay_rate=0.01, exclude_from_weight_decay=["bias"]).minimize(loss)

with tf.Session() as sess:
    sess.run(tf.global_variables_initializer())
    for variable, value in zip(weights, made_up_weights(sess.run(weights))):
        variable.load(value, sess)
    for number in range(4):
        sess.run(step)
        keep("loss {}".format(number), sess.run(loss))
    tf.train.Saver().save(sess, "./albert")

tf.reset_default_graph()
model = modeling.AlbertModel(config, is_training=False, input_ids=tf.constant([[3, 1, 2]]))
names, _ = modeling.get_assignment_map_from_checkpoint(tf.trainable_variables(), "./albert")
tf.train.init_from_checkpoint("./albert", names)
with tf.Session() as sess:
    sess.run(tf.global_variables_initializer())
    keep("prediction after loading", sess.run(model.get_sequence_output()))

run_tests("--pyargs", "albert.modeling_test", "albert.optimization_test")
