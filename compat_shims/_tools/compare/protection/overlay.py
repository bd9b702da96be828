"""A private view of all files, in which whatever is written, renamed or deleted goes to a layer that is thrown away."""

import os
import re
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import List

from compat_shims._tools.compare.protection.system_calls import call

_NEW_MOUNTS, _NEW_USER = 0x20000, 0x10000000
_READ_ONLY, _REMOUNT, _BIND, _RECURSIVE, _PRIVATE = 1, 32, 4096, 16384, 1 << 18
# No set-user-ID, no devices and no programs. A mount that has them cannot lose them.
_LOCKED_FLAGS = 2 | 4 | 8
_OF_THE_KERNEL = ("/proc", "/sys", "/dev")


def enter(folder: str, shared: str, places: List[str]) -> None:
    """Move this process into such a view, or raise. `places` are where it has to be able to write."""
    working_folder = os.getcwd()
    tops = sorted({_top_of_own_folders(each) for each in places if os.path.isdir(each)})
    is_writable = os.access(working_folder, os.W_OK)
    is_root = _leave_the_shared_mounts()
    view = _View(folder, "redirect_dir=on" if is_root else "userxattr")
    view.cover("/")
    if os.path.isdir("/dev/shm") and not os.path.islink("/dev/shm"):
        view.cover("/dev/shm")
    for place in () if is_root else tops:
        if place not in view.layered:
            view.cover(place)
    view.bind(shared)
    os.chroot(view.root)
    os.chdir(working_folder)
    # Not every file system takes an overlay.
    if is_writable:
        os.rmdir(tempfile.mkdtemp(dir=working_folder))


def _leave_the_shared_mounts() -> bool:
    """Says whether that could be done without a user namespace."""
    user, group, is_root = os.geteuid(), os.getegid(), True
    try:
        call("unshare", _NEW_MOUNTS)
    except PermissionError:
        is_root = False
        call("unshare", _NEW_MOUNTS | _NEW_USER)
        for name, text in [("setgroups", "deny"), ("uid_map", f"{user} {user} 1"), ("gid_map", f"{group} {group} 1")]:
            Path("/proc/self", name).write_text(text)
    call("mount", "none", "/", None, _RECURSIVE | _PRIVATE, None)
    return is_root


def _top_of_own_folders(path: str) -> str:
    """In a user namespace a layer cannot take in another user's folder, so one has to begin below the last such."""
    folder = Path(path).resolve()
    while folder.parent != folder and _is_own(folder.parent) and _is_own(folder):
        folder = folder.parent
    return str(folder)


def _is_own(folder: Path) -> bool:
    return (folder.stat().st_uid, folder.stat().st_gid) == (os.geteuid(), os.getegid())


class _View:
    def __init__(self, folder: str, options: str) -> None:
        self.folder, self.options = folder, options
        self.root = os.path.join(folder, "root")
        os.makedirs(self.root)
        rows = Path("/proc/self/mountinfo").read_bytes().splitlines()
        self.mounts = sorted({os.fsdecode(re.sub(rb"\\([0-7]{3})", _unescaped, row.split()[4])) for row in rows})
        self.layered: List[str] = []

    def cover(self, path: str) -> None:
        """What cannot be covered is read-only or missing in the view, and never the real thing."""
        below = [each for each in self.mounts if _is_below(each, path)]
        if path in _OF_THE_KERNEL:
            self.bind(path, _RECURSIVE)
        elif os.path.isdir(path) and self._overlay(path):
            for mount in below:
                if os.path.exists(mount) and not any(_is_below(mount, other) for other in below):
                    self.cover(mount)
        elif below:
            self._rebuild(path)
        else:
            self.bind(path)
            flags = _REMOUNT | _BIND | _READ_ONLY | (os.statvfs(path).f_flag & _LOCKED_FLAGS)
            call("mount", "none", self.root + path, None, flags, None)

    def bind(self, path: str, flags: int = 0) -> None:
        call("mount", path, self.root + path, None, _BIND | flags, None)

    def _overlay(self, path: str) -> bool:
        upper, work = tempfile.mkdtemp(dir=self.folder), tempfile.mkdtemp(dir=self.folder)
        os.chmod(upper, os.stat(path).st_mode | 0o700)
        lower, upper, work = (re.sub(r"([\\,:])", r"\\\1", each) for each in (path, upper, work))
        options = f"lowerdir={lower},upperdir={upper},workdir={work},{self.options}"
        try:
            call("mount", "overlay", self.root + path, "overlay", 0, options)
        except OSError:
            return False
        self.layered.append(path)
        return True

    def _rebuild(self, path: str) -> None:
        """A user namespace may not look under a mount, so a folder that holds one is put together entry by entry."""
        self.layered.append(path)
        call("mount", tempfile.mkdtemp(dir=self.folder), self.root + path, None, _BIND, None)
        entries: List["os.DirEntry[str]"] = []
        with suppress(PermissionError):
            entries = list(os.scandir(path))
        for entry in entries:
            if entry.is_symlink():
                os.symlink(os.readlink(entry.path), self.root + entry.path)
            elif entry.is_dir():
                os.mkdir(self.root + entry.path)
                self.cover(entry.path)
            elif entry.is_file():
                Path(self.root + entry.path).touch()
                self.cover(entry.path)


def _unescaped(match: "re.Match[bytes]") -> bytes:
    return bytes([int(match.group(1), 8)])


def _is_below(path: str, folder: str) -> bool:
    return path != folder and path.startswith(folder.rstrip("/") + "/")
