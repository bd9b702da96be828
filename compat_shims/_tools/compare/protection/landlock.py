"""Having Linux refuse every write outside some folders. This works in containers, which allow no overlay."""

import os
import struct
from typing import List

from compat_shims._tools.compare.protection.system_calls import call

_CREATE_RULESET, _ADD_RULE, _RESTRICT_SELF = 444, 445, 446
_ASK_FOR_VERSION = _PATH_BENEATH = 1
_NO_NEW_PRIVILEGES = 38
_WRITE_FILE, _REMOVE_AND_MAKE, _MOVE, _TRUNCATE = 1 << 1, 0x1FF0, 1 << 13, 1 << 14
_MAKE_AND_REMOVE_FILES = 1 << 5 | 1 << 8


def version() -> int:
    try:
        return call("syscall", _CREATE_RULESET, None, 0, _ASK_FOR_VERSION)
    except OSError:
        return 0


def allow_only(folders: List[str]) -> None:
    writing = _WRITE_FILE | _REMOVE_AND_MAKE | (_MOVE if version() >= 2 else 0) | (_TRUNCATE if version() >= 3 else 0)
    ruleset = call("syscall", _CREATE_RULESET, struct.pack("=Q", writing), 8, 0)
    # Locks between processes are files in /dev/shm.
    rules = [*((folder, writing) for folder in folders), ("/dev", _WRITE_FILE), ("/dev/shm", _MAKE_AND_REMOVE_FILES)]
    for folder, rights in rules:
        if os.path.isdir(folder):
            rule = struct.pack("=Qi", rights, os.open(folder, os.O_PATH))
            call("syscall", _ADD_RULE, ruleset, _PATH_BENEATH, rule, 0)
    call("prctl", _NO_NEW_PRIVILEGES, 1, 0, 0, 0)
    call("syscall", _RESTRICT_SELF, ruleset, 0)
