# stack: today
# reference: tf115
# fails: No module named 'tensorflow.contrib'
"""An eager program of 2018, with tfe and contrib's summaries."""
import glob

import numpy as np
import tensorflow as tf
from tensorflow.contrib.eager.python import tfe

tf.enable_eager_execution()


def gradients_and_checkpoints():
    weight = tfe.Variable(3.0, name="weight")
    optimizer = tf.train.GradientDescentOptimizer(0.1)
    gradients = tfe.implicit_gradients(lambda x: (weight - tf.cast(x, tf.float32)) ** 2)
    for x in tfe.Iterator(tf.data.Dataset.range(2)):
        optimizer.apply_gradients(gradients(x))
    saver = tfe.Saver([weight])
    path = saver.save("./weights", global_step=2)
    weight.assign(0.0)
    saver.restore(path)
    np.testing.assert_allclose(weight.numpy(), 2.12, rtol=1e-6)
    assert tfe.gradients_function(tfe.defun(lambda x: x ** 3))(tf.constant(2.0))[0].numpy() == 12


def metrics_and_summaries():
    summary = tf.contrib.summary
    step, loss, accuracy = tf.train.get_or_create_global_step(), tfe.metrics.Mean("loss"), tfe.metrics.Accuracy()
    accuracy([1, 2, 3], [1, 0, 3], weights=[1, 2, 1])
    assert accuracy.result().numpy() == 0.5
    writer = summary.create_file_writer("logs")
    with writer.as_default(), summary.record_summaries_every_n_global_steps(2):
        for value in (1.0, 2.0, 6.0):
            loss(value)
            summary.scalar("value", value)
            loss.result()
            step.assign_add(1)
    writer.close()
    events = tf.train.summary_iterator(glob.glob("logs/*")[0])
    found = [(event.step, each.tag, each.simple_value) for event in events for each in event.summary.value]
    assert found == [(0, "value", 1), (0, "loss", 1), (2, "value", 6), (2, "loss", 3)], found


def keras_by_its_first_name():
    from tensorflow.contrib.keras.api.keras.layers import Dense

    layer = Dense(
        1,
        kernel_initializer=tf.contrib.layers.xavier_initializer(seed=1),
        kernel_regularizer=tf.contrib.layers.l2_regularizer(0.5),
    )
    model = tf.contrib.keras.models.Sequential([layer])
    model(tf.ones([1, 3]))
    np.testing.assert_allclose(model.losses[0], 0.25 * (layer.get_weights()[0] ** 2).sum(), rtol=1e-6)


gradients_and_checkpoints()
metrics_and_summaries()
keras_by_its_first_name()
