"""The scikit-learn wrappers left Keras in 2.13."""

from compat_shims.shim import Namespace

SHIMS = [
    Namespace(
        "keras.wrappers.scikit_learn",
        ".keras_utils.scikit_learn",
        removed="2.13",
        fix="use keras.wrappers.SKLearnClassifier and SKLearnRegressor, or the scikeras package",
    ),
]
