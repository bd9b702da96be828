"""`compat-shims compare` without a reference: the commands that make an environment of the program's age."""

import os
from typing import Dict, List, Optional

from compat_shims._engine.model.shell import command
from compat_shims._engine.process.versions import satisfies
from compat_shims._entry import scanning
from compat_shims._libraries.probes.homes import HOMES, Home
from compat_shims._tools import verdicts

_ASK = "name the old environment's interpreter with --reference, or a recording with --against."
_FOLDER = "old-env"


def advice(program: List[str], is_module: bool) -> str:
    if is_module or not os.path.isfile(program[0]):
        return _ASK
    scan = scanning.start(program[:1])
    found = [verdict for subject in scan.subjects() for verdict in verdicts.of(subject)]
    eras = {each["library"]: each["era"] for each in found if each["age"] == "older"}
    home = home_for(eras)
    if home is None:
        return f"{_ASK} To be told how to make one, first pin the old versions in requirements.txt."
    python = os.path.join(_FOLDER, "python.exe" if os.name == "nt" else os.path.join("bin", "python"))
    commands = [
        command("conda", "create", "--yes", "--prefix", os.path.join(".", _FOLDER), "python=" + home.python, "pip"),
        command(python, "-m", "pip", "install", *home.packages),
        command("compat-shims", "compare", "--reference", python, *program),
    ]
    return "\n  ".join(
        [
            f"{_ASK}\n{program[0]} is written for {' and '.join(eras.values())}. These commands make such an "
            "environment; add the program's other requirements to the second:",
            *commands,
        ]
    )


def home_for(eras: Dict[str, str]) -> Optional[Home]:
    """Of the homes for the first library that has any, the newest that no era rules out, or else the oldest."""
    library = next((home.library for home in HOMES if home.library in eras), None)
    homes = [home for home in HOMES if home.library == library]
    fitting = [home for home in homes if all(_allows(name, era, home) for name, era in eras.items())]
    return fitting[-1] if fitting else next(iter(homes), None)


def _allows(library: str, era: str, home: Home) -> bool:
    pins = dict(package.split("==") for package in home.packages if "==" in package)
    version = home.version if library == home.library else pins.get(library)
    return version is None or satisfies(version, era[len(library) :])
