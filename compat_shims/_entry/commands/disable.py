"""Undo `compat-shims enable` for this Python environment."""

import argparse
import os

from compat_shims._entry import startup
from compat_shims._entry.cli import Misuse


def configure(parser: argparse.ArgumentParser) -> None:
    """There are no options."""


def execute(options: argparse.Namespace) -> int:
    try:
        os.remove(startup.path())
    except FileNotFoundError:
        print("The shims were not enabled in this environment.")
    except OSError as error:
        raise Misuse(str(error)) from None
    else:
        print(f"Disabled: removed {startup.path()}")
    return 0
