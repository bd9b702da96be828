"""Keras 3 dropped its bridges to feature columns and to Estimator."""

from compat_shims.shim import Explain, Fallback

SHIMS = [
    Fallback(
        "keras.layers.DenseFeatures",
        ".estimator.dense_features:DenseFeatures",
        removed="3.0",
        reason="Keras 3 has no layer for feature columns.",
        fix="use keras.utils.FeatureSpace, or the preprocessing layers",
    ),
    Explain(
        "keras.estimator",
        removed="3.0",
        reason="An Estimator cannot train a Keras 3 model.",
        fix="call the model's own fit(), or write a model_fn",
    ),
]
