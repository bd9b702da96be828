"""Keras 3 runs in no session. Making one still applies its GPU options to the process, so that part stays."""

import ast
from typing import Iterator, List

from compat_shims.checking import Draft, Edit, Subject
from compat_shims.toolkit import last_name

# With one of these words, the program may run Keras's tensors in the session itself.
_USES_THE_SESSION = (".run(", ".eval(")


def rewrites(subject: Subject, draft: Draft) -> Iterator[List[Edit]]:
    """The import goes too, once nothing uses it."""
    if not subject.runs("keras", ">=3") or subject.program_mentions(["get_session"]):
        return
    for traced in subject.meant():
        call = traced.use.call
        statement = subject.statement_of(call) if call and traced.use.name.endswith(".set_session") else None
        if call is None or statement is None or not traced.is_patched() or len(call.args) != 1:
            continue
        with draft.attempt():
            session = call.args[0]
            if isinstance(session, ast.Call) and last_name(session.func) == "Session" and not session.args:
                yield [draft.replacing(call, draft.text(session))]
            elif isinstance(session, ast.Name) and not subject.program_mentions(_USES_THE_SESSION):
                yield [draft.removed(statement)]
