"""Keras 3 ignores an Embedding's `input_length`, which told a Sequential model its input's shape."""

from typing import Iterator, List

from compat_shims.checking import Draft, Edit, Subject
from compat_shims.toolkit import (
    literal,
)


def rewrites(subject: Subject, draft: Draft) -> Iterator[List[Edit]]:
    for call in subject.facts.calls if subject.runs("keras", ">=3") and subject.predates("keras", "3.0") else ():
        passed = {each.arg: each for each in call.keywords}
        length = passed.get("input_length")
        if length is None or {"input_shape", "batch_input_shape", "batch_size", None} & set(passed):
            continue
        # It could also be a tuple of lengths, which only a literal rules out.
        if isinstance(literal(length.value), int) and subject.objects.constructs(call, "keras.layers.Embedding"):
            with draft.attempt():
                shape = draft.replacing(length.value, f"({draft.text(length.value)},)")
                yield [draft.edit(*draft.keyword_span(call, length), "input_shape"), shape]
