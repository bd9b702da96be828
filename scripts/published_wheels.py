"""Write the table of the Pythons and platforms for which each release that `doctor` may advise has a wheel.

python -m scripts.published_wheels
"""

import json
import os
import re
from collections import defaultdict
from itertools import groupby
from pathlib import Path
from typing import Dict, Iterator, Set
from urllib.request import Request, urlopen

from packaging.specifiers import SpecifierSet
from packaging.utils import parse_wheel_filename
from packaging.version import Version

TABLE = Path(__file__).resolve().parents[1] / "compat_shims/_libraries/python/shared/wheels.txt"
INDEX = os.environ.get("PIP_INDEX_URL", "https://pypi.org/simple").rstrip("/")
DISTRIBUTIONS = (
    "tensorflow tensorflow-cpu tensorflow-gpu keras tf-keras keras-tuner tf-slim jax jaxlib dm-haiku "
    "numpy scipy h5py protobuf"
)
# In the order of the table's columns.
PLATFORMS = ("manylinux.*x86_64", "win_amd64", "manylinux.*aarch64", "macosx.*(arm64|universal2)")
PYTHONS = range(6, 16)
HEADER = "# Written by scripts/published_wheels.py, and described in wheels.py.\n"


def minors(tag: object, requires: str) -> Set[int]:
    interpreter, abi = tag.interpreter, tag.abi
    first = int(interpreter[3:] or 0) if interpreter[:3] in ("cp3", "py3") and not abi.endswith("t") else None
    is_open_ended = interpreter.startswith("py") or abi == "abi3"
    allowed = SpecifierSet(re.sub(r"(>=[\d.]+)\.\*", r"\1", requires))
    fitting = [] if first is None else [each for each in PYTHONS if each == first or (is_open_ended and each > first)]
    return {each for each in fitting if f"3.{each}.99" in allowed}


def rows(name: str) -> Iterator[str]:
    with urlopen(Request(f"{INDEX}/{name}/", headers={"Accept": "application/vnd.pypi.simple.v1+json"})) as page:
        files = [each for each in json.load(page)["files"] if each["filename"].endswith(".whl") and not each["yanked"]]
    found: Dict[Version, Dict[str, Set[int]]] = defaultdict(lambda: {platform: set() for platform in PLATFORMS})
    for file in files:
        _, version, _, tags = parse_wheel_filename(file["filename"])
        for tag in () if version.is_prerelease else tags:
            for platform in (each for each in PLATFORMS if re.fullmatch(each + "|any", tag.platform)):
                found[version][platform] |= minors(tag, file.get("requires-python") or "")

    def columns(version: Version) -> str:
        return " ".join(f"{min(each)}-{max(each)}" if each else "-" for each in found[version].values())

    for support, run in groupby(sorted(found), columns):
        versions = [each.base_version for each in run]
        if support.strip("- "):
            yield f"{name} {support} {' '.join(dict.fromkeys(versions))}\n"


if __name__ == "__main__":
    TABLE.write_text(HEADER + "".join(row for name in DISTRIBUTIONS.split() for row in rows(name)))
