"""`fit`, `evaluate` and `predict` took over from their `_generator` twins."""

import ast
from typing import Iterator, List

from compat_shims.checking import Draft, Edit, Subject
from compat_shims.toolkit import is_spelled_out, literal

# What followed the generator, as far as every Keras 2 agrees on the order.
_POSITIONAL = {
    "fit": ("steps_per_epoch", "epochs", "verbose", "callbacks", "validation_data", "validation_steps"),
    "evaluate": ("steps",),
    "predict": ("steps",),
}
_KEPT = ("generator", "verbose", "callbacks", "class_weight", "shuffle", "initial_epoch", "validation_freq")


def rewrites(subject: Subject, draft: Draft) -> Iterator[List[Edit]]:
    for method, positional in _POSITIONAL.items() if subject.runs("keras", ">=3") else ():
        for call, function in subject.method_calls("keras.Model", method + "_generator"):
            idle = [each for each in call.keywords if _asks_for_one_worker(each)]
            others = {each.arg for each in call.keywords if each not in idle}
            # In Keras 1 the same positions counted samples.
            if is_spelled_out(call) and others <= {*positional, *_KEPT} and not subject.predates("keras", "2.0"):
                with draft.attempt():
                    edits = [draft.attribute_renamed(function, method)]
                    edits += draft.named(call, 1, positional)
                    edits += [draft.without(call, each) for each in idle]
                    edits += [
                        draft.edit(*draft.keyword_span(call, each), "x")
                        for each in call.keywords
                        if each.arg == "generator"
                    ]
                    if method != "fit" and "verbose" not in others:
                        edits.append(draft.appended(call, "verbose=0"))
                    yield edits


def _asks_for_one_worker(keyword: ast.keyword) -> bool:
    value = literal(keyword.value)
    is_single = (keyword.arg, value) in [("workers", 0), ("workers", 1), ("use_multiprocessing", False)]
    return is_single or (keyword.arg == "max_queue_size" and isinstance(value, int))
