"""Examine this Python environment: which copy of each library would load from this folder, which
releases do not fit each other, what is damaged or hidden, and why TensorFlow sees no GPU.

Each library is imported in a child process, without the shims. Every finding ends with a command.
"""

import argparse

from compat_shims._engine.catalog.registry import registry
from compat_shims._entry import output
from compat_shims._entry.cli import Misuse
from compat_shims._tools.doctor.examination import examine
from compat_shims.shim import Checkup


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--timeout", type=float, default=120, metavar="SECONDS", help="how long one import may take (default: 120)"
    )
    output.add_json_option(parser)


def execute(options: argparse.Namespace) -> int:
    if not 0 < options.timeout <= 86400:
        raise Misuse("--timeout takes a number of seconds above 0, up to 86400")
    result = examine(options.timeout)
    if options.json:
        output.show_json(result)
        return int(bool(result["findings"]))
    output.show(f"{'Python':12} {result['python']['version']:10} {result['python']['executable']}")
    for library in result["libraries"]:
        output.show(f"{library['name']:12} {library['version'] or '?':10} {library['location'] or ''}")
    for checkup in registry.entries(Checkup):
        output.show(f"{checkup.label:12} {result[checkup.key]}")
    for finding in result["findings"]:
        output.show(f"\n[{finding['kind']}] {finding['message']}", output.RED)
        output.show("  " + finding["command"])
    if not result["findings"]:
        output.show("\nNo findings.")
    return int(bool(result["findings"]))
