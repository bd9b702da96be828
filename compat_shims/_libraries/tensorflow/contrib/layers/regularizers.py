"""contrib's regularizers. Its L2 is half the sum of squares, where Keras's is the whole."""

import numbers
from typing import Any, Callable, Iterable, List, Optional

import tensorflow.compat.v1 as tf

Regularizer = Callable[..., Any]


def l1_regularizer(scale: Any, scope: Optional[str] = None) -> Regularizer:
    return _scaled(lambda weights: tf.reduce_sum(tf.abs(weights)), scale, scope, "l1_regularizer")


def l2_regularizer(scale: Any, scope: Optional[str] = None) -> Regularizer:
    return _scaled(tf.nn.l2_loss, scale, scope, "l2_regularizer")


def l1_l2_regularizer(scale_l1: Any = 1.0, scale_l2: Any = 1.0, scope: Optional[str] = None) -> Optional[Regularizer]:
    return sum_regularizer([l1_regularizer(scale_l1), l2_regularizer(scale_l2)], scope or "l1_l2_regularizer")


def sum_regularizer(
    regularizer_list: Iterable[Optional[Regularizer]], scope: Optional[str] = None
) -> Optional[Regularizer]:
    parts = [part for part in regularizer_list if part is not None]

    def total(weights: Any) -> Any:
        with tf.name_scope(scope, "sum_regularizer", [weights]) as name:
            penalties = [penalty for penalty in (part(weights) for part in parts) if penalty is not None]
            return tf.add_n(penalties, name=name) if penalties else None

    return total if parts else None


def apply_regularization(regularizer: Regularizer, weights_list: Optional[List[Any]] = None) -> Any:
    """The summed penalty, which also joins the graph's regularization losses."""
    weights_list = weights_list or tf.get_collection(tf.GraphKeys.WEIGHTS)
    if not weights_list:
        raise ValueError("there are no weights to regularize")
    with tf.name_scope("get_regularization_penalty", values=weights_list) as name:
        penalties = [tf.constant(0.0) if each is None else each for each in map(regularizer, weights_list)]
        if any(penalty.shape.rank != 0 for penalty in penalties):
            raise ValueError("a penalty is one number, but the regularizer gave a tensor of another or unknown rank")
        total = tf.add_n(penalties, name=name)
    tf.add_to_collection(tf.GraphKeys.REGULARIZATION_LOSSES, total)
    return total


def _scaled(measure: Callable[[Any], Any], scale: Any, scope: Optional[str], default_scope: str) -> Regularizer:
    is_number = isinstance(scale, numbers.Real)
    if isinstance(scale, numbers.Integral) or (is_number and scale < 0):
        raise ValueError(f"a regularizer's scale is a float that is not negative, not {scale!r}")

    def penalty(weights: Any, name: Optional[str] = None) -> Any:
        if is_number and scale == 0:
            return None
        with tf.name_scope(scope, default_scope, [weights]) as name:
            weights = tf.convert_to_tensor(weights)
            factor = tf.convert_to_tensor(scale, weights.dtype.base_dtype, name="scale")
            return tf.multiply(factor, measure(weights), name=name)

    return penalty
