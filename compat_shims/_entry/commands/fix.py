"""Print, as a diff, the rewrites that let code do without a shim; apply them with --write.

Only rewrites that keep the meaning are made. Where one erases the evidence of the code's age, a
comment such as `# compat-shims: keras<2.3` is left. What remains for a person is listed last.
"""

import argparse
import sys
from contextlib import redirect_stdout
from importlib.util import find_spec
from typing import TYPE_CHECKING, List

from compat_shims._engine.model.advice import UNKNOWN
from compat_shims._engine.model.shell import pip
from compat_shims._engine.review.findings import Finding
from compat_shims._entry import output, scanning
from compat_shims._entry.cli import Misuse
from compat_shims._tools.scanner.scan import Scan

if TYPE_CHECKING:
    from compat_shims._tools.rewriter.rewriting import Change


def configure(parser: argparse.ArgumentParser) -> None:
    scanning.configure(parser)
    parser.add_argument("--write", action="store_true", help="change the files")


def execute(options: argparse.Namespace) -> int:
    if find_spec("asttokens") is None:
        raise Misuse("asttokens is missing: " + pip("install", "asttokens"))
    from compat_shims._tools.rewriter import rewriting

    changes: "List[Change]" = []
    try:
        scan = scanning.start(options.paths)
        changes = rewriting.rewrite(scan)
        return _deliver(options, scan, changes)
    except KeyboardInterrupt:
        _list_written(changes)
        raise


def _list_written(changes: "List[Change]") -> None:
    """The disk is asked, since an interrupt can come between writing a file and noting that we did."""
    from compat_shims._tools.rewriter import saving

    written = [each.before.path for each in changes if saving.is_written(each)]
    with redirect_stdout(sys.stderr):
        output.show("\nThese files were already changed:" if written else "\nNo file was changed.")
        for path in written:
            output.show("  " + path.replace("\n", "\\n"))


def _deliver(options: argparse.Namespace, scan: Scan, changes: "List[Change]") -> int:
    from compat_shims._tools.rewriter import saving

    left = scan.findings()
    written = set()
    for change in changes if options.write else ():
        try:
            saving.write(change)
            written.add(change.before.path)
        except OSError as error:
            message = f"The file was not written: {error.strerror or error}."
            left.append(Finding(change.before.path, None, 1, 1, UNKNOWN, "", message))

    if options.json:
        rows = [
            {"file": each.before.path, "diff": saving.diff(each), "written": each.before.path in written}
            for each in changes
        ]
        output.show_json({"files": len(scan.files), "changes": rows, "findings": [each.as_data() for each in left]})
    else:
        for change in changes:
            output.show_diff(saving.diff(change), change.before.encoding)
        # Only the diff goes to stdout, so that it can be given to `patch`.
        with redirect_stdout(sys.stderr):
            for finding in left:
                scanning.show(finding)
            done = f"Rewrote {len(written)}" if options.write else f"--write would rewrite {len(changes)}"
            output.show(f"{done} of {len(scan.files)} files. {scanning.count(left)} findings are left for a person.")
    return int(scanning.count(left) > 0 or len(written) < len(changes))
