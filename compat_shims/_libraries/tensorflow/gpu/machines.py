"""What a machine has for TensorFlow to run on a GPU with, and where."""

import os
import re
import shutil
import subprocess
import sys
from glob import escape, glob
from pathlib import Path
from typing import Dict, Iterable, List, NamedTuple, Optional

from compat_shims._libraries.python.shared.wheels import Target, this_target

_NVIDIA_VENDOR, _DISPLAY_CLASS = "0x10de", "0x03"
LIBRARY_NAME = r"libcu\w+\.so\.[\d.]*\d|cu\w+64_\d+\.dll"


class Machine(NamedTuple):
    """`gpus` has the UUID of each NVIDIA GPU, or "" where only the card is known of.

    `loadable` has the file names of the CUDA libraries on the loader's path. `elsewhere` has the folder of each that is
    installed off that path, by pip, conda or NVIDIA's installer.
    """

    target: Target
    gpus: List[str]
    visible_devices: Optional[str]
    loadable: List[str]
    elsewhere: Dict[str, str]

    @property
    def is_windows(self) -> bool:
        return self.target.platform.startswith("win32")


def this_machine(seen_by_torch: int) -> Machine:
    gpus = re.findall(r"(?m)^GPU \d+:.*?(?:UUID: ([\w-]+)\))?$", _output("nvidia-smi", "-L"))
    searched = os.environ.get("PATH" if sys.platform == "win32" else "LD_LIBRARY_PATH", "").split(os.pathsep)
    loadable = {*_libraries_in(filter(None, searched)), *re.findall(LIBRARY_NAME, _output("/sbin/ldconfig", "-p"))}
    return Machine(
        this_target(),
        gpus or [""] * max(_nvidia_cards(), seen_by_torch),
        os.environ.get("CUDA_VISIBLE_DEVICES"),
        sorted(loadable),
        _libraries_in(_other_folders()),
    )


def _other_folders() -> List[str]:
    """A later folder wins, so the one that our own advice fills comes last."""
    prefix, ours = escape(sys.prefix), os.path.join(escape(sys.prefix), "cuda-*")
    patterns = ["/usr/local/cuda*/lib64", r"C:\Program Files\NVIDIA GPU Computing Toolkit\CUDA\*\bin"]
    patterns += [os.path.join(escape(site), "nvidia", "*", "lib") for site in sys.path if site]
    patterns += [os.path.join(root, *below) for root in (prefix, ours) for below in (["lib"], ["Library", "bin"])]
    return [folder for each in (*patterns, os.path.join(ours, "nvidia", "*", "lib")) for folder in sorted(glob(each))]


def _libraries_in(folders: Iterable[str]) -> Dict[str, str]:
    files = (Path(file) for folder in folders for file in glob(os.path.join(escape(folder), "*cu*")))
    return {file.name: str(file.parent) for file in files if re.fullmatch(LIBRARY_NAME, file.name)}


def _nvidia_cards() -> int:
    return sum(
        (device / "vendor").read_text().strip() == _NVIDIA_VENDOR
        and (device / "class").read_text().startswith(_DISPLAY_CLASS)
        for device in Path("/sys/bus/pci/devices").glob("*")
    )


def _output(*words: str) -> str:
    if not shutil.which(words[0]):
        return ""
    try:
        done = subprocess.run(words, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, timeout=20, errors="replace")
    except subprocess.TimeoutExpired:
        return ""
    return done.stdout
