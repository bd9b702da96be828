"""Say what changed, in which release, what compat_shims does about it, and the lasting fix. For a
.py or .ipynb file, say which versions it is taken to be written for, and which lines decided that.

  compat-shims explain train.py
  compat-shims explain tf.placeholder
  compat-shims explain "AttributeError: module 'tensorflow' has no attribute 'Session'"

The exit status is 1 if the catalog knows nothing of the error, and 2 for an unknown ID.
"""

import argparse
import os

from compat_shims._engine.catalog import ids as catalog_ids
from compat_shims._entry import output
from compat_shims._entry.cli import Misuse
from compat_shims._tools import describing, explaining

LONGEST_TEXT = 20_000
_MOST_SHOWN = 8


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("words", nargs="+", metavar="TEXT", help="an ID, a line of an error, or a file")
    output.add_json_option(parser)


def execute(options: argparse.Namespace) -> int:
    text = " ".join(options.words).strip()
    if not 0 < len(text) <= LONGEST_TEXT:
        raise Misuse(f"give an ID or an error of at most {LONGEST_TEXT:,} characters")
    if (
        len(options.words) == 1
        and text.lower().endswith((".py", ".ipynb"))
        and (os.path.exists(text) or " " not in text)
    ):
        from compat_shims._entry import ages

        return ages.explain(text, options.json)
    entries = [describing.describe(shim) for shim in explaining.entries_for(text)]
    if not entries and explaining.is_id(text):
        catalog_ids.checked(text)
        raise Misuse(f"{text} covers many entries; see `compat-shims list {text}`")
    if options.json:
        output.show_json({"entries": entries})
        return int(not entries)
    for entry in entries[:_MOST_SHOWN]:
        output.show(f"{entry['id']} ({', '.join(filter(None, [entry['kind'], entry['fidelity']]))})", output.BOLD)
        here = f"{entry['installed']}: it {'applies' if entry['applies'] else 'does not apply'}"
        for label, value in [
            ("What changed", entry["reason"] or "The name is missing from some releases."),
            ("Release", entry["releases"] and f"{entry['library']}, {entry['releases']}"),
            ("What we do", entry["action"]),
            ("Lasting fix", entry["fix"]),
            ("Installed", here if entry["installed"] else ""),
        ]:
            if value:
                output.show(f"  {label + ':':14}{value}")
    if len(entries) > _MOST_SHOWN:
        output.show(f"... and {len(entries) - _MOST_SHOWN} more; --json has them all.")
    if not entries:
        output.show("The catalog has nothing for this. `compat-shims doctor` examines the installation itself.")
    return int(not entries)
