"""`python -m tests.code_bases [NAME...]` runs published code bases at home and with the shims, and compares them."""

import argparse
import re
import sys
from collections import Counter

from tests.code_bases import judging, running
from tests.support import stacks, tables

FIGURES = stacks.ROOT / "docs" / "figures.md"


def row(driver):
    """The driver's row of the table, and whether it matched its home in everything."""
    fields, home = running.header(driver), running.at_home(driver)
    finished, ours = running.with_shims(driver)
    missed = list(judging.shortfalls(home, ours))
    at_home, here = judging.cells(home, finished, missed)
    for line in missed:
        print(f"{driver.stem}: {line}")
    if missed or not finished:
        print(f"{driver.stem}: see {running.log_file(driver, 'stack')}")
    version = fields["package"].partition("==")[2]
    places = [f"`{fields['home']}`: {at_home}", f"`{fields['stack']}`: {here}"]
    return [fields["title"], version, fields["runs"], *places, fields["first try"]], finished and not missed


def count_first_tries():
    """Bring the sentence above the table up to date."""
    text = FIGURES.read_text(encoding="utf-8")
    tries = Counter(re.findall(r"(?m)\| (Ran|Other numbers|Stopped) \|$", text))
    sentence = (
        f"Of {sum(tries.values())} first tries, {tries['Ran']} ran, {tries['Other numbers']} gave other numbers"
        f" and {tries['Stopped']} stopped."
    )
    FIGURES.write_text(re.sub(r"Of \d+ first tries, [^.]*\.", sentence, text), encoding="utf-8")


def main():
    drivers = {driver.stem: driver for driver in running.every_driver()}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help="any of " + ", ".join(drivers))
    parser.add_argument("--write", action="store_true", help="put the rows in docs/figures.md")
    arguments = parser.parse_args()
    if not set(arguments.names) <= set(drivers):
        parser.error("the code bases are " + ", ".join(drivers))
    all_match = True
    for name in arguments.names or drivers:
        cells, matches = row(drivers[name])
        print(tables.as_line(cells), flush=True)
        all_match = all_match and matches
        if arguments.write:
            tables.put_row(FIGURES, "Code base", cells)
            count_first_tries()
    return int(not all_match)


sys.exit(main())
