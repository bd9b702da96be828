"""The functions that keras.backend and tf.keras.backend both lost."""

from typing import Any, Dict, List, Optional

from compat_shims.shim import Adapt, Alias, Fallback, Shim

_K = "keras.backend."
_OPS = "use keras.ops"
_TRAINING = "pass training= to the layer or model"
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


def _lost(file: str, names: str, removed: Optional[str], fix: str, **common: Any) -> List[Shim]:
    common.update(removed=removed, fix=fix)
    return [Fallback(_K + name, f".keras_backend.choice:{file}.{name}", **common) for name in names.split()]


def _renamed(old: str, new: str, removed: Optional[str]) -> Alias:
    return Alias(_K + old, new, removed=removed, dates_code=removed is not None)


SHIMS = [
    *_lost("functions", "function placeholder is_placeholder", "3.0", "build a keras.Model, and use tf.GradientTape"),
    *_lost("phase", "learning_phase in_train_phase in_test_phase", "3.0", _TRAINING),
    *_lost("phase", "set_learning_phase learning_phase_scope", "3.0", _TRAINING),
    *_lost("sessions", "get_session set_session", "3.0", "remove it, and set devices up with tf.config", **_SESSION),
    *_lost("sessions", "get_graph reset_uids manual_variable_initialization", "3.0", "remove it"),
    *_lost("operations", "normalize_batch_in_training local_conv1d local_conv2d print_tensor", "3.0", _OPS),
    *_lost("operations", "separable_conv1d conv3d_transpose slice size is_tensor", "3.0", _OPS, dates_code=False),
    *_lost("operations", "logsumexp identity", "3.0", _OPS, dates_code=False),
    *_lost("sessions", "symbolic eager", "2.4", "remove the decorator"),
    *(
        Fallback(_K + name, ".keras_backend.settings:" + name, removed="2.4", fix=fix)
        for name, fix in [
            ("image_dim_ordering", "call image_data_format()"),
            ("set_image_dim_ordering", "call set_image_data_format()"),
        ]
    ),
    Fallback(
        _K + "_get_available_gpus",
        ".keras_backend.settings:_get_available_gpus",
        fix='call tf.config.list_logical_devices("GPU")',
    ),
    Fallback(_K + "_BACKEND", build=".keras_backend.settings:backend", fix="call backend()", dates_code=False),
    Fallback(_K + "_SYMBOLIC_SCOPE", build="threading:local", removed="2.4", fix="remove it"),
    Fallback(_K + "_EPSILON", build=".keras_backend.settings:epsilon", fix="call epsilon()", dates_code=False),
    Fallback(_K + "normalize_data_format", ".keras_utils.helpers:normalize_data_format", removed="2.4"),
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
            ".keras_backend.phase:call_in_phase",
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
            ".keras_backend.sessions:run",
            changed="3.0",
            reason="Keras's tensors and variables belong to no graph.",
            fix="call the model",
            library="keras",
            armed_by=_K + name,
        )
        for name in ("get_session", "set_session")
    ),
]
