"""Switch the shims on for every program in this Python environment.

It writes one .pth file into site-packages. `compat-shims disable` removes the file,
and COMPAT_SHIMS=off overrules it for one run.
"""

import argparse

from compat_shims._entry import startup
from compat_shims._entry.cli import Misuse


def configure(parser: argparse.ArgumentParser) -> None:
    """There are no options."""


def execute(options: argparse.Namespace) -> int:
    try:
        with open(startup.path(), "w") as file:
            file.write(startup.CONTENT)
    except OSError as error:
        raise Misuse(f"{error}. Use a virtual environment, or `compat-shims run`.") from None
    print(f"Enabled by {startup.path()}. To undo: compat-shims disable")
    return 0
