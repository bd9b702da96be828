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

from compat_shims._engine.model.advice import SILENT, UNMENDABLE
from compat_shims._entry import annotations, output, scanning
from compat_shims._entry.cli import Misuse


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
    output.show(f"{total or 'No'} findings in {len(scan.files)} files{detail}.", output.BOLD)
    if not total:
        output.show("Names, keywords and known idioms were checked. Run-time values and saved files cannot be.")
    return int(total > 0)
