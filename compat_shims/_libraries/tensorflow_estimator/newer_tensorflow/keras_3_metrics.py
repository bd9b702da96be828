"""Keras 3's metrics as the pairs of value and update that Estimator evaluates."""

import sys
from typing import Any, Tuple

import tensorflow.compat.v1 as tf

from compat_shims.toolkit import Call, deliberate


def validate_metrics(call: Call) -> Any:
    kind = getattr(sys.modules.get("keras.src.metrics.metric"), "Metric", ())
    (metrics,) = call.args
    if isinstance(metrics, dict) and any(isinstance(each, kind) for each in metrics.values()):
        call.note()
        call.args = ({name: _pair(each) if isinstance(each, kind) else each for name, each in metrics.items()},)
    return call.proceed()


def _pair(metric: Any) -> Tuple[Any, Any]:
    """Keras 3 keeps no record of its update ops, so they are found in the graph."""
    updates = []
    for variable in (each.value for each in metric.variables):
        writes = [op for op in variable.handle.consumers() if op.type.startswith("Assign")]
        writes = [op for op in writes if op is not variable.initializer]
        if len(writes) != 1:
            raise deliberate(ValueError(f"compat_shims: call update_state exactly once on the metric {metric.name}"))
        updates.extend(writes)
        # A metric starts afresh at each evaluation, and is not in the checkpoint.
        saved = tf.get_collection_ref(tf.GraphKeys.GLOBAL_VARIABLES)
        saved[:] = [each for each in saved if each is not variable]
        tf.add_to_collection(tf.GraphKeys.LOCAL_VARIABLES, variable)
    return metric.result(), tf.group(*updates)
