"""`python -m tests.differential record` regenerates the home values, and `compare` shows how a stack differs."""

import argparse
import sys
from collections import Counter

from tests.differential import homes
from tests.differential.comparing import Verdict
from tests.differential.known import ERROR, LEFT
from tests.support import stacks


def record(home, options):
    failures = homes.record(home, options.python or stacks.interpreter(home.stack), options.only)
    for key, error in failures.items() if options.verbose else ():
        print(f"{home.name} {key} fails at home: {error}")
    print(f"{home.name}: recorded, without {len(failures)} facts that fail at home")
    return True


def compare(home, options):
    values = homes.recorded(home)
    python = options.python or stacks.interpreter(options.stack)
    answer = homes.run_shimmed(home, python, options.only, options.eagerly, options.engine)
    verdict = Verdict(home, values, answer, options.only)
    for difference, row in verdict.known if options.verbose else ():
        print(f"{home.name} (known: {row.reason}) {difference}")
    for problem in verdict.problems:
        print(home.name, problem)
    ways = Counter(row.how if row.how in (ERROR, LEFT) else "a warning" for _, row in verdict.known)
    print(
        f"{home.name} on {answer['engine']}: {len({key.partition('/')[0] for key in answer['cases']})} names,",
        f"{len(answer['cases'])} cases, {sum(len(values['cases'][key]) for key in answer['cases'])} comparisons",
        f"in {sum(answer['seconds'].values()):.0f} CPU seconds; {len(verdict.problems)} unexpected; known:",
        ", ".join(f"{count} with {way}" for way, count in sorted(ways.items())) or "none",
    )
    return not verdict.problems


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.differential", description=__doc__)
    parser.add_argument("action", choices=["record", "compare"])
    parser.add_argument("--home", action="append", choices=list(homes.HOMES), help="by default, all three")
    parser.add_argument("-k", dest="only", default="", help="only the cases whose `name/variant` has this pattern")
    parser.add_argument("--stack", default="today", help="the stack to compare with the homes")
    parser.add_argument(
        "--engine", default="", help="tf-keras, to compare that even where the probes would keep Keras 3"
    )
    parser.add_argument("--python", help="an interpreter to use in place of the stack's")
    parser.add_argument("--traced", dest="eagerly", action="store_false", help="compare with tf.function switched on")
    parser.add_argument("-v", dest="verbose", action="store_true", help="also list what is known, or fails at home")
    options = parser.parse_args()
    action = record if options.action == "record" else compare
    return all([action(homes.HOMES[name], options) for name in options.home or homes.HOMES])


if __name__ == "__main__":
    sys.exit(not main())
