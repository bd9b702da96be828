"""What `check` and `fix` share."""

import argparse
import os
from typing import Iterable, Sequence

from compat_shims._engine.model.advice import NOTE, SILENT, UNKNOWN, UNMENDABLE
from compat_shims._engine.review.documents import LARGEST_NOTEBOOK
from compat_shims._engine.review.findings import Finding
from compat_shims._engine.syntax.sources import LARGEST_FILE
from compat_shims._entry import output
from compat_shims._entry.cli import Misuse
from compat_shims._tools.scanner.scan import Scan

_LABELS = {SILENT: "SILENT CHANGE", UNMENDABLE: "CANNOT MEND", UNKNOWN: "cannot tell"}
_COLOURS = {SILENT: output.RED, UNMENDABLE: output.RED, UNKNOWN: output.YELLOW}


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", nargs="+", metavar="PATH", help="a Python file or notebook, or a folder of them")
    output.add_json_option(parser)
    parser.epilog = f"Limits for one file: {LARGEST_FILE:,} bytes of code; {LARGEST_NOTEBOOK:,} for a whole notebook."


def start(paths: Sequence[str]) -> Scan:
    for path in paths:
        if not os.path.exists(path):
            raise Misuse(f"no such file or folder: {path!r}")
    scan = Scan(paths, output.with_progress)
    if not scan.files:
        left_out = [f"\n  {each.file!r}: {each.message}" for each in scan.unread]
        raise Misuse("there are no Python files or notebooks in " + ", ".join(map(repr, paths)) + "".join(left_out))
    return scan


def show(finding: Finding) -> None:
    label = ", ".join(filter(None, [_LABELS.get(finding.category, finding.category), finding.fidelity]))
    fix = f" Fix: {finding.fix}" if finding.fix else ""
    line = f"{finding.place()}: [{label}] {finding.message}{fix}"
    output.show(line.replace("\n", "\\n"), _COLOURS.get(finding.category, ""))


def count(findings: Iterable[Finding]) -> int:
    return sum(finding.category != NOTE for finding in findings)
