"""From Keras 2.1.4 to 2.3, a metric that adds up over an epoch was a layer with `stateful = True`."""

from typing import Any

from compat_shims._libraries.keras.shared import age
from compat_shims.shim import Adapt
from compat_shims.toolkit import Call, argument, set_argument


def layer_as_metric(call: Call) -> Any:
    import keras

    given = argument(call, 0, "identifier")
    if isinstance(given, keras.layers.Layer) and getattr(given, "stateful", False) and hasattr(given, "reset_states"):
        made = age.of(given) or age.current()
        if made.precedes("3.0", "The meaning of a stateful layer as a metric"):
            from compat_shims._libraries.keras.training.stateful_metrics.layer_metric import LayerMetric

            call.note(because=made.because())
            set_argument(call, 0, "identifier", LayerMetric(given))
    return call.proceed()


SHIMS = [
    Adapt(
        "keras.Model.compile.stateful_metrics",
        layer_as_metric,
        wraps="keras.src.trainers.compile_utils.get_metric",
        changed="3.0",
        reason="A stateful layer among the metrics was reset for each epoch, and its last value was the result.",
        fix="subclass keras.metrics.Metric",
        for_old_code=True,
    ),
]
