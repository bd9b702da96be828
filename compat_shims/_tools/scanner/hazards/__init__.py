"""Idioms that fail although every name and keyword in them exists. One file for each upstream change."""

from typing import Iterator

from compat_shims._tools.scanner.findings import Finding
from compat_shims._tools.scanner.hazards import keras_file_names, ops_on_keras_tensors
from compat_shims._tools.scanner.subjects import Subject


def find(subject: Subject) -> Iterator[Finding]:
    if subject.runs("keras", ">=3"):
        yield from keras_file_names.find(subject)
        yield from ops_on_keras_tensors.find(subject)
