"""`predict_classes` and `predict_proba`, which a Sequential model had until 2.6."""

from typing import TYPE_CHECKING, Any, Iterator, List

from compat_shims.shim import Clue, Copyable, Fallback, Rewrite
from compat_shims.toolkit import is_spelled_out, keyword

if TYPE_CHECKING:
    from compat_shims.checking import Draft, Edit, Subject

# The width of the output is not known before it runs, and a single unit was thresholded.
_TO_CLASSES = "(lambda p: p.argmax(-1) if p.shape[-1] > 1 else (p > 0.5).astype('int32'))("


def predict_proba(self: Any, x: Any, batch_size: int = 32, verbose: int = 0) -> Any:
    return self.predict(x, batch_size=batch_size, verbose=verbose)


def predict_classes(self: Any, x: Any, batch_size: int = 32, verbose: int = 0) -> Any:
    scores = predict_proba(self, x, batch_size, verbose)
    return scores.argmax(axis=-1) if scores.shape[-1] > 1 else (scores > 0.5).astype("int32")


def _as_predict(subject: "Subject", draft: "Draft") -> Iterator[List["Edit"]]:
    methods = ("predict_classes", "predict_proba") if subject.runs("keras", ">=2.6") else ()
    for call, method in subject.method_calls("keras.Model", *methods):
        if is_spelled_out(call):
            with draft.attempt():
                edits = [draft.attribute_renamed(method, "predict")]
                if len(call.args) < 3 and not keyword(call, "verbose"):
                    edits.append(draft.appended(call, "verbose=0"))
                if method.attr == "predict_classes":
                    start, end = draft.span(call)
                    edits += [draft.edit(start, start, _TO_CLASSES), draft.edit(end, end, ")")]
                yield edits


SHIMS = [
    Fallback(
        "keras.Sequential.predict_classes",
        predict_classes,
        removed="2.6",
        fix='write predict(x).argmax(-1), or (predict(x) > 0.5).astype("int32") for a single output unit',
    ),
    Fallback("keras.Sequential.predict_proba", predict_proba, removed="2.6", fix="call predict()"),
    Clue("keras", before="2.6", attribute="predict_classes"),
    Rewrite("keras", _as_predict),
    Copyable(__name__),
]
