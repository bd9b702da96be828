"""Ways to use Keras's objects that Keras 3 dropped, in code of any age."""

from typing import Iterator

from compat_shims.checking import Finding, Subject
from compat_shims.toolkit import (
    SHIM,
    chain,
)


def find(subject: Subject) -> Iterator[Finding]:
    yield from _ends_of_sequential(subject)


def _ends_of_sequential(subject: Subject) -> Iterator[Finding]:
    for node in (node for end in ("input", "output") for node in subject.facts.attributes.get(end, ())):
        if subject.objects.is_instance(node.value, "keras.Sequential"):
            if not any(chain(call.func) == chain(node.value) for call in subject.facts.calls):
                shim = subject.entry("keras.Sequential.input")
                yield subject.finding(node, SHIM, "." + node.attr, shim.reason, shim)
