"""How a model that was compiled for Keras 2 computes, names and orders its results."""

from typing import Any

from compat_shims._libraries.keras.shared.training_era import compiled_by_old_code
from compat_shims.shim import Adapt, Clue, Patch, Step
from compat_shims.toolkit import Change, resolve


def _name_each_metric(change: Change) -> None:
    model_class = resolve("keras.Model")
    real = model_class.metrics_names

    def metrics_names(model: Any) -> Any:
        names = real.__get__(model)
        if not compiled_by_old_code(model):
            return names
        from compat_shims._libraries.keras.training.results.compiled_results import names_in_order

        if names_in_order(model) != names:
            change.note()
        return names_in_order(model)

    change.set(model_class, "metrics_names", property(metrics_names))


SHIMS = [
    Adapt(
        "keras.Model.compile.results",
        f"{__name__}.compiled_results:old_results",
        wraps="keras.Model.compile",
        changed="3.0",
        reason="Keras 3 feeds, records and orders a model's metrics differently.",
        fix="use compute_loss(), compute_metrics() and return_dict=True, and reshape the targets in a custom metric",
        silent=True,
        mentioning=("metric", "acc"),
        concerns="compat_shims._libraries.keras.shared.compile_findings:of_results",
    ),
    Step(
        "keras.Model.compile.output_names",
        f"{__name__}.shared_output_names:name_apart",
        of="keras.old_compile",
        reason="Outputs that come from one layer or nested model now share a name, and with it their results.",
        fix="end each output in a layer of its own, such as keras.layers.Identity(name=...)",
    ),
    Patch(
        "keras.Model.metrics_names",
        _name_each_metric,
        versions=">=3",
        reason="Keras 3 lists all the compiled metrics as the one name 'compile_metrics'.",
        fix="call evaluate(..., return_dict=True)",
    ),
    Clue("keras", before="3.0", attribute="compiled_loss", is_hint=True),
    Clue("keras", before="3.0", attribute="compiled_metrics", is_hint=True),
]
