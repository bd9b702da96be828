"""Short names of initializers."""

from typing import Iterator, List

from compat_shims.checking import Draft, Edit, Subject
from compat_shims.toolkit import (
    literal,
)

_RENAMED = {"one": "ones", "zero": "zeros"}


def rewrites(subject: Subject, draft: Draft) -> Iterator[List[Edit]]:
    for call in subject.facts.calls if subject.runs("keras", ">=3") else ():
        for keyword in call.keywords:
            name = literal(keyword.value) if (keyword.arg or "").endswith("_initializer") else None
            if isinstance(name, str) and name in _RENAMED and subject.objects.constructs(call, "keras.layers.Layer"):
                with draft.attempt():
                    yield [draft.replacing(keyword.value, draft.text(keyword.value).replace(name, _RENAMED[name]))]
