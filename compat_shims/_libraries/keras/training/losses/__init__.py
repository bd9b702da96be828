"""Losses: their old names, what they were averaged over, and what they were computed from."""

from typing import Any, Dict

from compat_shims._libraries.keras.shared import age
from compat_shims.shim import Adapt, Alias, Clue, Rewrite, Step
from compat_shims.toolkit import Call, name_positionals

# Each function, and the other names that it had.
_FUNCTIONS = {
    "mean_squared_error": ("mse", "MSE"),
    "mean_absolute_error": ("mae", "MAE"),
    "mean_absolute_percentage_error": ("mape", "MAPE"),
    "mean_squared_logarithmic_error": ("msle", "MSLE"),
    "kl_divergence": ("kld", "KLD", "kullback_leibler_divergence"),
    "log_cosh": ("logcosh",),
}
RENAMED = {
    "kullback_leibler_divergence": "kl_divergence",
    "logcosh": "log_cosh",
    "huber_loss": "huber",
    "cosine": "cosine_similarity",
    "cosine_proximity": "cosine_similarity",
}
_REDUCTIONS = ("auto", "none", "sum", "sum_over_batch_size")
# A program of any age may load a model whose loss is old.
_FOR_OLD_CODE_AND_FILES: Dict[str, Any] = {"for_old_code": True, "or_after": "keras.Model.compile.losses"}


def _construct(call: Call) -> Any:
    args = call.args
    if args and args[0] in _REDUCTIONS and "reduction" not in call.kwargs and args[1:2] not in zip(_REDUCTIONS):
        if len(args) > 1 or "name" in call.kwargs or call.era().precedes("3.0"):
            call.note("Reading the positional arguments in Keras 2's order, with reduction= first.")
            name_positionals(call, ("reduction", "name"))
    if isinstance(call.kwargs.get("reduction"), str) and call.kwargs["reduction"] == "auto":
        call.note("Reading reduction='auto' as 'sum_over_batch_size'.")
        call.kwargs["reduction"] = "sum_over_batch_size"
    return call.proceed()


def _labels_as_given(call: Call) -> Any:
    caller = age.current()
    if not caller.is_standalone_before("2.3"):
        return call.proceed()
    call.note(because=caller.because())
    return call.args[0]


SHIMS = [
    *(
        Adapt(
            "keras.losses.cosine_similarity.sign",
            f"{__name__}.formulas:cosine_sign",
            wraps=module + ".cosine_similarity",
            changed="2.3",
            versions=">=2.4",
            reason="In tf.keras of TensorFlow 1.14 and 1.15, the cosine loss was the cosine, and not its negative.",
            fix="write the loss with the sign that you want",
            **_FOR_OLD_CODE_AND_FILES,
        )
        for module in ("keras.losses", "keras.src.losses", "keras.src.losses.losses")
    ),
    *(
        Clue("tensorflow", since="1.14", name="tensorflow.keras.losses." + name)
        for name in ("cosine_similarity", "CosineSimilarity")
    ),
    Adapt(
        "keras.losses.Huber.reduction",
        f"{__name__}.formulas:huber_by_element",
        wraps="keras.losses.Huber",
        changed="2.3",
        reason="Before TensorFlow 2.2, Huber had a value for each element. It now has the mean of each row.",
        fix="give the targets and the predictions a last axis of length 1",
        for_old_code=True,
        dates_code=False,
    ),
    *(
        Adapt(
            "keras.losses.binary_crossentropy.epsilon",
            f"{__name__}.formulas:binary_crossentropy",
            wraps=f"keras.src.backend.tensorflow.{module}.binary_crossentropy",
            changed="3.0",
            reason="tf.keras added epsilon inside the logarithms, so a wrong probability of 0 or 1 cost 4% less.",
            fix="compute the loss from logits",
            **_FOR_OLD_CODE_AND_FILES,
        )
        for module in ("nn", "ops.nn")
    ),
    Adapt(
        "keras.Model.compile.losses",
        f"{__name__}.compiled_losses:old_losses",
        wraps="keras.Model.compile",
        changed="3.0",
        reason="Some losses were renamed, and the targets' shape and the averaging over weights and masks changed.",
        fix="use today's names, reshape the targets, and scale sample_weight to the average that you want",
        silent=True,
        concerns="compat_shims._libraries.keras.shared.compile_findings:of_losses",
    ),
    Step(
        "keras.Model.compile.losses.doubts",
        f"{__name__}.compiled_losses:doubt_data",
        of="keras.training_data",
        reason="Keras 2.3 changed the loss for zero sample weights, and for targets that do not sum to 1.",
        fix="state the code's age in a comment such as `# compat-shims: keras<2.3`",
    ),
    *(
        Adapt(
            package + ".utils.losses_utils.apply_valid_mask",
            f"{__name__}.masked_losses:on_keras_2",
            changed="2.11",
            versions=versions,
            reason="A masked loss is now averaged over the unmasked steps alone.",
            fix="scale the loss or the learning rate",
            silent=True,
            for_old_code=True,
        )
        for package, versions in [("keras", ">=2.11,<2.13"), ("keras.src", ">=2.13,<3")]
    ),
    *(
        Adapt(
            f"keras.src.{module}._get_logits",
            f"{__name__}.logits:of_matching_activation",
            # It came with TensorFlow 2.4, whose Keras has the same number as the one before it.
            changed="2.5",
            versions=">=2.13",
            reason="A cross-entropy used the model's output as it was. It now skips a last softmax or sigmoid, even "
            "one of the other kind or with from_logits=True.",
            fix="pair softmax with the categorical cross-entropy and sigmoid with the binary one, without from_logits",
            silent=True,
            **_FOR_OLD_CODE_AND_FILES,
        )
        for module in ("backend", "backend.tensorflow.nn", "backend.tensorflow.ops.nn")
    ),
    *(
        Adapt(
            "keras.src.losses.loss." + name,
            f"{__name__}.row_weights:{use}",
            changed="3.0",
            reason="A weight for each sample applied to all of its steps. It is now lined up with the last axis.",
            fix="pass sample_weight[:, None]",
            **_FOR_OLD_CODE_AND_FILES,
        )
        for name, use in [("reduce_weighted_values", "of_losses"), ("apply_mask", "of_mask")]
    ),
    Adapt(
        "keras.src.losses.losses.convert_binary_labels_to_hinge",
        _labels_as_given,
        changed="2.3",
        versions=">=3",
        reason="The hinge functions took their labels as they were, and now read 0 as -1.",
        fix="give the labels as -1 and 1",
        **_FOR_OLD_CODE_AND_FILES,
    ),
    Adapt(
        "keras.losses.Loss",
        _construct,
        changed="3.0",
        reason="Keras 3 has no reduction 'auto', and takes the name first.",
        fix="pass reduction='sum_over_batch_size' by keyword",
        symptom="Invalid value for argument `reduction`",
    ),
    Alias("keras.losses.Reduction", "tensorflow.keras.losses.Reduction", removed="3.0", dates_code=False),
    # `keras` and `tf.keras` each kept some of the names, so none is a sign of age.
    *(
        Alias(
            f"keras.{module}.{name}",
            "keras.losses." + function,
            removed=None if name == function else "3.0",
            dates_code=False,
        )
        for module in ("losses", "metrics")
        for function, others in _FUNCTIONS.items()
        for name in (function, *others)
    ),
    *(
        Alias("keras.losses." + name, "keras.losses.cosine_similarity", removed="2.4")
        for name in ("cosine", "cosine_proximity")
    ),
    Alias("keras.metrics.cosine", "keras.losses.cosine_similarity", removed="2.4"),
    Rewrite("keras", f"{__name__}.loss_rewrites:rewrites", ">=3"),
]
