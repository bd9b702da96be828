# stack: today
# reference: none
# fails: FAILED
"""Today's code restores what TensorFlow 2.2 and 2.15 saved. Each model must predict, and go on training, as it did
there. scripts/write_old_checkpoints.py writes the files and records the numbers."""
import json
import traceback
import zipfile
from pathlib import Path

import compat_shims
import h5py
import keras
import numpy as np
import pytest
import tensorflow as tf
from keras import layers as L

from data import saved_objects as objects
from data.saved_objects import NUMBERS, TEXTS, X, step

RECORDED = json.loads(Path("data/predictions.json").read_text())
failed = []


def check(function):
    try:
        function()
    except BaseException:
        print("FAILED", function.__name__, traceback.format_exc(limit=-7), flush=True)
        failed.append(function.__name__)


def same(found, name, index=0):
    np.testing.assert_allclose(np.ravel(found), RECORDED[name][index], rtol=2e-4, atol=2e-5)


def resumes(name, model, optimizer, take_step=step):
    checkpoint = tf.train.Checkpoint(model=model, optimizer=optimizer, epoch=tf.Variable(0))
    status = checkpoint.restore(tf.train.CheckpointManager(checkpoint, "data/" + name, 1).latest_checkpoint)
    same(model(X), name)
    assert int(checkpoint.epoch) == 5 and int(optimizer.iterations) == 2
    status.assert_consumed()
    take_step(model, optimizer)
    same(model(X), name, 1)


@check
def nested_models():
    resumes("nested", objects.nested(), keras.optimizers.SGD(0.5, 0.9))


@check
def hyperparameters_and_slots_of_2_2():
    resumes("tf22_nested", objects.nested(False), keras.optimizers.RMSprop(0.5, 0.1, 0.1))


@check
def subclassed_model_that_is_not_built():
    resumes("net", objects.Net(), keras.optimizers.Adam())


@check
def optimizer_that_is_built_in_a_graph():
    resumes("tf22_net", objects.Net(), keras.optimizers.Adam(), tf.function(step))


@check
def layers_in_a_module():
    """Today's Nadam has another formula, so its state is compared and not its next step."""
    holder, optimizer = objects.Holder(), keras.optimizers.Nadam()
    tf.train.Checkpoint(model=holder, optimizer=optimizer).restore("data/holder/ckpt-1").expect_partial()
    same(holder(X), "holder")
    optimizer.build([*holder.parts[0].weights, holder.gain])
    state = [variable.numpy().tolist() for variable in optimizer.variables]
    saved = tf.train.load_checkpoint("data/holder/ckpt-1")
    keys = [key for key in saved.get_variable_to_shape_map() if "SLOT" in key or "momentum_cache" in key]
    assert len(keys) == 7 and all(saved.get_tensor(key).tolist() in state for key in keys)


@check
def optimizer_that_comes_with_compile():
    """The keys that `save_weights` gives a compiled model."""
    model = objects.nested()
    model.compile(keras.optimizers.Adam(0.1), "mse")
    step(model, model.optimizer)
    model.save_weights("compiled")
    copy = objects.nested()
    copy.load_weights("compiled")
    copy.compile(keras.optimizers.Adam(), "mse")
    for each in (model, copy):
        step(each, each.optimizer)
    np.testing.assert_allclose(copy(X), model(X), rtol=1e-5)


@check
def model_that_is_built_by_fit():
    model, optimizer = objects.Net(), keras.optimizers.Adam()
    model.compile(optimizer, "mse", run_eagerly=True)
    tf.train.Checkpoint(model=model, optimizer=optimizer).read("data/net/ckpt-1").expect_partial()
    model.fit(X, np.ones((2, 4, 2)), verbose=0)
    same(model(X), "net", 1)


@check
def model_that_is_attached_later_and_built_in_a_graph():
    checkpoint = tf.train.Checkpoint()
    checkpoint.restore("data/net/ckpt-1").expect_partial()
    checkpoint.model = model = objects.Net()
    same(tf.function(lambda: model(tf.constant(X)))(), "net")


@check
def the_later_of_two_checkpoints_wins():
    checkpoint = tf.train.Checkpoint(model=objects.Net())
    for name in ("net", "tf22_net"):
        checkpoint.restore(f"data/{name}/ckpt-1").expect_partial()
    same(checkpoint.model(X), "tf22_net")


@check
def module_inside_a_model():
    class Outer(keras.Model):
        def __init__(self):
            super().__init__()
            self.first, self.holder = L.Dense(3), objects.Holder()

        def call(self, x):
            return self.holder(self.first(x))

    model, copy = Outer(), Outer()
    expected = model(X)
    model.save_weights("outer")
    copy.load_weights("outer")
    np.testing.assert_array_equal(copy(X), expected)


@check
def optimizer_that_keras_3_saved():
    models, optimizers = [objects.nested(), objects.nested()], [keras.optimizers.Adam(), keras.optimizers.Adam()]
    step(models[0], optimizers[0])
    optimizers[1].build(models[1].trainable_variables)
    path = tf.train.Checkpoint(model=models[0], optimizer=optimizers[0]).write("today")
    tf.train.Checkpoint(model=models[1], optimizer=optimizers[1]).read(path).assert_consumed()
    for saved, restored in zip(*(optimizer.variables for optimizer in optimizers)):
        np.testing.assert_array_equal(restored, saved)


@check
def statistics_and_bins():
    for path in ("numeric/weights", "numeric.h5"):
        model = objects.numeric(False)
        model.load_weights("data/" + path)
        same(model(NUMBERS), "numeric")
    model.save_weights("again")
    model = objects.numeric(False)
    model.load_weights("again").assert_existing_objects_matched()
    same(model(NUMBERS), "numeric")
    model = objects.numeric(False)
    tf.train.Checkpoint(model).read("data/numeric/weights").assert_consumed()
    same(model(NUMBERS), "numeric")
    for path in ("numeric.h5", "numeric.keras"):
        same(keras.models.load_model("data/" + path)(NUMBERS), "numeric")


@check
def vocabularies_in_an_archive():
    model = keras.models.load_model("data/textual.keras")
    same(model(objects.texts()), "textual")
    model.save("again.keras")
    same(keras.models.load_model("again.keras")(objects.texts()), "textual")


@check
def vocabularies_in_a_saved_model():
    same(keras.models.load_model("data/textual").predict(objects.texts(), verbose=0), "textual")


@check
def vocabulary_in_a_checkpoint_of_2_2():
    words = L.TextVectorization(output_sequence_length=3)
    model = keras.Sequential([keras.Input((1,), dtype="string"), words, L.Embedding(9, 1)])
    model.load_weights("data/tf22_words/weights")
    same(model(tf.constant(TEXTS)), "tf22_words")


@check
def what_is_left_is_named():
    with zipfile.ZipFile("data/textual.keras") as whole, zipfile.ZipFile("cut.keras", "w") as cut:
        for name in whole.namelist():
            if "integer_lookup" not in name:
                cut.writestr(name, whole.read(name))
    with pytest.raises(ValueError, match="no vocabulary for layer 'integer_lookup'"):
        keras.models.load_model("cut.keras")
    holder = objects.Holder()
    holder.parts = [L.PReLU()]
    holder.parts[0].build((1, 2))
    checkpoint = tf.train.Checkpoint(optimizer=keras.optimizers.Nadam(), model=holder)
    with pytest.raises(ValueError, match="no values for .*alpha.* no place for model/parts/0/kernel"):
        checkpoint.restore("data/holder/ckpt-1")
    whole = objects.nested()
    for model, text in [
        (keras.Model(whole.input, whole.layers[2].output), "has no layers for model/layer_with_weights-2/"),
        (keras.Model(whole.input, L.Dense(1, name="head")(whole.output)), "has no values for head/kernel, head/bias"),
    ]:
        tf.train.Checkpoint(model=model).restore("data/nested/ckpt-1").expect_partial()
        assert text in compat_shims.report()[-1]["message"]
    with pytest.raises(ValueError, match="none of the weights"):
        objects.nested().load_weights("data/nested/ckpt-1")


@check
def resnet_with_its_old_names():
    """The shortcut came after the last convolution of its block, and has the same shape in the first one."""
    model = keras.applications.ResNet50(weights=None, include_top=False, input_shape=(32, 32, 3))
    model = keras.Model(model.input, model.get_layer("conv2_block1_add").output)
    parts = {"conv1": "conv1_conv", "bn_conv1": "conv1_bn"}
    for old, new in [("2a", 1), ("2b", 2), ("2c", 3), ("1", 0)]:
        parts.update({f"res2a_branch{old}": f"conv2_block1_{new}_conv", f"bn2a_branch{old}": f"conv2_block1_{new}_bn"})

    def write(path, groups):
        with h5py.File(path, "w") as file:
            file.attrs.update(keras_version="2.2.4", layer_names=list(groups))
            for group, arrays in groups.items():
                file.create_group(group).attrs["weight_names"] = list(arrays)
                file[group].update(arrays)

    groups = {
        old: {f"{old}/{w.name}:0": np.full(w.shape, at, "float32") for w in model.get_layer(new).weights}
        for at, (old, new) in enumerate(parts.items())
    }
    write("flat.h5", groups)
    write("nested.h5", {"resnet50": {name: array for arrays in groups.values() for name, array in arrays.items()}})
    outer = keras.Sequential([model])
    for target, path, by_name in [(model, "flat.h5", True), (model, "flat.h5", False), (outer, "nested.h5", False)]:
        model.set_weights([-np.ones(w.shape) for w in model.weights])
        target.load_weights(path, by_name=by_name)
        for at, new in enumerate(parts.values()):
            assert all((w == at).all() for w in model.get_layer(new).get_weights()), (path, new)
    assert model.get_layer("conv1_bn").epsilon == 1e-3


assert not failed, failed
