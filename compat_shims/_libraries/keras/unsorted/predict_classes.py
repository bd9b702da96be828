"""`Sequential.predict_classes` and `predict_proba`."""

from typing import Iterator, List

from compat_shims.checking import Draft, Edit, Subject
from compat_shims.toolkit import (
    is_spelled_out,
    keyword,
)

# The width of the output is not known before it runs, and a single unit was thresholded.
_TO_CLASSES = "(lambda p: p.argmax(-1) if p.shape[-1] > 1 else (p > 0.5).astype('int32'))("


def rewrites(subject: Subject, draft: Draft) -> Iterator[List[Edit]]:
    methods = ("predict_classes", "predict_proba") if subject.runs("keras", ">=2.6") else ()
    for call, method in subject.method_calls("keras.Sequential", *methods):
        if is_spelled_out(call):
            with draft.attempt():
                edits = [draft.attribute_renamed(method, "predict")]
                if len(call.args) < 3 and not keyword(call, "verbose"):
                    edits.append(draft.appended(call, "verbose=0"))
                if method.attr == "predict_classes":
                    start, end = draft.span(call)
                    edits += [draft.edit(start, start, _TO_CLASSES), draft.edit(end, end, ")")]
                yield edits
