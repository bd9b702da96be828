# title: TensorFlow Probability
# package: tensorflow-probability==0.8.0
# needs: decorator==4.4.2
# home needs: cloudpickle==1.2.2
# home: tf115
# stack: today
# runs: A mixture and a flow are fitted, saved and loaded, and give densities
# first try: Stopped

import tensorflow as tf
import tensorflow_probability as tfp
from outcome import keep, made_up, made_up_weights

tfd, tfb = tfp.distributions, tfp.bijectors
points = made_up("points", (8, 2))
parts = tfd.MultivariateNormalDiag(tf.get_variable("means", [3, 2]), tf.nn.softplus(tf.get_variable("scales", [3, 2])))
mixture = tfd.MixtureSameFamily(tfd.Categorical(logits=tf.get_variable("logits", [3])), parts)
normal = tfd.MultivariateNormalDiag(tf.zeros(2))
flow = tfd.TransformedDistribution(normal, tfb.MaskedAutoregressiveFlow(tfb.masked_autoregressive_default_template([4])))
densities = [mixture.log_prob(points), flow.log_prob(points)]
divergence = tfd.kl_divergence(parts, normal)
loss = tf.reduce_mean(divergence) - tf.reduce_mean(densities)
step = tf.train.AdamOptimizer(0.05).minimize(loss)
saver, weights = tf.train.Saver(), tf.trainable_variables()

with tf.Session() as sess:
    sess.run(tf.global_variables_initializer())
    for variable, value in zip(weights, made_up_weights(sess.run(weights))):
        variable.load(value, sess)
    for number in range(3):
        sess.run(step)
        keep("loss {}".format(number), sess.run(loss))
    saver.save(sess, "./model")

with tf.Session() as sess:
    saver.restore(sess, "./model")
    keep("densities after loading", sess.run(densities))
    keep("seeded samples", sess.run(tfd.Normal(1.0, 2.0).sample(3, seed=1)))
