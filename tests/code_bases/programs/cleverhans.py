# title: CleverHans
# package: cleverhans==3.0.1
# home needs: joblib==0.14.1
# home: tf115
# stack: today
# runs: A classifier trains on adversarial examples, saves and loads, and meets six attacks
# first try: Ran

import numpy as np
import tensorflow as tf
from cleverhans import attacks, serial
from cleverhans.loss import CrossEntropy
from cleverhans.picklable_model import MLP, Conv2D, Flatten, Linear, ReLU, Softmax
from cleverhans.train import train
from cleverhans.utils_tf import model_eval
from outcome import keep, made_up, made_up_weights

images, labels = made_up("images", (8, 6, 6, 1), 0.5) + 0.5, np.eye(3, dtype="float32")[np.arange(8) % 3]
x, y = tf.placeholder(tf.float32, (None, 6, 6, 1)), tf.placeholder(tf.float32, (None, 3))
sess = tf.Session()
model = MLP([Conv2D(2, (3, 3), (2, 2), "SAME"), ReLU(), Flatten(), Linear(3), Softmax()], (None, 6, 6, 1))
sess.run(tf.global_variables_initializer())
for variable, value in zip(model.get_params(), made_up_weights(sess.run(model.get_params()))):
    variable.load(value, sess)

bounds = {"clip_min": 0.0, "clip_max": 1.0}
fgsm = attacks.FastGradientMethod(model, sess=sess)
loss = CrossEntropy(model, smoothing=0.1, attack=lambda inputs: fgsm.generate(inputs, eps=0.1, **bounds))
options = {"nb_epochs": 2, "batch_size": 4, "learning_rate": 0.01}
train(sess, loss, images, labels, args=options, rng=np.random.RandomState(0), var_list=model.get_params(), init_all=False)
keep("accuracy", model_eval(sess, x, y, model.get_logits(x), images, labels, args={"batch_size": 4}))

with sess.as_default():
    serial.save("model.joblib", model)
    loaded = serial.load("model.joblib")
keep("prediction after loading", sess.run(loaded.get_probs(x), {x: images}))

steps = {"eps": 0.2, "eps_iter": 0.05, "nb_iter": 3}
for attack, options in [
    (attacks.FastGradientMethod, {"eps": 0.2, "ord": 2}),
    (attacks.BasicIterativeMethod, steps),
    (attacks.MomentumIterativeMethod, steps),
    (attacks.DeepFool, {"nb_candidate": 2, "max_iter": 3}),
    (attacks.CarliniWagnerL2, {"batch_size": 8, "max_iterations": 20, "binary_search_steps": 2, "initial_const": 10}),
    (attacks.SaliencyMapMethod, {"gamma": 0.2, "y_target": labels}),
]:
    keep(attack.__name__, attack(model, sess=sess).generate_np(images, **options, **bounds))
