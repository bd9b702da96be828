"""The `compat-shims` command. Each subcommand is a module with `configure(parser)` and `execute(options)`."""

import argparse
import os
import sys
from importlib import import_module
from typing import List, Optional

from compat_shims import __version__, install
from compat_shims._engine.model.settings import SettingError

MISUSE = 2
INTERRUPTED = 130
COMMANDS = {
    "run": "run a script or module with the shims on",
    "doctor": "examine this environment: versions, damage, drifted dependencies, the GPU",
    "check": "list the places in code that need a shim here, without running it",
    "fix": "rewrite code so that it needs fewer shims",
    "compare": "run a program on its old libraries and here, and say where the numbers part",
    "explain": "say what changed behind an ID or an error line, or how a file is dated",
    "list": "show the catalog, and what applies here",
    "enable": "switch the shims on for every program in this Python environment",
    "disable": "undo enable",
}


class Misuse(Exception):
    """The command cannot do what it was asked; the message says why."""


def main(arguments: Optional[List[str]] = None) -> int:
    arguments = sys.argv[1:] if arguments is None else arguments
    parser = argparse.ArgumentParser(
        prog="compat-shims",
        description="Run code on a TensorFlow, Keras or JAX that is too old or too new for it.",
        epilog="Exit status: 0 fine, 1 findings, 2 misuse, 130 interrupted. `run` exits as its program does.",
    )
    parser.add_argument("--version", action="version", version="compat-shims " + __version__)
    subparsers = parser.add_subparsers(title="commands", dest="command", metavar="COMMAND")
    for name, summary in COMMANDS.items():
        subparser = subparsers.add_parser(name, help=summary, formatter_class=argparse.RawDescriptionHelpFormatter)
        # Only the chosen command is imported, so that `run` starts its program in a clean process.
        if arguments[:1] == [name]:
            command = import_module("compat_shims._entry.commands." + name)
            subparser.description = command.__doc__
            command.configure(subparser)
    options = parser.parse_args(arguments)
    if options.command is None:
        parser.print_help(sys.stderr)
        return MISUSE
    try:
        install()
        return int(command.execute(options))
    except BrokenPipeError:
        # The reader has left, as `head` does. Python would complain again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except KeyboardInterrupt:
        if options.command == "run":
            raise
        print(f"\ncompat-shims {options.command}: interrupted", file=sys.stderr)
        return INTERRUPTED
    except (Misuse, SettingError) as error:
        print(f"compat-shims {options.command}: {str(error).replace('compat_shims: ', '', 1)}", file=sys.stderr)
        return MISUSE
