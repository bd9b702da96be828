"""The names of libraries inside the pickles that a file names. A pickle is only read as text, and never loaded."""

import ast
import os
import pickletools
from contextlib import suppress
from itertools import islice
from typing import Any, Dict, Iterator, List

from compat_shims._engine.model.advice import SHIM, UNMENDABLE
from compat_shims._engine.process import names, state
from compat_shims._engine.review import installed, tracing
from compat_shims._engine.review.findings import Finding
from compat_shims._engine.review.named_files import files_named
from compat_shims._engine.review.subjects import Subject
from compat_shims._engine.syntax.facts import text_in

_ENDINGS = (".pkl", ".pickle")
_LARGEST_FILE = 100_000_000
# The names come early, and what follows is mostly more data of the same kinds.
_MOST_OPERATIONS = 100_000
_FIX = "load it once with compat_shims, and save its contents again as plain arrays"


def find(subject: Subject) -> Iterator[Finding]:
    if not subject.code.mentions("load") or not any(map(subject.code.mentions, _ENDINGS)):
        return
    for node in (each for each in subject.nodes if isinstance(each, ast.expr) and _is_name_of_pickle(text_in(each))):
        for file in filter(os.path.isfile, files_named(subject, node)):
            for name in filter(_is_lost, _names_in(file)):
                category = UNMENDABLE if tracing.trace(name)[-1].value is state.ABSENT else SHIM
                message = f"{os.path.basename(file)} holds {names.shortened(name)}, which is missing here."
                yield subject.finding(node, category, names.shortened(name), message, fix=_FIX)


def _is_name_of_pickle(text: str) -> bool:
    """A name that is nothing but a field and an ending says too little."""
    return text.endswith(_ENDINGS) and not os.path.basename(text).startswith(("%", "{"))


def _is_lost(name: str) -> bool:
    libraries = installed.libraries_of(name)
    if not libraries or installed.load(libraries[0]).problem:
        return False
    steps = tracing.trace(name)
    return any(step.is_patched() for step in steps) or (steps[-1].value is state.ABSENT and not steps[-1].needs)


@state.cached
def _names_in(file: str) -> List[str]:
    found: List[str] = []
    # What is no pickle, or is cut off, has shown what it can.
    with suppress(OSError, ValueError, MemoryError, OverflowError), open(file, "rb") as opened:
        if os.path.getsize(file) <= _LARGEST_FILE:
            for name in _globals(islice(pickletools.genops(opened), _MOST_OPERATIONS)):
                found.append(name)
    return list(dict.fromkeys(found))


def _globals(operations: Iterator[Any]) -> Iterator[str]:
    """Since protocol 4 a name is the last two values, and either may be fetched from the memo."""
    before, last = None, None
    memo: Dict[int, Any] = {}
    for operation, argument, _ in operations:
        if operation.name == "GLOBAL":
            yield argument.replace(" ", ".")
        elif operation.name == "STACK_GLOBAL" and isinstance(before, str) and isinstance(last, str):
            yield f"{before}.{last}"
        if operation.name == "MEMOIZE" or operation.name.endswith("PUT"):
            memo[len(memo) if argument is None else argument] = last
        elif operation.name.endswith("GET"):
            before, last = last, memo.get(argument)
        elif operation.name != "FRAME":
            before, last = last, argument if isinstance(argument, str) else None
