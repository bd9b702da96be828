"""For `check`: which Keras wrote the model files that the code loads. The files are looked at, and never loaded."""

import ast
import os
import re
from typing import Dict, Iterator

from compat_shims._libraries.keras.newer_files import saved_files
from compat_shims.checking import Finding, Subject, files_named
from compat_shims.toolkit import NOTE, UNKNOWN, is_running, passed, satisfies

_READERS = ("load_model", "load_weights")
# A program that has one of these may well be reading what it wrote itself.
_SAVERS = (".save(", "save_model(", "save_weights(", "ModelCheckpoint(")


def find(subject: Subject) -> Iterator[Finding]:
    for site in subject.call_sites():
        function = site.name.rpartition(".")[2]
        if function not in _READERS or not site.shims:
            continue
        writers = subject.once(writers_of, site.call)
        for file, version in writers.items():
            if not is_readable(version):
                name = os.path.basename(file)
                message = (
                    f"If this reads {name}: Keras {version} wrote it, and the installed one may misread or refuse it."
                )
                yield subject.finding(site.call, UNKNOWN, function, message, site.shims[0])
                break
        if not writers and not is_running("keras", ">=3") and not subject.program_mentions(_SAVERS):
            message = f"What {function} reads was not found. It needs a shim if Keras 3 wrote it."
            yield subject.finding(site.call, NOTE, function, message)


def writers_of(subject: Subject, call: ast.Call) -> Dict[str, str]:
    """For each file that a loader's call may read, the version of Keras that wrote it."""
    versions = {file: _writer_of(file) for file in files_named(subject, passed(call, 0, "filepath"))}
    return {file: version for file, version in versions.items() if version}


def is_readable(version: str) -> bool:
    """Keras 3 reads its own earlier releases. What Keras 2 makes of its own files is left to the code's age."""
    if not is_running("keras", ">=3"):
        return satisfies(version, "<3")
    return satisfies(version, ">=3") and is_running("keras", ">=" + ".".join(version.split(".")[:2]))


def _writer_of(file: str) -> str:
    saved = saved_files.find(file) or saved_files.by_keras_2(file)
    if saved is None:
        # An archive of Keras 2 has its version, and its .weights.h5 file cannot be told from an early Keras 3's.
        archive = saved_files.find(file, reads_archives=False)
        saved = archive if archive and archive.kind != "hdf5" else None
    number = re.match(r"\d+(\.\d+)*", str(saved.version)) if saved else None
    return number.group() if number else ""
