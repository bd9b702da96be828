"""The optional package. As a source of names this module is empty, so that `tf.estimator` exists without it."""

from typing import Any, List

from compat_shims.toolkit import NotApplicable, require

__all__: List[str] = []


def require_it() -> Any:
    """Reached only for a name that the package did not give."""
    require("tensorflow_estimator", "tensorflow-estimator==2.15.0")
    raise NotApplicable("tensorflow_estimator")
