"""Sets what a driver gave with the shims beside what it gave at home."""

import numpy as np


def shortfalls(home, ours):
    """A line for each record of the home stack that we do not match."""
    values = {record["name"]: record["value"] for record in ours if "name" in record}
    passed = {record["passed"] for record in ours if "passed" in record}
    for record in home:
        if "passed" in record:
            if record["passed"] not in passed:
                yield f"test {record['passed']} does not pass"
        elif record["name"] not in values:
            yield f"result {record['name']} is missing"
        else:
            difference = _difference(np.array(record["value"]), np.array(values[record["name"]]), record["tolerance"])
            if difference:
                yield f"result {record['name']} {difference}"


def _difference(expected, actual, tolerance):
    if expected.shape != actual.shape:
        return f"has the shape {actual.shape}, not {expected.shape}"
    if not np.isfinite(expected).all():
        return "is not finite at home, so it shows nothing"
    gap, scale = np.abs(actual - expected).max(initial=0), np.abs(expected).max(initial=0)
    if gap <= tolerance * scale + 1e-7:
        return None
    return f"is off by {gap:.3g} in {scale:.3g}: {actual.ravel()[:4]}, not {expected.ravel()[:4]}"


def cells(home, finished, missed):
    """The table's words for the home stack and for ours."""
    at_home, ours = [], []
    for key, kind, at_home_verb, our_verb in [("passed", "test", " pass", "pass"), ("name", "result", "", "agree")]:
        count = sum(key in record for record in home)
        if count:
            at_home.append(f"{count} {kind}s{at_home_verb}")
            ours.append(f"{count - sum(line.startswith(kind) for line in missed)} {our_verb}")
    return ", ".join(at_home), ", ".join(ours) + ("" if finished else ", and then it stops")
