"""`tf.estimator` left TensorFlow in 2.16. Its hooks and mode names are still inside, and need no package."""

from typing import Any, Dict, List, Optional

from compat_shims._libraries.tensorflow.estimator._names import HOOKS, ONLY_IN_THE_PACKAGE, PACKAGE, V1_API, V2_API
from compat_shims.shim import Alias, Explain, Fallback, Namespace, Rule, Spelling

_COMMON: Dict[str, Any] = {
    "removed": "2.16",
    "reason": "TensorFlow 2.16 removed Estimator; its last release is the package tensorflow-estimator 2.15.",
    "fix": 'port the model to Keras, or pip install "tensorflow<2.16"',
}
_APIS = {"tf.estimator": V2_API, "tf.compat.v2.estimator": V2_API, "tf.compat.v1.estimator": V1_API}
_IN_FULL = tuple("tensorflow" + api[len("tf") :] for api in _APIS)


def _without_the_package(full_name: str) -> Optional[Any]:
    id = "tf" + full_name[len("tensorflow") :]
    api, _, name = id.rpartition(".")
    if api not in _APIS:
        return None
    if name == "ModeKeys":
        return Alias(id, "tf.python.saved_model.model_utils.mode_keys.EstimatorModeKeys", **_COMMON)
    if name in HOOKS:
        return Alias(id, "tf.compat.v1.train." + name, removed="2.16")
    return Fallback(id, build=".estimator.package:require_it", **_COMMON) if name in ONLY_IN_THE_PACKAGE else None


def _names() -> List[str]:
    return [f"{api}.{name}" for api in _IN_FULL for name in ("ModeKeys", *HOOKS, *ONLY_IN_THE_PACKAGE)]


SHIMS = [
    Spelling(V2_API, "tensorflow.estimator"),
    *(Namespace(api, source, ".estimator.package", **_COMMON) for api, source in _APIS.items()),
    Rule("tf.estimator", _without_the_package, names=_names, under=_IN_FULL, **_COMMON),
    Namespace("tf.estimator.experimental", V2_API + ".experimental", **_COMMON),
    Namespace("tf.python.estimator", PACKAGE, **_COMMON),
    Fallback("tf.python.estimator", build=".estimator.package:require_it", **_COMMON),
    *(
        Explain(
            f"{api}.BoostedTrees{kind}",
            removed="2.9",
            reason="TensorFlow 2.9 removed the boosted-trees estimators.",
            fix="use GradientBoostedTreesModel in TensorFlow Decision Forests (tensorflow-decision-forests)",
        )
        for api in ("tf.estimator", "tf.compat.v1.estimator")
        for kind in ("Classifier", "Estimator", "Regressor")
    ),
]
