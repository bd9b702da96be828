"""List each place that needs a shim on the installed versions. Your code is read and never run;
the libraries that it names are imported, to see what they really have.

  shim           fails without compat_shims; the fidelity of the shim follows
  SILENT CHANGE  runs without compat_shims, and computes something else
  CANNOT MEND    fails with compat_shims too
  cannot tell    was not checked, or is old enough to hide more than reading can show
  note           was not checked, but gives no cause for suspicion; does not change the exit status
"""

import argparse
from collections import Counter

from compat_shims._engine.model.advice import NOTE, SILENT, UNMENDABLE
from compat_shims._entry import annotations, output, scanning
from compat_shims._entry.cli import Misuse

_NO_PROOF = (
    "That does not prove that the code runs: reading cannot show values at run time, or files that are not there yet.\n"
    "A run settles it: `compat-shims run SCRIPT` logs each shim that the script needs, and none if it needs none."
)


def configure(parser: argparse.ArgumentParser) -> None:
    scanning.configure(parser)
    parser.add_argument(
        "--format",
        choices=["text", "json", "github", "sarif"],
        help="github annotates the code in GitHub Actions; sarif is for code scanning services (default: text)",
    )


def execute(options: argparse.Namespace) -> int:
    if options.json and options.format not in (None, "json"):
        raise Misuse(f"--json and --format {options.format} ask for different output")
    scan = scanning.start(options.paths)
    findings = scan.findings()
    total = scanning.count(findings)
    if options.format == "sarif":
        output.show_json(annotations.as_sarif(findings))
        return int(total > 0)
    if options.json or options.format == "json":
        output.show_json({"files": len(scan.files), "findings": [finding.as_data() for finding in findings]})
        return int(total > 0)
    for finding in findings:
        if options.format == "github":
            output.show(annotations.for_github(finding))
        else:
            scanning.show(finding)
    kinds = Counter(finding.category for finding in findings)
    detail = f": {kinds[SILENT]} silent changes, {kinds[UNMENDABLE]} that cannot be mended" if total else ""
    if kinds[NOTE] and not total:
        detail = f", but not all was checked: see the {kinds[NOTE]} notes" if kinds[NOTE] > 1 else ", but see the note"
    imported = f" and the {len(scan.imported)} that they import" if scan.imported else ""
    output.show(f"{total or 'No'} findings in {len(scan.files)} files{imported}{detail}.", output.BOLD)
    if not total:
        output.show(_NO_PROOF)
    return int(total > 0)
