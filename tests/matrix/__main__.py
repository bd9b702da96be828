"""`python -m tests.matrix [ROW...]` runs the sample programs on each minor release of TensorFlow and of Keras 3."""

import argparse
import os
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor

from tests.matrix import cells
from tests.support import stacks, tables

LIMITS = stacks.ROOT / "docs" / "limits.md"
LOGS = stacks.HOME / "matrix"


def run_row(name, samples, jobs):
    """The names of the samples, by their outcome."""
    stack, needs = cells.ROWS[name]
    found = {cells.PASSES: [], cells.EXPLAINED: [], cells.FAILS: []}
    with ThreadPoolExecutor(jobs) as pool:
        for sample, (word, output) in zip(samples, pool.map(lambda each: cells.outcome(each, stack, needs), samples)):
            found[word].append(sample.stem)
            if word != cells.PASSES:
                log = LOGS / f"{name.replace('/', '-')}-{sample.stem}.log"
                log.write_text(output, encoding="utf-8")
                print(f"{name}: {sample.stem} {word}; see {log}", flush=True)
    return found


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rows", nargs="*", metavar="ROW", help="any of " + ", ".join(cells.ROWS))
    parser.add_argument("-k", default="", metavar="WORD", help="only the samples with this word, and no table")
    parser.add_argument("-j", type=int, default=os.cpu_count(), metavar="JOBS")
    parser.add_argument("--keep", action="store_true", help="keep the stacks, which take about 1.5 GB each")
    arguments = parser.parse_args()
    names = arguments.rows or list(cells.ROWS)
    if not set(names) <= set(cells.ROWS):
        parser.error("the rows are " + ", ".join(cells.ROWS))
    LOGS.mkdir(parents=True, exist_ok=True)
    samples = [sample for sample in cells.SAMPLES if arguments.k in sample.stem]
    has_failed = False
    for place, name in enumerate(names):
        found = run_row(name, samples, arguments.j)
        others = [", ".join(f"`{stem}`" for stem in found[word]) for word in (cells.EXPLAINED, cells.FAILS)]
        row = [name, f"{len(found[cells.PASSES])} of {len(samples)}", *others]
        print(tables.as_line(row), flush=True)
        if not arguments.k:
            tables.put_row(LIMITS, "TensorFlow/Keras", row, order=list(cells.ROWS).index)
        has_failed = has_failed or bool(found[cells.FAILS])
        stack = cells.ROWS[name][0]
        if not arguments.keep and all(cells.ROWS[later][0] != stack for later in names[place + 1 :]):
            shutil.rmtree(stacks.HOME / stack)
    return int(has_failed)


sys.exit(main())
