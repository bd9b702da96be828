"""For `check`: whether the feeding and the order of a model's metrics can matter to one call of `compile`."""

import ast

from compat_shims.checking import Subject
from compat_shims.toolkit import keyword, passed, text_in

_OF_RESULTS = ("metrics_names", "compiled_", "train_step", "_on_batch", "_weight", "mask", "Mask", "Model(")


def may_differ(subject: Subject, call: ast.Call) -> bool:
    """It cannot for the commonest model: one with a single output, whose only metric is its accuracy."""
    metrics = subject.written_value(keyword(call, "metrics"))
    is_accuracy = isinstance(metrics, ast.List) and [text_in(each) for each in metrics.elts] in (["acc"], ["accuracy"])
    has_no_other = len(call.args) < 3 and (is_accuracy or keyword(call, "metrics") is None)
    return not has_no_other or not text_in(passed(call, 1, "loss")) or subject.program_mentions(_OF_RESULTS)
