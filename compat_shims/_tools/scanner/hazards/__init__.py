"""Idioms that go wrong although every name and keyword in them exists. One file for each upstream change."""

from typing import Iterator

from compat_shims._tools.scanner.findings import Finding
from compat_shims._tools.scanner.hazards import (
    colab_address,
    keras_defaults,
    keras_file_names,
    keras_objects,
    ops_on_keras_tensors,
)
from compat_shims._tools.scanner.subjects import Subject


def find(subject: Subject) -> Iterator[Finding]:
    yield from colab_address.find(subject)
    if subject.runs("keras", ">=3"):
        yield from keras_defaults.find(subject)
        yield from keras_objects.find(subject)
        yield from keras_file_names.find(subject)
        yield from ops_on_keras_tensors.find(subject)
