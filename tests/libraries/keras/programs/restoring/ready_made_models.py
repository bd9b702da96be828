# stack: today
# reference: none
# fails: No module named 'compat_shims'
# compat-shims: keras==2.2.4
"""What was saved from today's layers of a ready-made model loads into its old ones, with the same predictions."""
import compat_shims
import keras
import numpy as np
import tensorflow as tf
from keras.src.applications import mobilenet, resnet

IMAGE = np.random.RandomState(0).rand(1, 32, 32, 3).astype("float32")
OPTIONS = {"input_shape": (32, 32, 3), "weights": None, "classes": 3}


def first_blocks(model):
    """They have a shortcut of each kind, and keep the test quick."""
    merges = [layer for layer in model.layers if isinstance(layer, keras.layers.Add)]
    return keras.Model(model.input, merges[3].output)


def from_weights(model):
    model.load_weights("today.weights.h5")


def from_checkpoint(model):
    tf.train.Checkpoint(model=model).read("today").assert_consumed()


for today, old in [
    (mobilenet.MobileNet(alpha=0.25, **OPTIONS), keras.applications.MobileNet(alpha=0.25, **OPTIONS)),
    (first_blocks(resnet.ResNet50(**OPTIONS)), first_blocks(keras.applications.ResNet50(**OPTIONS))),
]:
    assert [layer.name for layer in old.layers] != [layer.name for layer in today.layers]
    today.set_weights([each + 0.05 for each in today.get_weights()])
    today.save_weights("today.weights.h5")
    tf.train.Checkpoint(model=today).write("today")
    for restore in (from_checkpoint, from_weights):
        old.set_weights([0 * each for each in old.get_weights()])
        restore(old)
        np.testing.assert_allclose(old(IMAGE), today(IMAGE), 1e-5)
assert not [each for each in compat_shims.report() if each["event"] == "failed"]
