"""Metrics: what their names meant to `compile`, those that are gone, and old ways to subclass them."""

import ast
from typing import TYPE_CHECKING, Iterator, List

from compat_shims.shim import Adapt, Explain, Fallback, Hazard, Rewrite
from compat_shims.toolkit import SILENT

if TYPE_CHECKING:
    from compat_shims.checking import Draft, Edit, Finding, Subject


def _metrics_never_reset(subject: "Subject") -> Iterator["Finding"]:
    if "reset_states" not in subject.facts.defined:
        return
    for cls in (node for node in subject.nodes if isinstance(node, ast.ClassDef)):
        methods = {each.name: each for each in cls.body if isinstance(each, ast.FunctionDef)}
        is_metric = any(
            subject.objects.is_subclass(subject.objects.named.get(base), "keras.Metric") for base in cls.bases
        )
        if is_metric and "reset_states" in methods and "reset_state" not in methods:
            shim, message = subject.entry("keras.metrics.Metric"), "Keras 3 never calls a metric's reset_states()."
            yield subject.finding(methods["reset_states"], SILENT, "reset_states", message, shim)


def _rename_resets(subject: "Subject", draft: "Draft") -> Iterator[List["Edit"]]:
    for _, method in subject.method_calls("keras.Metric", "reset_states"):
        with draft.attempt():
            yield [draft.attribute_renamed(method, "reset_state")]


SHIMS = [
    Adapt(
        "keras.Model.compile.metrics",
        f"{__name__}.compiled_metrics:old_metrics",
        wraps="keras.Model.compile",
        changed="2.3",
        versions=">=2.3",
        reason="Metrics are now logged under the name written, chosen by the output's shape, and given per output.",
        fix="name each metric as its log key is read, and give a model with several outputs a dict of metrics",
        silent=True,
        concerns="compat_shims._libraries.keras.shared.compile_findings:of_metrics",
    ),
    *(
        Fallback(
            "keras.metrics." + name, f"{__name__}.lost_metrics:{name}", removed="3.0", fix="write it as a custom metric"
        )
        for name in ("MeanRelativeError", "MeanTensor")
    ),
    *(
        Explain(
            "keras.metrics." + name,
            reason="Keras 2 removed it, since an average over batches misstates it.",
            fix=f"use keras.metrics.{successor}()",
            removed="2.0",
            dates_code=False,
        )
        for name, successor in [("precision", "Precision"), ("recall", "Recall"), ("fmeasure", "F1Score")]
    ),
    Adapt(
        "keras.metrics.Metric",
        f"{__name__}.custom_metrics:metric",
        changed="3.0",
        reason="Keras 3 never calls reset_states(), and takes the dtype first.",
        fix="rename reset_states() to reset_state(), and pass name= by keyword",
    ),
    Adapt(
        "keras.src.metrics.reduction_metrics.reduce_to_samplewise_values",
        f"{__name__}.custom_metrics:values_of_unknown_rank",
        changed="3.0",
        reason="A metric's values must now have a known rank, and no fewer axes than their mask or weights.",
        fix="return a value for each step, and call set_shape() on the result of tf.py_function",
        symptom="Cannot take the length of shape with unknown rank",
        for_old_code=True,
    ),
    Adapt(
        "keras.metrics.Mean.update_state",
        f"{__name__}.element_means:count_elements",
        changed="3.0",
        reason="A mean counted every element, such as each token of a sentence. It now counts each row once.",
        fix="flatten the values, or the targets and predictions, before update_state()",
        for_old_code=True,
    ),
    *(
        Adapt(
            name,
            f"{__name__}.accuracy_functions:{use}",
            changed=changed,
            versions=">=3",
            reason="The accuracy functions changed what they average over, and how they read a prediction.",
            fix="compute the matches and their mean with keras.ops",
            for_old_code=True,
        )
        for name, use, changed in [
            ("keras.metrics.binary_accuracy", "binary", "3.0"),
            ("keras.src.metrics.accuracy_metrics.binary_accuracy", "rounding", "2.3"),
            ("keras.metrics.top_k_categorical_accuracy", "top_k", "2.3"),
            ("keras.metrics.sparse_top_k_categorical_accuracy", "top_k", "2.3"),
        ]
    ),
    *(
        Adapt(
            "keras.src." + name,
            f"{__name__}.{use}",
            changed="3.0",
            reason=reason,
            fix=fix,
            for_old_code=True,
        )
        for name, use, reason, fix in [
            (
                "trainers.compile_utils.MetricsList.update_state",
                "counting_metrics:mask_as_weights",
                "Every compiled metric left masked steps out. Precision, AUC and their like now count them.",
                "give the mask as sample_weight, and list the metric in weighted_metrics",
            ),
            (
                "metrics.iou_metrics._IoUBase",
                "counting_metrics:fractional_counts",
                "The IoU metrics now count in integers, which cuts the fraction off each weight.",
                'pass dtype="float32"',
            ),
            (
                "metrics.confusion_metrics.SensitivitySpecificityBase",
                "thresholds:nearest_threshold",
                "These metrics took the threshold nearest their target, and now take the best one that reaches it.",
                "compute the value from TruePositives and its kin",
            ),
        ]
    ),
    Adapt(
        "keras.metrics.R2Score.num_regressors",
        f"{__name__}.counting_metrics:count_each_value",
        wraps="keras.metrics.R2Score",
        changed="3.0",
        reason="Keras 2 adjusted R2Score by the number of values, and not of samples.",
        fix="expect today's value, which is the usual one",
        for_old_code=True,
        dates_code=False,
    ),
    Adapt(
        "keras.metrics.KLDivergence",
        f"{__name__}.custom_metrics:old_divergence_name",
        changed="3.0",
        reason="Its log key was kullback_leibler_divergence.",
        fix="read the key kl_divergence",
        for_old_code=True,
    ),
    Adapt(
        "keras.metrics.Metric.add_weight",
        f"{__name__}.custom_metrics:add_weight",
        changed="3.0",
        reason="Keras 3 takes the shape first.",
        fix="pass name= by keyword",
        keywords=("aggregation", "synchronization"),
        symptom="Cannot convert",
    ),
    *(
        Fallback("keras.metrics.Metric." + name, f"{__name__}.custom_metrics:{name}", removed="3.0", fix=fix)
        for name, fix in [
            ("reset_states", "call reset_state()"),
            ("weights", "read metric.variables"),
            ("get_weights", "read metric.variables"),
        ]
    ),
    Hazard("keras", _metrics_never_reset, ">=3"),
    Rewrite("keras", _rename_resets, ">=3"),
    Rewrite("keras", f"{__name__}.metric_rewrites:rewrites", ">=3"),
]
