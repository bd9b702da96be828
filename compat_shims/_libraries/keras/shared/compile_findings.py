"""For `check`: whether one of the changes to `compile` can matter to a call, judging by its arguments."""

import ast
from typing import List, Optional

from compat_shims.checking import Subject
from compat_shims.toolkit import keyword, passed, text_in

_WEIGHING = ("sample_weight", "class_weight", "mask", "Mask")
_OWN_STEPS = ("metrics_names", "compiled_", "train_step")
_SAME_LOSSES = ("mse", "mae", "mean_squared_error", "mean_absolute_error")
_CROSS_ENTROPIES = ("binary_crossentropy", "categorical_crossentropy", "sparse_categorical_crossentropy")


def of_losses(subject: Subject, call: ast.Call) -> bool:
    return _loss_name(subject, call) not in _SAME_LOSSES + _CROSS_ENTROPIES or subject.program_mentions(_WEIGHING)


def of_metrics(subject: Subject, call: ast.Call) -> bool:
    """Accuracy had another key before 2.3, and under a binary cross-entropy another meaning for several units."""
    names = _metric_names(subject, call)
    if names not in (["acc"], ["accuracy"]):
        return names != []
    has_other_key = names == ["accuracy"] and subject.era("keras").precedes("2.3")
    return has_other_key or _loss_name(subject, call) in ("", "binary_crossentropy")


def of_results(subject: Subject, call: ast.Call) -> bool:
    is_plain = _metric_names(subject, call) in ([], ["acc"], ["accuracy"]) and _loss_name(subject, call)
    return not is_plain or subject.program_mentions(_WEIGHING + _OWN_STEPS)


def _loss_name(subject: Subject, call: ast.Call) -> str:
    return text_in(subject.written_value(passed(call, 1, "loss")))


def _metric_names(subject: Subject, call: ast.Call) -> Optional[List[str]]:
    """None unless they are a list that is written out."""
    if len(call.args) > 2 or keyword(call, "weighted_metrics"):
        return None
    if not keyword(call, "metrics"):
        return []
    metrics = subject.written_value(keyword(call, "metrics"))
    return [text_in(each) for each in metrics.elts] if isinstance(metrics, ast.List) else None
