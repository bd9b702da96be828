# stack: today
# reference: none
# fails: No module named 'compat_shims'
# compat-shims: keras<2.3
"""Each shim of compile() and of an optimizer's lr works without the others, and stops when it is skipped."""
import compat_shims
import keras
import numpy as np
import pytest

x = np.ones((2, 1), "float32")


def dense():
    return keras.Sequential([keras.Input((1,)), keras.layers.Dense(1, use_bias=False, kernel_initializer="ones")])


def behaviours():
    model = dense()
    model.compile(keras.optimizers.SGD(0.25), "mse", metrics=["mae"])
    results = model.evaluate(x, 3 * x, sample_weight=np.array([1.0, 0.0]), return_dict=True, verbose=0)
    found = {
        "keras.Model.compile.losses": results["loss"] == 4,
        "keras.Model.compile.metrics": "mean_absolute_error" in results,
        "keras.optimizers.Optimizer.lr.presence": "lr" in vars(model.optimizer),
    }
    model.trainable = False
    model.train_on_batch(x, 3 * x)
    found["keras.Model.compile.trainable"] = model.get_weights()[0].item() == 2
    model.optimizer.lr = 0.5
    found["keras.optimizers.Optimizer.lr.assignment"] = model.optimizer.learning_rate.numpy() == 0.5
    try:
        dense().compile("sgd", "mse", sample_weight_mode=None)
    except TypeError:
        return {**found, "keras.Model.compile.arguments": False}
    return {**found, "keras.Model.compile.arguments": True}


everything = behaviours()
assert all(everything.values()), everything
for skipped in everything:
    compat_shims.install(skip=[skipped])
    assert [name for name, is_on in behaviours().items() if not is_on] == [skipped], skipped

# A model that has been compiled goes on training what it did, whatever is installed afterwards.
compat_shims.install(skip=[])
model = dense()
model.compile(keras.optimizers.SGD(0.25), "mse")
compat_shims.install(skip=["keras.Model.fit.nb_epoch"])
model.trainable = False
model.train_on_batch(x, 3 * x)
assert model.get_weights()[0].item() == 2
with pytest.raises(TypeError, match="nb_epoch"):
    model.fit(x, x, nb_epoch=1)

# What Keras or the user's schedule refuses is the program's error, and no fault of a shim.
scheduled = keras.optimizers.SGD(keras.optimizers.schedules.ExponentialDecay(0.1, 1, 0.5))
with pytest.raises(TypeError, match="not settable"):
    scheduled.lr = 0.5


class Broken(keras.optimizers.schedules.LearningRateSchedule):
    def __call__(self, step):
        raise KeyError(keras.backend.standardize_dtype(step.dtype))


with pytest.raises(KeyError, match="float32"):
    keras.optimizers.SGD(Broken()).learning_rate
