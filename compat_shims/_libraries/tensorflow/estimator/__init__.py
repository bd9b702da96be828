"""`tf.estimator`, which TensorFlow 2.16 removed and the package tensorflow-estimator 2.15 still holds."""

from typing import TYPE_CHECKING, Any, Dict, List, Optional

from compat_shims.shim import Alias, Clue, Explain, Fallback, Meaning, Namespace, Portable, Rule, Shim, Spelling
from compat_shims.toolkit import published

if TYPE_CHECKING:
    from compat_shims.checking import Subject

_V1 = "tf.compat.v1.estimator."
PACKAGE = "tensorflow_estimator.python.estimator"
_V1_API = PACKAGE + ".api._v1.estimator"
_V2_API = PACKAGE + ".api._v2.estimator"

_CANNED = """
    BaselineClassifier BaselineEstimator BaselineRegressor DNNClassifier DNNEstimator DNNRegressor
    DNNLinearCombinedClassifier DNNLinearCombinedEstimator DNNLinearCombinedRegressor LinearClassifier LinearEstimator
    LinearRegressor
""".split()
_HOOKS = """
    CheckpointSaverHook CheckpointSaverListener FeedFnHook FinalOpsHook GlobalStepWaiterHook LoggingTensorHook
    NanLossDuringTrainingError NanTensorHook ProfilerHook SecondOrStepTimer SessionRunArgs SessionRunContext
    SessionRunHook SessionRunValues StepCounterHook StopAtStepHook SummarySaverHook VocabInfo
""".split()
_PARSE_SPECS = ["classifier_parse_example_spec", "regressor_parse_example_spec"]
_ONLY_IN_THE_PACKAGE = [
    *_CANNED,
    *_PARSE_SPECS,
    *"""
    BestExporter BinaryClassHead Estimator EstimatorSpec EvalSpec Exporter FinalExporter Head LatestExporter
    LogisticRegressionHead MultiClassHead MultiHead MultiLabelHead PoissonRegressionHead RegressionHead RunConfig
    TrainSpec WarmStartSettings add_metrics experimental export inputs tpu train_and_evaluate
    """.split(),
]
_ONLY_IN_1 = (
    "inputs",
    "tpu",
    "experimental.KMeans",
    "experimental.dnn_logit_fn_builder",
    "experimental.linear_logit_fn_builder",
)
_REASONS = {
    **dict.fromkeys(
        _CANNED, "TensorFlow 1's canned estimators sum the loss over a batch and take tf.train optimizers."
    ),
    **dict.fromkeys(_PARSE_SPECS, "TensorFlow 1's parsing specifications also take its older feature columns."),
    "Estimator": "TensorFlow 1's Estimator also has export_savedmodel.",
}

_GONE: Dict[str, Any] = {"removed": "2.16", "fix": 'pip install "tensorflow<2.16"', "dates_code": False}
_COMMON: Dict[str, Any] = {
    "removed": "2.16",
    "reason": "TensorFlow 2.16 removed Estimator; its last release is the package tensorflow-estimator 2.15.",
    "fix": 'port the model to Keras, or pip install "tensorflow<2.16"',
}
_REQUIRE_PACKAGE = f"{__name__}.optional_package:require_it"
_APIS = {"tf.estimator": _V2_API, "tf.compat.v2.estimator": _V2_API, "tf.compat.v1.estimator": _V1_API}
_IN_FULL = tuple("tensorflow" + api[len("tf") :] for api in _APIS)


def _without_the_package(full_name: str) -> Optional[Shim]:
    """The hooks and mode names are still inside TensorFlow."""
    id = "tf" + full_name[len("tensorflow") :]
    api, _, name = id.rpartition(".")
    if api not in _APIS:
        return None
    if name == "ModeKeys":
        return Alias(id, "tf.python.saved_model.model_utils.mode_keys.EstimatorModeKeys", **_COMMON)
    if name in _HOOKS:
        return Alias(id, "tf.compat.v1.train." + name, removed="2.16")
    return Fallback(id, build=_REQUIRE_PACKAGE, **_COMMON) if name in _ONLY_IN_THE_PACKAGE else None


def names() -> List[str]:
    return [f"{api}.{name}" for api in _IN_FULL for name in ("ModeKeys", *_HOOKS, *_ONLY_IN_THE_PACKAGE)]


def _can_do_without_shims(subject: "Subject") -> bool:
    """Keras 3's layers in a model function, TPUEstimator and contrib's additions all need more of us."""
    has_packages = all(published(name)[1] for name in ("tensorflow-estimator", "tf-keras"))
    needs_more = subject.program_mentions(["keras", ".tpu", "contrib.learn", "contrib.estimator"])
    return has_packages and subject.runs("tensorflow", ">=2.16") and not needs_more


def _is_for_version_1(subject: "Subject") -> bool:
    return _can_do_without_shims(subject) and subject.predates("tensorflow", "2.0")


def _is_for_version_2(subject: "Subject") -> bool:
    era = subject.era("tensorflow")
    uses_canned = subject.program_mentions([*_CANNED, *_ONLY_IN_1])
    return _can_do_without_shims(subject) and not era.precedes("2.0") and (era.follows("2.0") or not uses_canned)


SHIMS = [
    *(
        Portable("tensorflow", name, f"{__name__}.without_shims:{piece}", holds)
        for name, piece, holds in [
            ("tensorflow.estimator", "estimator_v1", _is_for_version_1),
            ("tensorflow.estimator", "estimator", _is_for_version_2),
            ("tensorflow.compat.v1.estimator", "estimator_v1", _can_do_without_shims),
        ]
    ),
    Spelling(_V2_API, "tensorflow.estimator"),
    *(Namespace(api, source, f"{__name__}.optional_package:", **_COMMON) for api, source in _APIS.items()),
    Rule("tf.estimator", _without_the_package, names=names, under=_IN_FULL, **_COMMON),
    Namespace("tf.estimator.experimental", _V2_API + ".experimental", **_COMMON),
    Namespace("tf.python.estimator", PACKAGE, **_COMMON),
    Fallback("tf.python.estimator", build=_REQUIRE_PACKAGE, **_COMMON),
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
    # Internals that left with it, and that tensorflow-estimator imports.
    Alias("tf.python.util.tf_export.ESTIMATOR_API_NAME", "tf.python.util.tf_export.TENSORFLOW_API_NAME", **_GONE),
    Namespace("tf.python.distribute.estimator_training", f"{__name__}.coordinator:", **_GONE),
    # TensorFlow 2 has other canned estimators, and lacks the input functions and TPUEstimator.
    *(Alias("tf.estimator." + name, _V1 + name, removed="2.0") for name in _ONLY_IN_1),
    *(
        Meaning("tf.estimator." + name, _V1 + name, changed="2.0", reason=reason, fix="write " + _V1 + name)
        for name, reason in _REASONS.items()
    ),
    # The two classes train alike, so where we supply the name there is no need to know the code's age.
    Alias("tf.estimator.Estimator", _V1 + "Estimator", removed="2.16"),
    Clue("tensorflow", before="2.0", attribute="export_savedmodel"),
    # Keras 3 dropped its bridges to feature columns and to Estimator.
    Fallback(
        "keras.layers.DenseFeatures",
        f"{__name__}.dense_features:DenseFeatures",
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
