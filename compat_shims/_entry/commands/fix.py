"""Print, as a diff, the rewrites that let code do without a shim; apply them with --write.

Only rewrites that keep the meaning are made. Where one erases the evidence of the code's age, a
comment such as `# compat-shims: keras<2.3` is left. What has no plain equal today goes into
legacy_helpers.py, a module of your own that does not import compat_shims. What remains for a person is listed last.
"""

import argparse
import sys
from contextlib import redirect_stdout
from importlib.util import find_spec
from typing import TYPE_CHECKING, List, Set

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
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--diff", action="store_true", help="only show the changes, which is the default")
    mode.add_argument("--write", action="store_true", help="change the files")
    parser.add_argument("--to", metavar="PACKAGE", help="keep old Keras code on Keras 2, with `--to tf-keras`")


def execute(options: argparse.Namespace) -> int:
    if find_spec("asttokens") is None:
        raise Misuse("asttokens is missing: " + pip("install", "asttokens"))
    from compat_shims._tools.rewriter import destinations, rewriting

    changes: "List[Change]" = []
    try:
        scan = scanning.start(options.paths)
        changes = rewriting.rewrite(scan, destinations.named(options.to) if options.to else None)
        return _deliver(options, scan, changes)
    except destinations.Unreachable as cause:
        raise Misuse(str(cause)) from None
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
    from compat_shims._tools.rewriter import destinations, saving

    left = scan.findings()
    written = _write(changes, left) if options.write else set()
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
            for offer in () if options.to else destinations.offers(left, options.paths):
                output.show(offer)
            _sum_up([each for each in changes if each.before.path in written or not options.write], options, scan, left)
    return int(scanning.count(left) > 0 or len(written) < len(changes))


def _write(changes: "List[Change]", left: List[Finding]) -> Set[str]:
    """The paths that were written. Each of the others adds a finding."""
    from compat_shims._tools.rewriter import saving

    failed: Set[str] = set()
    for change in changes:
        try:
            if change.needs & failed:
                raise OSError(f"it needs {min(change.needs & failed)}")
            saving.write(change)
        except OSError as error:
            failed.add(change.before.path)
            message = f"The file was not written: {error.strerror or error}."
            left.append(Finding(change.before.path, None, 1, 1, UNKNOWN, "", message))
    return {change.before.path for change in changes} - failed


def _sum_up(changes: "List[Change]", options: argparse.Namespace, scan: Scan, left: List[Finding]) -> None:
    create, rewrite = ("Wrote", "Rewrote") if options.write else ("--write would write", "--write would rewrite")
    new = [each.before.path for each in changes if not each.before.data]
    for path in new:
        output.show(f"{create} {path}, for the code to import.")
    done = f"{rewrite} {len(changes) - len(new)} of {len(scan.files)} files."
    output.show(f"{done} {scanning.count(left)} findings are left for a person.")
