"""The helpers of the old training loop, with which programs wrote loops of their own."""

from typing import Any, Callable, List, Optional, Tuple

import numpy as np

from compat_shims.toolkit import resolve


def make_batches(size: int, batch_size: int) -> List[Tuple[int, int]]:
    return [(start, min(start + batch_size, size)) for start in range(0, size, batch_size)]


def batch_shuffle(index_array: Any, batch_size: int) -> Any:
    """Whole batches change places, in the given array too. A last, shorter one stays at the end."""
    indices = np.asarray(index_array)
    whole = len(indices) - len(indices) % batch_size
    batches = indices[:whole].reshape(-1, batch_size)
    np.random.shuffle(batches)
    return np.concatenate([batches.ravel(), indices[whole:]])


def weighted_masked_objective(fn: Optional[Callable[..., Any]]) -> Optional[Callable[..., Any]]:
    if fn is None:
        return None
    mean, cast, not_equal = (resolve("keras.backend." + name) for name in ("mean", "cast", "not_equal"))

    def objective(y_true: Any, y_pred: Any, weights: Any, mask: Any = None) -> Any:
        scores = fn(y_true, y_pred)
        if mask is not None:
            kept = cast(mask, scores.dtype)
            scores = scores * kept / mean(kept)
        if weights is not None:
            factors = cast(weights, scores.dtype)
            scores = mean(scores, axis=list(range(len(factors.shape), len(scores.shape))))
            scores = scores * factors / mean(cast(not_equal(factors, 0), scores.dtype))
        return mean(scores)

    return objective
