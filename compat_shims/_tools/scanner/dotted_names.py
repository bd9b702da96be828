"""Names that the installed library lacks, or that meant something else when the code was written."""

import ast
from typing import Iterator, Optional

from compat_shims._engine.model.advice import NOTE, SHIM, SILENT, UNMENDABLE
from compat_shims._engine.process import names, versions
from compat_shims._engine.process.state import ABSENT
from compat_shims._engine.reporting import log
from compat_shims._engine.review import installed
from compat_shims._engine.review.findings import Finding
from compat_shims._engine.review.subjects import Subject, Traced
from compat_shims._tools.scanner import same_results
from compat_shims.shim import Alias


def find(subject: Subject) -> Iterator[Finding]:
    for traced in subject.meant():
        finding = _finding(subject, traced)
        if finding is not None:
            yield finding


def _finding(subject: Subject, traced: Traced) -> Optional[Finding]:
    steps, node = traced.steps, traced.use.node
    last = steps[-1]
    if isinstance(node, (ast.Import, ast.ImportFrom)) and last.is_patched() and not any(step.shim for step in steps):
        return _of_container(subject, traced)
    if len(steps) <= traced.first_written or (last.value is not ABSENT and not any(step.shim for step in steps)):
        return None
    full_name = names.prefixes(traced.use.name)[len(steps) - 1]
    name = names.shortened(full_name)
    if last.needs:
        message = f"{name} needs {last.needs}, which is not installed here, so it was not checked."
        return subject.finding(node, NOTE, name, message)
    if last.value is ABSENT and not subject.program_supplies(full_name):
        library = names.library_of(last.shim) if last.shim else installed.libraries_of(traced.use.name)[-1]
        lack = f"{library.title} {versions.installed(library)} lacks {name}."
        cause = last.trouble or "There is no shim for it."
        return subject.finding(node, UNMENDABLE, name, f"{lack} {cause}", last.shim)
    patched = [index for index, step in enumerate(steps) if step.shim]
    # A module that we supply was reported at its import; its members need no word of their own.
    if not patched or patched[-1] < traced.first_written:
        return None
    step = steps[patched[-1]]
    shim = step.shim
    assert shim is not None
    library = names.library_of(shim)
    if step.trouble:
        return subject.finding(node, SILENT, name, step.trouble, shim)
    if shim.kind == "adapt":
        category = same_results.category(shim, traced) if step is last else SILENT
        because = subject.era(library).because(getattr(shim, "for_newer_code", False))
        message = f"{name}: {shim.reason} {because}"
        return subject.finding(node, category, name, message, shim) if category else None
    message = f"{library.title} {versions.installed(library)} lacks {name}{log.history(shim)}. {shim.reason}"
    below = full_name[len(names.prefixes(full_name)[patched[-1]]) :]
    using = step.using + below if step.using and isinstance(shim, Alias) else step.using
    return subject.finding(node, SHIM, name, message, shim, log.lasting_fix(shim, using))


def _of_container(subject: Subject, traced: Traced) -> Finding:
    """A module that has no entry of its own, and is supplied only to hold those of its members."""
    library, name = installed.libraries_of(traced.use.name)[-1], names.shortened(traced.use.name)
    message = f"{library.title} {versions.installed(library)} lacks {name}."
    return subject.finding(traced.use.node, SHIM, name, message, fix="replace what the code takes from it")
