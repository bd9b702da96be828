"""Keras 3 emptied keras.backend. It left most functions in tf.keras.backend, for TensorFlow's tensors only."""

import sys
from functools import partial
from importlib import import_module
from typing import Any, Dict, List, Optional

from compat_shims._libraries.keras.dialect import same_keras
from compat_shims._libraries.keras.shared import age, internals
from compat_shims.shim import Adapt, Alias, Copyable, Fallback, Hazard, Patch, Portable, Rewrite
from compat_shims.toolkit import Call, Change, is_running, resolve

# tf.keras.backend still has these, and they work on anything that TensorFlow's operations take.
_PLAIN = """
    abs all any arange argmax argmin batch_get_value batch_normalization cast clip constant conv2d conv2d_transpose
    conv3d cos cumprod cumsum depthwise_conv2d dropout elu equal exp expand_dims flatten gather greater
    greater_equal in_top_k int_shape is_sparse l2_normalize less less_equal log max maximum min minimum name_scope
    not_equal one_hot ones_like permute_dimensions pool2d pool3d pow prod random_bernoulli random_normal
    random_normal_variable random_uniform random_uniform_variable reshape reverse round separable_conv2d shape sigmoid
    sign sin softplus softsign spatial_2d_padding spatial_3d_padding square squeeze stack sum tanh temporal_padding
    tile to_dense transpose truncated_normal zeros_like
""".split()

# It has these too, but they fail on Keras 3's own tensors and variables, or mean something else than they once did.
_FRAGILE = """
    batch_dot batch_flatten batch_set_value bias_add binary_crossentropy binary_focal_crossentropy cast_to_floatx
    categorical_crossentropy categorical_focal_crossentropy concatenate conv1d count_params ctc_batch_cost ctc_decode
    ctc_label_dense_to_sparse dot dtype eval foldl foldr get_value gradients hard_sigmoid map_fn mean
    moving_average_update ndim relu repeat repeat_elements resize_images resize_volumes rnn set_value softmax
    sparse_categorical_crossentropy sqrt std stop_gradient switch update update_add update_sub var variable
    eye ones zeros
""".split()

KEPT_IN_TF_KERAS = frozenset(_PLAIN + _FRAGILE)

_K = "keras.backend."
_FORMATS = "compat_shims._libraries.keras.shared.data_formats:"
_OPS = "use keras.ops"
_TRAINING = "pass training= to the layer or model"
_SEQUENTIAL_BUILD = ("build", "keras.src.models.sequential")
_REPEATS, _NODE = _K + "function.repeated_calls", "keras.src.ops.node.Node"
_REPEATS_ADVICE: Dict[str, Any] = {
    "reason": "Two calls of a layer on one tensor are two values, each with its own random numbers and gradient.",
    "fix": "build a keras.Model with both as outputs",
}
_SESSION: Dict[str, Any] = {
    "fidelity": "approximate",
    "reason": "Keras 3 runs in no session: this one evaluates Keras's tensors, but its options do not bind Keras.",
}
# Modules that a star import brought into keras.backend along with the functions.
_PASSED_ON = {
    "control_flow_ops": "ops.control_flow_ops",
    "ctc": "ops.ctc_ops",
    "device_lib": "client.device_lib",
    "functional_ops": "ops.functional_ops",
    "moving_averages": "training.moving_averages",
    "tensor_array_ops": "ops.tensor_array_ops",
    "tf_ops": "framework.ops",
}


def _lost(file: str, names: str, removed: str, fix: str, **common: Any) -> List[Fallback]:
    common.update(removed=removed, fix=fix)
    return [Fallback(_K + name, build=partial(_stand_in, file, name), **common) for name in names.split()]


def _stand_in(file: str, name: str) -> Any:
    """Ours on Keras 3. Keras 2 has its own, though not always in the public module."""
    if is_running("keras", ">=3"):
        return getattr(import_module(f"{__name__}.{file}"), name)
    if is_running("keras", ">=2.4,<2.5"):
        return resolve("tensorflow.python." + _K + name)
    return resolve(("keras.src.backend." if is_running("keras", ">=2.13") else _K) + name)


def _get_available_gpus() -> List[str]:
    return [device.name for device in resolve("tensorflow.config.list_logical_devices")("GPU")]


def _mark_repeated_call(call: Call) -> None:
    """Sequential repeats its calls at each add(), and those stand for one value. Any other repeat is a new value."""
    call.proceed()
    node = call.instance
    if len(node.input_tensors) != 1:
        return
    earlier = (each for each in internals.inbound_nodes(node.operation) if each is not node)
    if not any(given is node.input_tensors[0] for each in earlier for given in each.input_tensors):
        return
    frame: Any = sys._getframe()
    while frame and (frame.f_code.co_name, frame.f_globals.get("__name__")) != _SEQUENTIAL_BUILD:
        frame = frame.f_back
    # Standalone Keras remembered what a model gave for a tensor.
    is_remembered = isinstance(node.operation, resolve("keras.Model")) and age.current().is_standalone_before("2.4")
    if frame is None and not is_remembered:
        node.note_repeat = call.note


def _watch_for_gradients(change: Change) -> None:
    facts = change.code.facts if change.code else None
    if facts and any(use.name.endswith(_K + "gradients") for use in facts.uses):
        change.wrap(_NODE, _mark_repeated_call)


def _renamed(old: str, new: str, removed: Optional[str]) -> Alias:
    return Alias(_K + old, new, removed=removed, dates_code=removed is not None)


SHIMS = [
    *(
        Alias(_K + name, same_keras("tensorflow.keras.backend." + name), removed="3.0", dates_code=False)
        for name in sorted(KEPT_IN_TF_KERAS)
    ),
    *(
        Adapt(
            _K + name,
            f"{__name__}.fragile_functions:rescue",
            changed="3.0",
            fix="use keras.ops, or a variable's own assign() and numpy()",
        )
        for name in _FRAGILE
    ),
    *_lost(
        "graph_functions", "function placeholder is_placeholder", "3.0", "build a keras.Model, and use tf.GradientTape"
    ),
    *_lost("learning_phase", "learning_phase in_train_phase in_test_phase", "3.0", _TRAINING),
    *_lost("learning_phase", "set_learning_phase learning_phase_scope", "3.0", _TRAINING),
    *_lost(
        "keras_session", "get_session set_session", "3.0", "remove it, and set devices up with tf.config", **_SESSION
    ),
    *_lost("keras_session", "get_graph reset_uids manual_variable_initialization", "3.0", "remove it"),
    *_lost("lost_operations", "normalize_batch_in_training local_conv1d local_conv2d print_tensor", "3.0", _OPS),
    *_lost("lost_operations", "separable_conv1d conv3d_transpose slice size is_tensor", "3.0", _OPS, dates_code=False),
    *_lost("lost_operations", "logsumexp identity", "3.0", _OPS, dates_code=False),
    *_lost("keras_session", "symbolic eager", "2.4", "remove the decorator"),
    *(
        Fallback(_K + name, _FORMATS + name, removed="2.4", fix=fix)
        for name, fix in [
            ("image_dim_ordering", "call image_data_format()"),
            ("set_image_dim_ordering", "call set_image_data_format()"),
        ]
    ),
    Copyable(_FORMATS.rstrip(":")),
    Fallback(_K + "_get_available_gpus", _get_available_gpus, fix='call tf.config.list_logical_devices("GPU")'),
    Fallback(_K + "_BACKEND", build=lambda: resolve(_K + "backend")(), fix="call backend()", dates_code=False),
    Fallback(_K + "_SYMBOLIC_SCOPE", build="threading:local", removed="2.4", fix="remove it"),
    Fallback(_K + "_EPSILON", build=lambda: resolve(_K + "epsilon")(), fix="call epsilon()", dates_code=False),
    Fallback(_K + "normalize_data_format", _FORMATS + "normalize_data_format", removed="2.4"),
    _renamed("random_binomial", _K + "random_bernoulli", "3.0"),
    _renamed("lesser", _K + "less", "2.0"),
    _renamed("lesser_equal", _K + "less_equal", "2.0"),
    _renamed("get_variable_shape", _K + "int_shape", "2.4"),
    _renamed("_to_tensor", "tensorflow.convert_to_tensor", None),
    _renamed("control_dependencies", "tensorflow.control_dependencies", None),
    _renamed("tf", "tensorflow", None),
    _renamed("np", "numpy", None),
    *(_renamed(old, "tensorflow.python." + new, "2.2.5") for old, new in _PASSED_ON.items()),
    *(
        Adapt(
            "keras.layers.Layer.__call__",
            f"{__name__}.learning_phase:call_in_phase",
            changed="3.0",
            reason="Layers no longer look at the learning phase.",
            fix=_TRAINING,
            armed_by=_K + name,
        )
        for name in ("set_learning_phase", "learning_phase_scope")
    ),
    *(
        Adapt(
            "tf.compat.v1.Session.run",
            f"{__name__}.graph_functions:run_fetches",
            changed="3.0",
            reason="Keras's tensors and variables belong to no graph.",
            fix="call the model",
            library="keras",
            armed_by=_K + name,
        )
        for name in ("get_session", "set_session")
    ),
    # Two occasions for one change. tf.keras still has `gradients`, so that shows no age.
    Adapt(_REPEATS, _mark_repeated_call, wraps=_NODE, changed="3.0", for_old_code=True, **_REPEATS_ADVICE),
    Patch(_REPEATS, _watch_for_gradients, per_file=True, mentioning="gradients", versions=">=3", **_REPEATS_ADVICE),
    Rewrite("keras", f"{__name__}.set_session:rewrites"),
    Hazard("keras", f"{__name__}.function_uses:find_gradients", ">=2.4"),
    *(
        Portable(
            "keras", _K + name, f"{__name__}.model_functions:{name}", f"{__name__}.function_uses:reads_only_models"
        )
        for name in ("function", "gradients", "learning_phase")
    ),
]
