# stack: today
# reference: none
# fails: Argument(s) not recognized
# compat-shims: keras<2.3
"""Where Keras lacks a private attribute, the shims that need it say so, strict mode stops, and the rest work."""
import contextlib
import io
import sys

import keras
import numpy as np
import pytest

x = np.ones((2, 1), "float32")
keras.optimizers.SGD(lr=0.25)

import compat_shims
from compat_shims._libraries.keras.shared import internals
from compat_shims.toolkit import Refusal


@contextlib.contextmanager
def without(row, **settings):
    """Keras itself goes on working, as it would had it renamed the attribute. Yields what is logged meanwhile."""
    name, before, logged = row.name, len(compat_shims.report()), []
    row.name += "_renamed"
    try:
        # The test runner takes a shim's failure on the console for a failure of the program.
        with contextlib.redirect_stderr(io.StringIO()):
            compat_shims.install(**{"strict": False, **settings})
            yield logged
    finally:
        row.name = name
        logged += compat_shims.report()[before:]
        compat_shims.install(strict=False)


def failures(logged):
    return {each["name"]: each["message"] for each in logged if each["event"] == "failed"}


def dense():
    return keras.Sequential([keras.layers.Dense(1, use_bias=False, kernel_initializer="ones", input_dim=1)])


def compiled():
    model = dense()
    model.compile(keras.optimizers.SGD(lr=0.25), "mse", metrics=["mae"])
    return model


# A private module of Keras's that a lazily loaded implementation imports.
with pytest.MonkeyPatch.context() as patch, contextlib.redirect_stderr(io.StringIO()):
    patch.setitem(sys.modules, "keras.src.layers.merging.base_merge", None)
    assert dense()(x).numpy().tolist() == dense()(x).numpy().tolist() == [[1], [1]]
    (message,) = failures(compat_shims.report()).values()
    assert "keras.layers.Layer.compute_mask" in message and "base_merge" in message, message

# In an Adapt: logged under its ID, while the other shims of compile() give their old numbers.
with without(internals.compile_metrics) as logged:
    model = compiled()
    results = model.evaluate(x, 3 * x, sample_weight=np.array([1.0, 0.0]), return_dict=True, verbose=0)
    model.trainable = False
    model.train_on_batch(x, 3 * x)
assert results["loss"] == 4 and model.get_weights()[0].item() == 2
assert sorted(failures(logged)) == [f"the shim for keras.Model.compile.{name}" for name in ("metrics", "results")]
for message in failures(logged).values():
    assert "goes on without it" in message and f"Keras {keras.__version__} lacks" in message
    assert "keras.Model._compile_metrics_renamed" in message

with without(internals.compile_metrics, strict=True), pytest.raises(Refusal, match="compile.*_compile_metrics_renamed"):
    compiled()

# In a Step.
with without(internals.call_signature) as logged:
    type("Own", (keras.layers.Layer,), {})()
assert "the shim for keras.layers.Layer.subclasses" in failures(logged), logged

# In a Patch, which stays out rather than break every model.
with without(internals.inbound_nodes) as logged:
    layer = dense().layers[0]
    # In a Fallback's property, where hasattr() would swallow an AttributeError.
    with pytest.raises(internals.MissingInternal, match="_inbound_nodes_renamed"):
        hasattr(layer, "output_shape") or layer.output_shape
assert list(failures(logged)) == [
    "the shim for keras.Sequential.input",
    "the shim for keras.backend.function.repeated_calls",
], logged

# In a wrapper on one layer, long after its Step ran.
with without(internals.moments) as logged:
    with pytest.raises(internals.MissingInternal, match="_moments_renamed"):
        keras.layers.BatchNormalization()(x, training=True)
assert "keras.layers.BatchNormalization._moments_renamed" in [each["name"] for each in logged]

# A mark that only some tensors have must not seem to be absent from all.
with without(internals.keras_mask), pytest.raises(internals.MissingInternal, match="_keras_mask_renamed"):
    compiled().evaluate(x, x, verbose=0)

# Nor may a write land on a name that Keras never reads.
model = compiled()
with without(internals.trainable), pytest.raises(internals.MissingInternal, match="_trainable_renamed"):
    model.trainable = False
    model.train_on_batch(x, 3 * x)
