"""`predict_classes` and `predict_proba`, which a Sequential model had until 2.6."""

from typing import Any

from compat_shims.shim import Clue, Fallback


def predict_proba(self: Any, x: Any, batch_size: int = 32, verbose: int = 0) -> Any:
    return self.predict(x, batch_size=batch_size, verbose=verbose)


def predict_classes(self: Any, x: Any, batch_size: int = 32, verbose: int = 0) -> Any:
    scores = predict_proba(self, x, batch_size, verbose)
    return scores.argmax(axis=-1) if scores.shape[-1] > 1 else (scores > 0.5).astype("int32")


SHIMS = [
    Fallback(
        "keras.Sequential.predict_classes",
        predict_classes,
        removed="2.6",
        fix='write predict(x).argmax(-1), or (predict(x) > 0.5).astype("int32") for a single output unit',
    ),
    Fallback("keras.Sequential.predict_proba", predict_proba, removed="2.6", fix="call predict()"),
    Clue("keras", before="2.6", attribute="predict_classes"),
]
