"""`python -m benchmarks [PART...]` prints the figures, and exits with 1 if one misses its goal."""

import argparse
import sys
import tempfile
from pathlib import Path

import compat_shims
from benchmarks import comparing, mending, overhead, rewriting, scaling, scanning, verdicts

# Importing the package switches it on, and the programs that are measured would inherit that.
compat_shims.uninstall()

PARTS = {
    "activation": overhead.activation,
    "import": overhead.tensorflow_import,
    "modern": overhead.modern_code,
    "training": overhead.shimmed_training,
    "scaling": scaling.large_programs,
    "check": scanning.check,
    "clean": verdicts.called_clean,
    "edits": rewriting.growth,
    "programs": mending.beside_alternatives,
    "fix": mending.after_fix,
    "compare": comparing.on_the_samples,
}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help="any of " + ", ".join(PARTS))
    parts = parser.parse_args().parts or list(PARTS)
    if not set(parts) <= set(PARTS):
        parser.error("the parts are " + ", ".join(PARTS))
    missed = False
    for part in parts:
        with tempfile.TemporaryDirectory() as scratch:
            for figure in PARTS[part](Path(scratch)):
                print(figure, flush=True)
                missed = missed or not figure.holds
    return int(missed)


sys.exit(main())
