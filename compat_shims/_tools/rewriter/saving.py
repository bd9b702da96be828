"""Showing a change, and writing it."""

import difflib
import os
import shutil
import tempfile

from compat_shims._tools.magics import LINES
from compat_shims._tools.rewriter.rewriting import Change


def diff(change: Change) -> str:
    path = change.before.path
    # Unlike the documents' text, this keeps a byte order mark.
    before, after = (LINES.findall(each.data.decode(each.encoding.replace("-sig", ""))) for each in change)
    lines = difflib.unified_diff(before, after, path, path)
    return "".join(line if line.endswith(("\n", "\r")) else line + "\n\\ No newline at end of file\n" for line in lines)


def write(change: Change) -> None:
    """The file is replaced in one step, so it is never half written."""
    path = os.path.realpath(change.before.path)
    with open(path, "r+b") as file:
        if file.read() != change.before.data:
            raise OSError("it has changed since it was read")
    descriptor, temporary = tempfile.mkstemp(dir=os.path.dirname(path), prefix=".compat-shims-")
    try:
        with os.fdopen(descriptor, "wb") as file:
            file.write(change.after.data)
            file.flush()
            os.fsync(descriptor)
        shutil.copymode(path, temporary)
        os.replace(temporary, path)
    except BaseException:
        os.remove(temporary)
        raise
