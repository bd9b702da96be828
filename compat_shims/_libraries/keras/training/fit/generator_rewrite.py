"""`fit`, `evaluate` and `predict` took over from their `_generator` twins."""

from typing import Iterator, List

from compat_shims.checking import Draft, Edit, Subject
from compat_shims.toolkit import is_spelled_out

# What followed the generator, as far as every Keras 2 agrees on the order.
_POSITIONAL = {
    "fit": ("steps_per_epoch", "epochs", "verbose", "callbacks", "validation_data", "validation_steps"),
    "evaluate": ("steps",),
    "predict": ("steps",),
}
_WORKERS = ("workers", "use_multiprocessing", "max_queue_size")
_KEPT = ("nb_epoch", "generator", "verbose", "callbacks", "class_weight", "shuffle", "initial_epoch", "validation_freq")


def rewrites(subject: Subject, draft: Draft) -> Iterator[List[Edit]]:
    for method, positional in _POSITIONAL.items() if subject.runs("keras", ">=3") else ():
        for call, function in subject.method_calls("keras.Model", method + "_generator"):
            idle = [each for each in call.keywords if each.arg in _WORKERS]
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


def without_workers(subject: Subject, draft: Draft) -> Iterator[List[Edit]]:
    """They decide only how fast the batches come."""
    for call, _ in subject.method_calls("keras.Model", *_POSITIONAL):
        with draft.attempt():
            yield [draft.without(call, each) for each in call.keywords if each.arg in _WORKERS]
