"""The keys under which standalone Keras and TensorFlow 1 logged weighted metrics, and those of a nested model."""

from functools import partial
from typing import Any

from compat_shims._libraries.keras.shared import internals
from compat_shims._libraries.keras.shared.training_era import era_of, is_standalone, predates
from compat_shims._libraries.keras.shared.user_objects import override
from compat_shims.toolkit import Call, Era, caller_era

# Marks on a model's compiled metrics.
ALL_WEIGHTED, PREFIXES = "_names_all_weighted", "_prefixes"


def name_as_before(call: Call) -> None:
    """For a model that has just been compiled. Its metrics are made at the first step."""
    metrics, era = internals.compile_metrics(call.instance), era_of(call)
    if metrics is None:
        return
    if call.kwargs.get("weighted_metrics") and marks_every_weighted_metric(era_of(call)):
        override(metrics, ALL_WEIGHTED, True)
    if "_layer_output_names" in vars(call.instance) and is_standalone(era) and era.precedes("2.4"):
        override(metrics, PREFIXES, vars(call.instance)["_layer_output_names"])
    if ALL_WEIGHTED in vars(metrics) or PREFIXES in vars(metrics):
        override(metrics, "build", partial(_build, call, metrics, metrics.build))


def marks_every_weighted_metric(era: Era) -> bool:
    if is_standalone(era):
        return predates(era, "2.3", "The name and value of a weighted metric")
    return era.precedes("2.3") and predates(caller_era("tensorflow"), "2.0", "The name of a weighted metric")


def _build(call: Call, metrics: Any, build: Any, y_true: Any, y_pred: Any) -> None:
    build(y_true, y_pred)
    because, weighted = era_of(call).because(), internals.flat_weighted_metrics(metrics)
    for listed in filter(None, weighted if ALL_WEIGHTED in vars(metrics) else ()):
        call.note("Logging each of weighted_metrics= with the prefix weighted_.", because=because)
        for metric in (each for each in listed.metrics if not each.name.startswith("weighted_")):
            metric.name = "weighted_" + metric.name
    for by_output in (internals.flat_metrics(metrics), weighted):
        for listed, prefix in zip(by_output, vars(metrics).get(PREFIXES, ())):
            if listed and listed.output_name != prefix:
                call.note("Numbering the metrics of outputs that share a name at the end of the key.", because=because)
                listed.output_name = prefix
