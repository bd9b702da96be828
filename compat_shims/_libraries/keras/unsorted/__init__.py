"""Entries for the tools, to be moved into their topics."""

from compat_shims.shim import Caveat, Classes, Fit, Hazard, Rewrite, Verdict

_H5PY = "'str' object has no attribute 'decode'"
_MODEL, _LAYER, _OPTIMIZER = "keras.Model", "keras.layers.Layer", "keras.optimizers.Optimizer"

RESULTS = [
    (
        r"keras\..*\b(load_model|model_from_\w+|clone_model|multi_gpu_model|applications\.(\w+\.)?[A-Z]\w+)$",
        _MODEL,
    ),
    (r"keras\.optimizers\.get$", _OPTIMIZER),
]
# The class of the whole, the way to the part, and the part's class.
PARTS = [
    (_MODEL, ".optimizer", _OPTIMIZER),
    (_MODEL, ".layers[]", _LAYER),
    (_MODEL, ".get_layer()", _LAYER),
    ("keras.callbacks.Callback", ".model", _MODEL),
]


SHIMS = [
    Hazard("keras", f"{__name__}.keras_defaults:find", ">=3"),
    Hazard("keras", f"{__name__}.keras_objects:find", ">=3"),
    Hazard("keras", f"{__name__}.keras_file_names:find", ">=3"),
    Hazard("keras", f"{__name__}.ops_on_keras_tensors:find", ">=3"),
    Rewrite("keras", f"{__name__}.accuracy_name:rewrites"),
    Rewrite("keras", f"{__name__}.add_weight:rewrites"),
    Rewrite("keras", f"{__name__}.convolution_geometry:rewrites"),
    Rewrite("keras", f"{__name__}.embedding_length:rewrites"),
    Rewrite("keras", f"{__name__}.generator_methods:rewrites"),
    Rewrite("keras", f"{__name__}.initializer_names:rewrites"),
    Rewrite("keras", f"{__name__}.learning_rate:rewrites"),
    Rewrite("keras", f"{__name__}.predict_classes:rewrites"),
    Rewrite("keras", f"{__name__}.set_session:rewrites"),
    Rewrite("keras", f"{__name__}.stateful_models:rewrites"),
    Caveat("keras", f"{__name__}.stated_eras:runs_a_model"),
    Verdict("keras", "keras", "Which Keras", f"{__name__}.which_keras:which_keras"),
    Classes(
        "keras",
        RESULTS,
        PARTS,
        [_MODEL],
        f"{__name__}.object_classes:guessed_class",
        f"{__name__}.object_classes:as_built",
    ),
    Fit("keras", "<2.4", "h5py", "<3", _H5PY),
    Fit("keras", "<2.3", "tensorflow", "<2", "module 'tensorflow' has no attribute 'get_default_graph'"),
    Fit("keras", ">=3", "tensorflow", ">=2.16", "Keras 3's TensorFlow backend fails to import"),
]
