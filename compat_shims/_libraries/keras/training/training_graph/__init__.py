"""Until 2.4 `compile` built a graph, whose parts a program could reach."""

from typing import Any, Dict

from compat_shims._libraries.keras.shared import age, internals
from compat_shims.shim import Alias, Clue, Explain, Patch, Step
from compat_shims.toolkit import Call, Change

_TENSORS = "keras.Model.metrics_tensors.appended"
_TENSORS_ADVICE: Dict[str, Any] = {
    "versions": ">=3",
    "reason": "A tensor that was appended to metrics_tensors was logged, under the name appended to metrics_names.",
    "fix": "keep a keras.metrics.Mean in a layer, and update it in call()",
}


def accept_tensors(change: Change) -> None:
    if change.code is not None and age.CodeAge(change.code).may_be_old():
        from compat_shims._libraries.keras.training.training_graph import appended_metrics

        appended_metrics.install(change)


def forget_tensors(change: Change, call: Call) -> None:
    forget = vars(call.instance).pop("compat_shims_forget_appended", None)
    if forget:
        forget()


def accept_new_losses(change: Change) -> None:
    code = change.code
    if code and code.facts and internals.losses.name in code.facts.stored and age.CodeAge(code).is_old:
        from compat_shims._libraries.keras.training.training_graph import emptied_losses

        emptied_losses.install(change)


SHIMS = [
    *(
        Alias(f"keras.Model._make_{step}_function", f"keras.Model.make_{step}_function", removed="2.4")
        for step in ("train", "test", "predict")
    ),
    *(
        Explain(
            "keras.Model." + name,
            reason="compile() no longer builds a graph of the loss and the metrics.",
            fix="compute the value in a custom train_step(), or pass it to compile() as a metric",
            removed="2.4",
        )
        for name in ("total_loss", "metrics_tensors")
    ),
    # Two occasions for one change, which therefore has one ID.
    Patch(_TENSORS, accept_tensors, mentioning="metrics_tensors", per_file=True, **_TENSORS_ADVICE),
    Step(_TENSORS, forget_tensors, of="keras.old_compile", **_TENSORS_ADVICE),
    Patch(
        "keras.Model.add_loss.emptied",
        accept_new_losses,
        mentioning="." + internals.losses.name,
        per_file=True,
        versions=">=3",
        reason="Assigning an empty list to a model's _losses took back the losses that had been added to it.",
        fix="add each loss once",
    ),
    Clue("keras", before="2.4", attribute="_make_predict_function"),
]
