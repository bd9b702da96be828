"""Internals that changed their name or form, which comparing releases cannot follow."""

from typing import Any, Dict, List

from compat_shims.shim import Alias, Copyable, Explain, Fallback, Namespace

_RENAMED = """util.nest.is_sequence=util.nest.is_nested
    util.nest.is_sequence_or_composite=util.nest.is_nested_or_composite
    data.util.nest.is_sequence=data.util.nest.is_nested
    pywrap_tensorflow.IsSequence=util.nest.is_nested
    framework.ops._TensorLike=types.internal.NativeObject
    eager.tape.should_record=eager.record.should_record_backprop
    ops.linalg.linear_operator_util.matrix_triangular_solve_with_broadcast=ops.linalg_ops.matrix_triangular_solve
    ops.nn_impl.l2_normalize_v2=ops.nn_impl.l2_normalize
    training.tracking.tracking.TrackableAsset=trackable.asset.Asset
    training.checkpointable.base.CheckpointableBase=training.tracking.base.Trackable
    training.checkpointable.base.Checkpointable=training.tracking.base.Trackable
    training.checkpointable.tracking.Checkpointable=training.tracking.tracking.AutoTrackable
    training.training_ops=ops.gen_training_ops
    training.distribute=distribute.distribute_lib
    training.distribution_strategy_context=distribute.distribution_strategy_context
    util.deprecation_wrapper=util.module_wrapper"""
# TensorFlow 1.14 split these out or added them, and tf_slim imports them.
_ADDED: Dict[str, Any] = {"added": "1.14", "dates_code": False}


def scalar() -> Any:
    import tensorflow as tf

    return tf.TensorShape([])


def vector(length: Any) -> Any:
    import tensorflow as tf

    return tf.TensorShape([length])


def matrix(rows: Any, cols: Any) -> Any:
    import tensorflow as tf

    return tf.TensorShape([rows, cols])


def list_devices() -> List[str]:
    import tensorflow as tf

    return [f"/job:localhost/replica:0/task:0{device.name}" for device in tf.config.list_logical_devices()]


def is_inside_xla(graph: Any) -> bool:
    from tensorflow.python.ops import control_flow_util

    while graph is not None:
        if control_flow_util.GetContainingXLAContext(graph._get_control_flow_context()) is not None:
            return True
        graph = getattr(graph, "outer_graph", None)
    return False


SHIMS = [
    *(Alias("tf.python." + old, "tf.python." + new) for old, new in (row.split("=") for row in _RENAMED.split())),
    Alias("tf.pywrap_tensorflow", "tf.python.pywrap_tensorflow", removed="2.0"),
    Alias("tf.Operation._outputs", "tf.Operation.outputs", removed="2.13", dates_code=False),
    Namespace("tf.python", "tf.python", fix="import tensorflow.python"),
    *(
        Fallback(f"tf.python.framework.tensor_shape.{use.__name__}", use, fix="write tf.TensorShape")
        for use in (scalar, vector, matrix)
    ),
    Copyable(__name__),
    Fallback(
        "tf.config.experimental_list_devices",
        list_devices,
        removed="2.1",
        fix="use tf.config.list_logical_devices",
    ),
    Fallback("tf.python.eager.context.list_devices", list_devices, fix="use tf.config"),
    Alias(
        "tf.python.eager.function.defun",
        "tf.function",
        fidelity="approximate",
        reason="tf.function also rewrites Python control flow, and makes variables on its first call only.",
    ),
    *(
        Namespace(
            "tf.python.autograph." + module,
            fidelity="placeholder",
            dates_code=False,
            reason="AutoGraph was rebuilt without this module. It can be imported, and has none of its names.",
            fix="upgrade the library that imports it",
        )
        for module in ("core.naming", "pyct.compiler")
    ),
    Explain(
        "tf.tools.graph_transforms",
        removed="2.0",
        reason="TensorFlow 2 does not ship the graph transform tool.",
        fix="use tensorflow.python.tools.optimize_for_inference_lib, or transform the graph on TensorFlow 1.15",
    ),
    Namespace("tf.python.framework.device_spec", "tf.python.framework.device", **_ADDED),
    Alias("tf.python.framework.device_spec.DeviceSpecV1", "tf.python.framework.device.DeviceSpec", **_ADDED),
    Namespace("tf.python.ops.map_fn", "tf.python.ops.functional_ops", **_ADDED),
    Fallback("tf.python.ops.control_flow_util.GraphOrParentsInXlaContext", is_inside_xla, **_ADDED),
]
