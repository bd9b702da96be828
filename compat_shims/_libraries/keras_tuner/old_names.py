"""The modules and names of keras-tuner 1.0. Since 1.4.6 most of them are only under `keras_tuner.src`."""

from typing import Any, Dict

from compat_shims.shim import Alias, Clue, Explain, Fallback, Namespace, Spelling

_MODULES = (
    *("config", "utils", "protos", "engine.conditions", "engine.stateful", "engine.tuner_utils", "engine.objective"),
    *("distribute", "distribute.oracle_chief", "distribute.oracle_client", "distribute.utils"),
    *("tuners.bayesian", "tuners.hyperband", "tuners.randomsearch", "tuners.sklearn_tuner"),
    *("applications.augment", "applications.efficientnet", "applications.resnet", "applications.xception"),
)
_UNEXPORTED = {
    "engine.hypermodel": ("DefaultHyperModel", "get_hypermodel"),
    "engine.metrics_tracking": ("MetricHistory", "MetricObservation", "MetricsTracker"),
    "engine.trial": ("generate_trial_id",),
    "engine.tuner": ("maybe_compute_model_size",),
}
_RENAMED = {
    "HyperParameter": "engine.hyperparameters.HyperParameter",
    "oracles.RandomSearch": "oracles.RandomSearchOracle",
    "oracles.Hyperband": "oracles.HyperbandOracle",
    "oracles.BayesianOptimization": "oracles.BayesianOptimizationOracle",
    "tuners.Sklearn": "tuners.SklearnTuner",
    "engine.multi_execution_tuner.MultiExecutionTuner": "Tuner",
    "engine.hypermodel.maybe_distribute": "engine.tuner.maybe_distribute",
    "engine.hypermodel.maybe_compute_model_size": "engine.tuner.maybe_compute_model_size",
    "tuners.sklearn_tuner.Sklearn": "tuners.SklearnTuner",
}
_LOGGER: Dict[str, Any] = {
    "removed": "1.3",
    "fix": "override the tuner's on_trial_begin() and on_trial_end()",
    "serves_own": True,
}
_CLOUD = {"reason": "The service that it reported to is closed.", "fix": "remove logger=", "removed": "1.3"}
_IN = "keras_tuner."

SHIMS = [
    Spelling("kerastuner", "keras_tuner"),
    # The `kerastuner` package that 1.4 ships asks for these modules itself.
    *(Namespace(_IN + name, f"{_IN}src.{name}", removed="1.4.6", serves_own=True) for name in _MODULES),
    *(
        Alias(f"{_IN}{module}.{name}", f"{_IN}src.{module}.{name}", removed="1.4.6")
        for module, names in _UNEXPORTED.items()
        for name in names
    ),
    *(Alias(_IN + old, _IN + new, removed="1.4.6") for old, new in _RENAMED.items()),
    Namespace(_IN + "engine.logger", ".tuner.logger", **_LOGGER),
    Fallback(_IN + "Logger", ".tuner.logger:Logger", **_LOGGER),
    Explain(_IN + "CloudLogger", **_CLOUD),
    Explain(_IN + "engine.logger.CloudLogger", **_CLOUD),
    Explain(
        _IN + "engine.hypermodel.KerasHyperModel",
        reason="The tuner now applies optimizer=, loss= and metrics= itself.",
        fix="pass the hypermodel and those arguments straight to the tuner",
        removed="1.1",
    ),
    Clue("keras_tuner", before="1.1", find=".tuner.clues:old_package_name", is_hint=True),
    Clue("keras_tuner", before="1.1", find=".tuner.clues:run_trial_without_result"),
]
