# title: TensorLayer
# package: tensorlayer==1.11.1
# needs: tqdm==4.64.1 progressbar2==3.38.0 python-utils==2.4.0
# home needs: lxml==4.9.3 imageio==2.9.0 scikit-learn==0.22.2.post1 joblib==0.14.1 matplotlib==3.2.2 cycler==0.11.0 kiwisolver==1.4.5 pyparsing==3.1.4 python-dateutil==2.8.2 requests==2.31.0 urllib3==1.26.18 idna==3.4 certifi==2023.7.22 charset-normalizer==2.1.1
# stack needs: lxml==5.3.0 imageio==2.39.0
# home: tf115
# stack: today
# runs: Its tests of 15 groups of layers; a convolutional network trains, saves, loads and predicts
# first try: Stopped

import numpy as np
import tensorflow as tf
import tensorlayer as tl
from outcome import keep, made_up, made_up_weights, run_tests

images, labels = made_up("images", (8, 8, 8, 1)), np.arange(8) % 3
x, y = tf.placeholder(tf.float32, (None, 8, 8, 1)), tf.placeholder(tf.int64, (None,))


def network(is_train):
    with tf.variable_scope("net", reuse=tf.AUTO_REUSE):
        net = tl.layers.Conv2d(tl.layers.InputLayer(x), 2, (3, 3), b_init=None)
        net = tl.layers.BatchNormLayer(net, act=tf.nn.relu, is_train=is_train)
        net = tl.layers.DeConv2d(tl.layers.MaxPool2d(net), 2, (3, 3))
        return tl.layers.DenseLayer(tl.layers.FlattenLayer(net), 3)


trained, tested = network(True), network(False)
cost = tl.cost.cross_entropy(trained.outputs, y, name="cost")
step = tl.optimizers.AMSGrad(0.01).minimize(cost)
with tf.Session() as sess:
    sess.run(tf.global_variables_initializer())
    tl.files.assign_params(sess, made_up_weights(sess.run(trained.all_params)), trained)
    for _ in range(2):
        for inputs, targets in tl.iterate.minibatches(images, labels, 4):
            sess.run(step, {x: inputs, y: targets})
    keep("cost", sess.run(cost, {x: images, y: labels}))
    tl.files.save_npz_dict(trained.all_params, "model.npz", sess)

with tf.Session() as sess:
    tl.files.load_and_assign_npz_dict("model.npz", sess)
    keep("prediction after loading", tl.utils.predict(sess, tested, images, x, tested.outputs))

groups = """activation basic convolution extend flow_control merge normalization padding pooling recurrent shape
    spatial_transformer stack super_resolution time_distributed"""
run_tests("--pyargs", *["tests.test_layers_" + group for group in groups.split()])
