"""Old names of losses and metrics, and old ways to subclass them."""

from compat_shims._libraries.keras.training._common import HERE
from compat_shims.shim import Adapt, Alias, Explain, Fallback

# Each function, and the other names that it had.
_FUNCTIONS = {
    "mean_squared_error": ("mse", "MSE"),
    "mean_absolute_error": ("mae", "MAE"),
    "mean_absolute_percentage_error": ("mape", "MAPE"),
    "mean_squared_logarithmic_error": ("msle", "MSLE"),
    "kl_divergence": ("kld", "KLD", "kullback_leibler_divergence"),
    "log_cosh": ("logcosh",),
}

SHIMS = [
    # `keras` and `tf.keras` each kept some of the names, so none is a sign of age.
    *(
        Alias(f"keras.{module}.{name}", "keras.losses." + function, removed="3.0", dates_code=False)
        for module in ("losses", "metrics")
        for function, others in _FUNCTIONS.items()
        for name in (function, *others)
    ),
    *(
        Alias("keras.losses." + name, "keras.losses.cosine_similarity", removed="2.4")
        for name in ("cosine", "cosine_proximity")
    ),
    Alias("keras.metrics.cosine", "keras.losses.cosine_similarity", removed="2.4"),
    *(
        Fallback(
            "keras.metrics." + name, f"{HERE}lost_metrics:{name}", removed="3.0", fix="write it as a custom metric"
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
    Alias("keras.losses.Reduction", "tensorflow.keras.losses.Reduction", removed="3.0", dates_code=False),
    *(
        Adapt(
            package + ".utils.losses_utils.apply_valid_mask",
            HERE + "masks:on_keras_2",
            changed="2.10",
            versions=versions,
            reason="A masked loss is now averaged over the unmasked steps alone.",
            fix="scale the loss or the learning rate",
            silent=True,
            for_old_code=True,
        )
        for package, versions in [("keras", ">=2.10,<2.13"), ("keras.src", ">=2.13,<3")]
    ),
    *(
        Adapt(
            f"keras.src.{module}._get_logits",
            HERE + "logits:of_matching_activation",
            # It came with TensorFlow 2.4, whose Keras has the same number as the one before it.
            changed="2.5",
            versions=">=2.13",
            reason="A cross-entropy used the model's output as it was. It now skips a last softmax or sigmoid, even "
            "one of the other kind or with from_logits=True.",
            fix="pair softmax with the categorical cross-entropy and sigmoid with the binary one, without from_logits",
            silent=True,
            for_old_code=True,
        )
        for module in ("backend", "backend.tensorflow.nn", "backend.tensorflow.ops.nn")
    ),
    Adapt(
        "keras.losses.Loss",
        HERE + "custom_objectives:loss",
        changed="3.0",
        reason="Keras 3 has no reduction 'auto', and takes the name first.",
        fix="pass reduction='sum_over_batch_size' by keyword",
        symptom="Invalid value for argument `reduction`",
    ),
    Adapt(
        "keras.metrics.Metric",
        HERE + "custom_objectives:metric",
        changed="3.0",
        reason="Keras 3 never calls reset_states(), and takes the dtype first.",
        fix="rename reset_states() to reset_state(), and pass name= by keyword",
        silent=True,
    ),
    Adapt(
        "keras.src.metrics.reduction_metrics.reduce_to_samplewise_values",
        HERE + "custom_objectives:values_of_unknown_rank",
        changed="3.0",
        reason="A metric must now know the rank of its values, which tf.py_func and tf.py_function do not tell.",
        fix="call set_shape() on the metric's result",
        symptom="Cannot take the length of shape with unknown rank",
        for_old_code=True,
    ),
    Adapt(
        "keras.metrics.Metric.add_weight",
        HERE + "custom_objectives:add_weight",
        changed="3.0",
        reason="Keras 3 takes the shape first.",
        fix="pass name= by keyword",
        keywords=("aggregation", "synchronization"),
        symptom="Cannot convert",
    ),
    *(
        Fallback("keras.metrics.Metric." + name, f"{HERE}custom_objectives:{name}", removed="3.0", fix=fix)
        for name, fix in [
            ("reset_states", "call reset_state()"),
            ("weights", "read metric.variables"),
            ("get_weights", "read metric.variables"),
        ]
    ),
]
