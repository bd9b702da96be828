"""The scikit-learn wrappers left Keras in 2.13."""

from compat_shims.shim import Namespace

SHIMS = [
    Namespace(
        "keras.wrappers.scikit_learn",
        f"{__name__}.estimators:",
        removed="2.13",
        fix="use keras.wrappers.SKLearnClassifier and SKLearnRegressor, or the scikeras package",
    ),
]
