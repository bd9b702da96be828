"""Until 2.4 `compile` built a graph, whose parts a program could reach."""

from compat_shims.shim import Alias, Clue, Explain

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
    Clue("keras", before="2.4", attribute="_make_predict_function"),
]
