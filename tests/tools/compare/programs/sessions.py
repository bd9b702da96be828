"""A TensorFlow 1 graph with random operations, a shuffled dataset and a saver, run plainly and then monitored."""
import numpy as np
import tensorflow as tf

x = np.random.RandomState().rand(32, 5).astype("float32")
rows = tf.data.Dataset.from_tensor_slices(x).shuffle(32).repeat().batch(8).make_one_shot_iterator().get_next()
keep = tf.placeholder_with_default(1.0, [])
hidden = tf.layers.dense(rows + tf.random_normal(tf.shape(rows), stddev=0.1), 6, tf.tanh)
hidden = tf.matmul(tf.nn.dropout(hidden, keep), tf.Variable(tf.truncated_normal([6, 4])))
logits = tf.matmul(hidden, tf.get_variable("head", [4, 3], initializer=tf.contrib.layers.xavier_initializer()))
choice = tf.multinomial(logits, 1)
loss = tf.reduce_mean(tf.square(logits - 1))
tf.summary.scalar("loss", loss)
summaries = tf.summary.merge_all()
step = tf.train.get_or_create_global_step()
train = tf.train.AdamOptimizer(0.01).minimize(loss, step)
saver = tf.train.Saver()

with tf.Session() as session:
    tf.global_variables_initializer().run()
    writer = tf.summary.FileWriter("logs")
    for _ in range(3):
        writer.add_summary(session.run([summaries, loss, choice, step, train], {keep: 0.8})[0])
    saver.save(session, "checkpoints/model")
    loss.eval()
    tf.trainable_variables()[0].eval()
with tf.train.MonitoredTrainingSession(checkpoint_dir="checkpoints") as session:
    while True:
        session.run({"loss": loss, "train": train})
