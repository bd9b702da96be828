"""Show the catalog. A * marks the entries for the installed versions, judged by their metadata.

An entry may stand for a family of names; `compat-shims explain NAME` looks up any one of them.
"""

import argparse

from compat_shims._engine.catalog import ids as catalog_ids
from compat_shims._engine.model.library import is_under
from compat_shims._engine.process import names
from compat_shims._entry import output
from compat_shims._tools import describing, explaining


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("prefixes", nargs="*", metavar="PREFIX", help="only IDs under this, such as keras.layers")
    parser.add_argument("--here", action="store_true", help="only what applies to the installed versions")
    output.add_json_option(parser)


def execute(options: argparse.Namespace) -> int:
    shims = describing.every_shim()
    if options.prefixes:
        prefixes = tuple(map(catalog_ids.checked, options.prefixes))
        shims = [shim for shim in shims if is_under(names.full_name(shim), prefixes)]
        shims = shims or [shim for prefix in prefixes for shim in explaining.entries_for(prefix)]
    entries = [describing.describe(shim) for shim in shims]
    entries = [entry for entry in entries if entry["applies"] or not options.here]
    if options.json:
        output.show_json({"entries": entries})
        return 0
    for entry in entries:
        mark = "*" if entry["applies"] else " "
        output.show(
            f"{mark} {entry['id']:60} {entry['kind']:9}{entry['fidelity'] or '':12}{entry['releases']}".rstrip()
        )
    output.show(f"{len(entries)} entries; {sum(entry['applies'] for entry in entries)} apply here (*).", output.BOLD)
    return 0
