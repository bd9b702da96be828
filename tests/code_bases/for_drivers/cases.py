"""Lets a driver try several models, so that one that stops neither hides the others nor goes unnoticed at home."""

import sys
import traceback


def check_each(cases, check):
    stopped = []
    for name, case in cases.items():
        try:
            check(name, case)
        except Exception:
            traceback.print_exc()
            stopped.append(name)
    if stopped:
        sys.exit("These cases stopped: " + ", ".join(stopped))
