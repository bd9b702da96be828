"""Runs a program's `check_*` functions and compares what they return with what its reference stack returned.

To record, run the program on its reference stack with RECORD set to the path of its JSON file in this folder.
"""
import json
import os
import traceback

import numpy as np


def plain(value):
    if isinstance(value, dict):
        return {key: plain(each) for key, each in value.items()}
    if isinstance(value, (list, tuple)):
        return [plain(each) for each in value]
    if value is None or isinstance(value, (str, bool)):
        return value
    value = np.asarray(value).tolist()
    return plain(value) if isinstance(value, list) else float("%.7g" % value)


def is_close(got, want):
    if isinstance(want, dict):
        return isinstance(got, dict) and sorted(got) == sorted(want) and all(is_close(got[k], want[k]) for k in want)
    if isinstance(want, list):
        return isinstance(got, list) and len(got) == len(want) and all(map(is_close, got, want))
    if isinstance(want, float) and isinstance(got, float):
        return abs(got - want) <= 2e-6 + 1e-4 * abs(want)
    return got == want


def compare(namespace, name):
    checks = {key: check for key, check in namespace.items() if key.startswith("check_")}
    if os.environ.get("RECORD"):
        lines = ["%s: %s" % (json.dumps(key), json.dumps(plain(check()))) for key, check in checks.items()]
        with open(os.environ["RECORD"], "w") as file:
            file.write("{\n" + ",\n".join(lines) + "\n}\n")
        return
    with open(os.path.join("data", name + ".json")) as file:
        recorded = json.load(file)
    assert sorted(recorded) == sorted(checks)
    failed = []
    for key, check in checks.items():
        try:
            got = plain(check())
            assert is_close(got, recorded[key]), "\n got %s\nwant %s" % (got, recorded[key])
        except Exception:
            failed.append(key)
            print("FAILED", key, traceback.format_exc())
    assert not failed, failed
