"""A copy of the working folder for a run to write in, where there is no overlay."""

import os
import shutil
from pathlib import Path
from typing import List, Tuple

from compat_shims._tools.compare.recordings import Trouble

_MOST_BYTES, _MOST_FILES = 2_000_000_000, 200_000


def make(folder: str, program: List[str], target: str, scratch: str, may_link: bool) -> Tuple[str, List[str]]:
    """The folder's copy, and the command line with its paths into the folder changed to match.

    With `may_link`, nothing can be written through a link, so what is too large to copy and what lies around the folder
    is linked to.
    """
    original = Path(folder)
    copy = Path(target, *original.parts[1:])
    copy.mkdir(parents=True)
    room = _MOST_BYTES
    for size, file in sorted(_copy_folders(original, copy, scratch, may_link)):
        room -= size
        if room >= 0 and os.access(str(file), os.R_OK):
            shutil.copy2(str(file), str(copy / file.relative_to(original)))
        elif may_link:
            (copy / file.relative_to(original)).symlink_to(file)
        elif room < 0:
            raise Trouble(f"the working folder holds more than {_MOST_BYTES:,} bytes, which is too much to copy")
    for parent, twin in zip(original.parents if may_link else (), copy.parents):
        for name in os.listdir(str(parent)) if os.access(str(parent), os.R_OK) else ():
            if not (twin / name).exists():
                (twin / name).symlink_to(parent / name)
    return str(copy), [word.replace(os.path.join(folder, ""), os.path.join(str(copy), "")) for word in program]


def _copy_folders(original: Path, copy: Path, scratch: str, may_link: bool) -> List[Tuple[int, Path]]:
    """Gives the files, each with its size."""
    files: List[Tuple[int, Path]] = []
    for parent, folders, names in os.walk(str(original), followlinks=not may_link):
        twin = copy / Path(parent).relative_to(original)
        folders[:] = [name for name in folders if not scratch.startswith(os.path.join(parent, name, ""))]
        for name in folders:
            if may_link and Path(parent, name).is_symlink():
                (twin / name).symlink_to(Path(parent, name).resolve())
            else:
                (twin / name).mkdir()
        files += [(file.stat().st_size, file) for file in (Path(parent, name) for name in names) if file.is_file()]
        if len(files) > _MOST_FILES:
            raise Trouble(f"the working folder holds more than {_MOST_FILES:,} files, which is too many to copy")
    return files
