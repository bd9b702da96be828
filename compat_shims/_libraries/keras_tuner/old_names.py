"""The modules and names of keras-tuner 1.0. Since 1.4.6 most of them are only under `keras_tuner.src`."""

from typing import Iterator, Tuple

from compat_shims.shim import Alias, Clue, Explain, Namespace, Spelling
from compat_shims.toolkit import Source

_MODULES = (
    *("config", "utils", "protos", "engine.conditions", "engine.stateful", "engine.tuner_utils", "engine.objective"),
    *("distribute", "distribute.oracle_chief", "distribute.oracle_client", "distribute.utils"),
    *("tuners.bayesian", "tuners.hyperband", "tuners.randomsearch", "tuners.sklearn_tuner"),
    *("applications.augment", "applications.efficientnet", "applications.resnet", "applications.xception"),
    # Pickles from 1.2 to 1.4.5 name these.
    *("engine.hyperparameters." + name for name in ("hyperparameter", "hyperparameters", "hp_types")),
    *(f"engine.hyperparameters.hp_types.{name}_hp" for name in ("boolean", "choice", "fixed", "float", "int")),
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
_IN = "keras_tuner."


def _old_package_name(source: Source) -> Iterator[Tuple[int, str]]:
    return ((use.node.lineno, "imports kerastuner") for use in source.uses if use.name.startswith("kerastuner"))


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
    Explain(
        _IN + "engine.hypermodel.KerasHyperModel",
        reason="The tuner now applies optimizer=, loss= and metrics= itself.",
        fix="pass the hypermodel and those arguments straight to the tuner",
        removed="1.1",
    ),
    Clue("keras_tuner", before="1.1", find=_old_package_name, is_hint=True),
]
