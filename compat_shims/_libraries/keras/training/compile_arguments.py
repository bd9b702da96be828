"""`Model.compile`. Each entry wraps the ones above it, so the last sees the call first."""

from typing import Any, Dict

from compat_shims._libraries.keras.training._common import HERE
from compat_shims.shim import Adapt, Clue, Patch

_COMPILE = "keras.Model.compile"
_METRICS = ("metric", "acc")
_EXPERIMENTAL_STEPS: Dict[str, Any] = {"attribute": "compile", "keyword": "experimental_steps_per_execution"}

SHIMS = [
    Adapt(
        _COMPILE,
        HERE + "trainable:as_compiled",
        changed="3.0",
        reason="Keras 2 trained the weights that were trainable at compile(). Keras 3 looks at the first step.",
        fix="set `trainable` to what each model needs just before that model's first training step",
        silent=True,
        mentioning=("trainable",),
    ),
    Adapt(
        _COMPILE,
        HERE + "compiled_losses:old_losses",
        changed="3.0",
        reason="Some losses were renamed, and the targets' shape and the averaging over weights and masks changed.",
        fix="use today's names, reshape the targets, and scale sample_weight to the average that you want",
        silent=True,
    ),
    Adapt(
        _COMPILE,
        HERE + "results:old_results",
        changed="3.0",
        reason="Keras 3 feeds, records and orders a model's metrics differently.",
        fix="use compute_loss(), compute_metrics() and return_dict=True, and reshape the targets in a custom metric",
        silent=True,
        mentioning=_METRICS,
    ),
    Adapt(
        _COMPILE,
        HERE + "compiled_metrics:old_metrics",
        changed="2.3",
        versions=">=2.6",
        reason="Metrics are now logged under the name written, chosen by the output's shape, and given per output.",
        fix="name each metric as its log key is read, and give a model with several outputs a dict of metrics",
        silent=True,
        mentioning=_METRICS,
    ),
    Adapt(
        _COMPILE,
        HERE + "compiling:old_arguments",
        renamed={"experimental_steps_per_execution": "steps_per_execution"},
        changed="3.0",
        versions=">=2.6",
        reason="compile() lost some arguments, and takes the others in a new order and in fewer forms.",
        fix="pass metrics= by keyword, remove the old keywords, and give every output a loss and a weight",
        keywords=("sample_weight_mode", "target_tensors", "experimental_run_tf_function", "distribute"),
        symptom="got an unexpected keyword argument 'sample_weight_mode'",
    ),
    Patch(
        "keras.Model.metrics_names",
        HERE + "hooks:name_each_metric",
        versions=">=3",
        reason="Keras 3 lists all the compiled metrics as the one name 'compile_metrics'.",
        fix="call evaluate(..., return_dict=True)",
    ),
    Clue("keras", before="3.0", attribute="compile", keyword="sample_weight_mode"),
    Clue("keras", before="3.0", attribute="compiled_loss", is_hint=True),
    Clue("keras", before="3.0", attribute="compiled_metrics", is_hint=True),
    Clue("keras", before="3.0", find=HERE + "clues:frozen_then_trained", is_hint=True),
    # Only TensorFlow 2.3 had no other name for it.
    Clue("keras", since="2.4", before="3.0", **_EXPERIMENTAL_STEPS),
    Clue("tensorflow", since="2.3", before="2.4", made_by="keras", accepted_until="2.16", **_EXPERIMENTAL_STEPS),
]
