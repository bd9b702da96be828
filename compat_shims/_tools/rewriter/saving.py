"""Showing a change, and writing it."""

import os
import shutil
import tempfile
from contextlib import contextmanager, suppress
from typing import Iterator

from compat_shims._engine.review.magics import LINES
from compat_shims._tools.rewriter import diffs
from compat_shims._tools.rewriter.rewriting import Change


def diff(change: Change) -> str:
    path = change.before.path
    # Unlike the documents' text, this keeps a byte order mark.
    before, after = (LINES.findall(each.data.decode(each.encoding.replace("-sig", ""))) for each in change[:2])
    lines = diffs.unified(before, after, path)
    return "".join(line if line.endswith(("\n", "\r")) else line + "\n\\ No newline at end of file\n" for line in lines)


def write(change: Change) -> None:
    """The file is replaced in one step, unless that would part it from its owner or its other hard links."""
    path = os.path.realpath(change.before.path)
    if not change.before.data:
        return _create(path, change.after.data)
    with open(path, "r+b") as file:
        if file.read() != change.before.data:
            raise OSError("it has changed since it was read")
        status = os.fstat(file.fileno())
    with _copy_beside(path, change.after.data) as copy:
        if status.st_nlink == 1 and _give_to(copy, status):
            shutil.copystat(path, copy)
            os.utime(copy)
            os.replace(copy, path)
            return
    # Should we be killed meanwhile, the old text is still beside the file.
    with _copy_beside(path, change.before.data):
        try:
            _overwrite(path, change.after.data)
        except BaseException:
            _overwrite(path, change.before.data)
            raise


def is_written(change: Change) -> bool:
    with suppress(OSError), open(change.after.path, "rb") as file:
        return file.read() == change.after.data
    return False


def _create(path: str, data: bytes) -> None:
    """This fails if the file has appeared meanwhile, and leaves none that is cut off."""
    with open(path, "xb"):
        pass
    try:
        _overwrite(path, data)
    except BaseException:
        os.remove(path)
        raise


@contextmanager
def _copy_beside(path: str, data: bytes) -> Iterator[str]:
    descriptor, copy = tempfile.mkstemp(dir=os.path.dirname(path), prefix=".compat-shims-")
    os.close(descriptor)
    try:
        _overwrite(copy, data)
        yield copy
    finally:
        with suppress(FileNotFoundError):
            os.remove(copy)


def _overwrite(path: str, data: bytes) -> None:
    with open(path, "r+b") as file:
        file.write(data)
        file.truncate()
        file.flush()
        os.fsync(file.fileno())


def _give_to(path: str, owner: os.stat_result) -> bool:
    status = os.stat(path)
    try:
        if (status.st_uid, status.st_gid) != (owner.st_uid, owner.st_gid):
            os.chown(path, owner.st_uid, owner.st_gid)
    except OSError:
        return False
    return True
