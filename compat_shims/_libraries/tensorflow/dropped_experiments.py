"""Experimental names that a later release of TensorFlow 2 dropped, from tf.compat.v1 as well."""

from compat_shims.shim import Explain, Namespace

_STATISTICS = ("StatsAggregator", "StatsOptions", "bytes_produced_stats", "latency_stats")
_EMBEDDING_OPTIMIZERS = ("AdagradParameters", "AdamParameters", "StochasticGradientDescentParameters")

SHIMS = [
    Namespace("tf.mixed_precision.experimental", "tf.compat.v1.mixed_precision.experimental"),
    *(
        Explain(
            "tf.data.experimental." + name,
            reason="tf.data no longer collects statistics.",
            fix="remove it, and use the TensorFlow Profiler's input pipeline analysis",
        )
        for name in _STATISTICS
    ),
    Explain(
        "tf.data.experimental.MapVectorizationOptions",
        reason="tf.data no longer vectorizes map functions.",
        fix="remove it, and call batch() before map()",
    ),
    Explain(
        "tf.data.experimental.CheckpointInputPipelineHook",
        reason="The hook left TensorFlow with Estimator.",
        fix='pip install "tensorflow<2.16", or save the iterator in a tf.train.Checkpoint',
    ),
    *(
        Explain(
            "tf.tpu.experimental." + name,
            reason="TPUEstimator's embedding interface is gone.",
            fix="use the optimizers in tf.tpu.experimental.embedding",
        )
        for name in _EMBEDDING_OPTIMIZERS
    ),
]
