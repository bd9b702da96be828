"""Methods that models no longer have."""

from compat_shims._libraries.keras.training._common import HERE
from compat_shims.shim import Adapt, Alias, Clue, Explain, Fallback

_FROM_GENERATORS = ("fit", "evaluate", "predict")
_KERAS_1 = ("nb_epoch", "samples_per_epoch", "nb_val_samples", "val_samples", "nb_worker", "pickle_safe", "max_q_size")

SHIMS = [
    *(
        Fallback(
            f"keras.Model.{method}_generator",
            f"{HERE}model_methods:{method}_generator",
            removed="3.0",
            fix=f"call {method}()",
        )
        for method in _FROM_GENERATORS
    ),
    *(
        Adapt(
            f"keras.Model.{method}_generator",
            HERE + "model_methods:keras_1_keywords",
            changed="2.4",
            versions=">=2.4,<3",
            reason="Keras 1's keywords are no longer translated.",
            fix=f"call {method}() with epochs= and step counts",
            keywords=_KERAS_1,
        )
        for method in _FROM_GENERATORS
    ),
    Fallback(
        "keras.Sequential.predict_classes",
        HERE + "model_methods:predict_classes",
        removed="2.6",
        fix='write predict(x).argmax(-1), or (predict(x) > 0.5).astype("int32") for a single output unit',
    ),
    Fallback(
        "keras.Sequential.predict_proba", HERE + "model_methods:predict_proba", removed="2.6", fix="call predict()"
    ),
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
    *(Clue("keras", before="3.0", attribute=method + "_generator") for method in _FROM_GENERATORS),
    Clue("keras", before="2.6", attribute="predict_classes"),
    Clue("keras", before="2.4", attribute="_make_predict_function"),
]
