"""The functions of `distutils` that programs other than setup scripts borrowed."""

import os
import shutil
from configparser import ConfigParser
from pathlib import Path
from typing import Any, List, Optional

_TRUTH = {**ConfigParser.BOOLEAN_STATES, "y": True, "t": True, "n": False, "f": False}


def strtobool(val: str) -> int:
    if val.lower() not in _TRUTH:
        raise ValueError(f"{val!r} means neither true nor false")
    return int(_TRUTH[val.lower()])


def find_executable(executable: str, path: Optional[str] = None) -> Optional[str]:
    return executable if os.path.isfile(executable) else shutil.which(executable, path=path)


def copy_tree(src: str, dst: str, verbose: Any = 1) -> List[str]:
    copied = []
    shutil.copytree(src, dst, copy_function=lambda *pair: copied.append(shutil.copy2(*pair)), dirs_exist_ok=True)
    return copied


def mkpath(name: str, mode: int = 0o777, verbose: Any = 1) -> List[str]:
    new = [str(folder) for folder in (*reversed(Path(name).parents), Path(name)) if not folder.exists()]
    os.makedirs(name or ".", mode, exist_ok=True)
    return new


def remove_tree(directory: str, verbose: Any = 1) -> None:
    shutil.rmtree(directory)
