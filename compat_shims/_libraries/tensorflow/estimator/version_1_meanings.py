"""In TensorFlow 2, `tf.estimator` has other canned estimators, and lacks input functions and TPUEstimator."""

from compat_shims._libraries.tensorflow.estimator._names import CANNED, PARSE_SPECS
from compat_shims.shim import Alias, Clue, Meaning

_V1 = "tf.compat.v1.estimator."
_ONLY_IN_1 = (
    "inputs",
    "tpu",
    "experimental.KMeans",
    "experimental.dnn_logit_fn_builder",
    "experimental.linear_logit_fn_builder",
)
_REASONS = {
    **dict.fromkeys(CANNED, "TensorFlow 1's canned estimators sum the loss over a batch and take tf.train optimizers."),
    **dict.fromkeys(PARSE_SPECS, "TensorFlow 1's parsing specifications also take its older feature columns."),
    "Estimator": "TensorFlow 1's Estimator also has export_savedmodel.",
}

SHIMS = [
    *(Alias("tf.estimator." + name, _V1 + name, removed="2.0") for name in _ONLY_IN_1),
    *(
        Meaning("tf.estimator." + name, _V1 + name, changed="2.0", reason=reason, fix="write " + _V1 + name)
        for name, reason in _REASONS.items()
    ),
    # The two classes train alike, so where we supply the name there is no need to know the code's age.
    Alias("tf.estimator.Estimator", _V1 + "Estimator", removed="2.16"),
    Clue("tensorflow", before="2.0", attribute="export_savedmodel"),
]
