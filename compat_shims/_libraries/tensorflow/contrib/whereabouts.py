"""Where the parts of `tf.contrib` that we do not supply went."""

from typing import Tuple

_ADDONS = "TensorFlow Addons ({}), which works up to TensorFlow 2.15"
_IO = "tensorflow-io"
_FORESTS = "TensorFlow Decision Forests (tensorflow-decision-forests)"
_PROBABILITY = "TensorFlow Probability (tensorflow-probability)"
_OPTIMIZATION = "the Model Optimization Toolkit (tensorflow-model-optimization)"

_SUCCESSORS = {
    "bayesflow": _PROBABILITY,
    "bigtable": _IO,
    "boosted_trees": _FORESTS,
    "checkpoint": "tf.train.Checkpoint",
    "cloud": _IO,
    "constrained_optimization": "tensorflow-constrained-optimization",
    "copy_graph": "tf.graph_util.import_graph_def",
    "data": "tf.data",
    "distribute": "tf.distribute",
    "distributions": _PROBABILITY,
    "eager": "tf.Module, tf.train.Checkpoint and tf.debugging",
    "estimator": "tf.estimator",
    "feature_column": "tf.feature_column",
    "ffmpeg": _IO,
    "gan": "TF-GAN (tensorflow-gan)",
    "hadoop": _IO,
    "ignite": _IO,
    "image": _ADDONS.format("tfa.image"),
    "integrate": "tfp.math.ode in " + _PROBABILITY,
    "kafka": _IO,
    "kfac": "the kfac package",
    "kinesis": _IO,
    "layers": "tf.feature_column and Keras's layers",
    "learn": "tf.estimator",
    "learn.datasets": "keras.datasets and sklearn.datasets",
    "learn.monitors": "tf.estimator's hooks and train_and_evaluate",
    "libsvm": _IO,
    "linear_optimizer": "tf.estimator.experimental.LinearSDCA",
    "mixed_precision": "tf.compat.v1.mixed_precision",
    "model_pruning": _OPTIMIZATION,
    "opt": _ADDONS.format("tfa.optimizers") + ", and keras.optimizers",
    "optimizer_v2": "keras.optimizers",
    "quantization": "tf.quantization",
    "quantize": _OPTIMIZATION,
    "resampler": _ADDONS.format("tfa.image.resampler"),
    "saved_model": "tf.saved_model and Keras's Model.export",
    "session_bundle": "tf.saved_model",
    "sparsemax": _ADDONS.format("tfa.losses"),
    "summary": "tf.summary",
    "tensor_forest": _FORESTS,
    "tensorrt": "tf.experimental.tensorrt",
    "text": _ADDONS.format("tfa.text"),
    "tfprof": "tf.compat.v1.profiler",
    "timeseries": "tfp.sts in " + _PROBABILITY,
    "tpu": "tf.distribute.TPUStrategy",
    "training": "tf.data, whose datasets have bucket_by_sequence_length and rejection_resample",
}
_NO_SUCCESSOR = """
    all_reduce batching decision_trees fused_conv graph_editor grid_rnn hooks input_pipeline kernel_methods
    labeled_tensor meta_graph_transform nearest_neighbor periodic_resample receptive_field recurrent reduce_slice_ops
    remote_fused_graph rpc solvers specs stat_summarizer testing
"""
PACKAGES = [*_SUCCESSORS, *_NO_SUCCESSOR.split()]


def whereabouts(id: str) -> Tuple[str, str]:
    """The reason and the fix for a name that is not supplied."""
    parts = id.split(".")[2:]
    successor = _SUCCESSORS.get(".".join(parts[:2])) or _SUCCESSORS.get(parts[0])
    old_stack = 'run the program on Python 3.7 with pip install "tensorflow<2"'
    if successor is None:
        return "TensorFlow 2.0 removed tf.contrib, and this name has no successor that we know of.", old_stack
    reason = f"TensorFlow 2.0 removed tf.contrib, and this name is not supplied. Its work went to {successor}."
    return reason, "port the code to that, or " + old_stack
