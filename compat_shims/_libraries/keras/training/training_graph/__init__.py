"""Until 2.4 `compile` built a graph, whose parts a program could reach."""

import re
from typing import Any, Dict

from compat_shims._libraries.keras.shared import age, internals
from compat_shims.shim import Alias, Clue, Explain, Fallback, Patch, Step
from compat_shims.toolkit import Call, Change, program_era, resolve

_TENSORS = "keras.Model.metrics_tensors.appended"
_TENSORS_ADVICE: Dict[str, Any] = {
    "versions": ">=3",
    "reason": "A tensor that was appended to metrics_tensors was logged, under the name appended to metrics_names.",
    "fix": "keep a keras.metrics.Mean in a layer, and update it in call()",
}
_PARTS = """total_loss targets sample_weights _feed_inputs _feed_targets _feed_sample_weights _is_compiled
    _standardize_user_data"""
_GRAPH: Dict[str, Any] = {
    "reason": "compile() built a graph of the loss, whose parts a program could reach.",
    "fix": "call model.compute_loss() under tf.GradientTape",
}
_MODULES = ("keras", "tf", "tensorflow", "v1", "v2", "contrib", "slim")


def list_losses(change: Change) -> None:
    code = change.code
    if code and age.CodeAge(code).is_old and resolve("keras.backend.backend")() == "tensorflow":
        if any(owner not in _MODULES for owner in re.findall(r"(\w*)\.losses\b", code.text)):
            from compat_shims._libraries.keras.training.training_graph import listed_losses

            listed_losses.install(change)


def answer_tests(change: Change) -> None:
    """A library asks for `total_loss` with `hasattr` to tell whether there is a graph, and a Fallback says no."""
    is_tested = change.code is not None and any(map(change.code.mentions, ('"total_loss")', "'total_loss')")))
    if is_tested and program_era("keras").is_old() and resolve("keras.backend.backend")() == "tensorflow":
        from compat_shims._libraries.keras.training.training_graph import compiled_graph

        change.set(resolve("keras.Model"), "total_loss", compiled_graph.logged(compiled_graph.total_loss, change))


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
    Explain(
        "keras.Model.metrics_tensors",
        reason="compile() no longer builds a graph of the loss and the metrics.",
        fix="compute the value in a custom train_step(), or pass it to compile() as a metric",
        removed="2.4",
    ),
    *(
        Fallback("keras.Model." + name, f"{__name__}.compiled_graph:{name}", removed="3.0", dates_code=False, **_GRAPH)
        for name in _PARTS.split()
    ),
    Patch(
        "keras.Model.total_loss.tested", answer_tests, mentioning="total_loss", per_file=True, versions=">=3", **_GRAPH
    ),
    Patch(
        "keras.Model.losses",
        list_losses,
        mentioning=".losses",
        per_file=True,
        versions=">=3",
        reason="A model's losses had a tensor for each term that depends on the input, and now have it only in a call.",
        fix="read model.losses after calling the model, under tf.GradientTape",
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
