"""Comparing a run with the home values, and both with the tables of what is known."""

import re
from typing import NamedTuple

from tests.differential.known import DIFFERENCES, ERROR, LEFT
from tests.differential.unprobed import UNPROBED

# Of the largest number in a digest. Five digits are recorded.
RELATIVE, ABSOLUTE = 3e-4, 2e-7
# For random values, in standard errors of their mean. Two samples differ by 1.4 of those.
STANDARD_ERRORS = 8


class Difference(NamedTuple):
    key: str
    at_home: object
    here: object

    @property
    def is_error(self):
        return isinstance(self.here, dict)

    def __str__(self):
        return f"{self.key}: " + (self.here["error"] if self.is_error else f"{self.here}, but at home {self.at_home}")


def agree(at_home, here):
    if not isinstance(at_home, list) or not isinstance(here, list) or len(at_home) != len(here):
        return at_home == here
    numbers = [abs(each) for each in at_home if isinstance(each, float)]
    margin = RELATIVE * max(numbers, default=0) + ABSOLUTE
    if numbers and at_home[0].startswith("~"):
        margin += STANDARD_ERRORS * at_home[1] / int(at_home[0][1:]) ** 0.5
    return all(
        abs(old - new) <= margin if isinstance(old, float) and isinstance(new, float) else agree(old, new)
        for old, new in zip(at_home, here)
    )


def differences(at_home, here):
    """A case that stopped counts once, as `made`, and not for each fact that it did not reach."""
    for key, facts in here.items():
        for fact in [*at_home[key], "made"]:
            if fact in facts and not agree(at_home[key].get(fact), facts[fact]):
                yield Difference(f"{key}:{fact}", at_home[key].get(fact), facts[fact])
            elif fact not in facts and fact != "made" and "made" not in facts:
                yield Difference(f"{key}:{fact}", at_home[key][fact], None)


class Verdict:
    """`known` pairs each expected difference with its row, and `problems` has a line for all that is unexpected."""

    def __init__(self, home, values, answer, only="", table=DIFFERENCES):
        self.known, self.problems = [], [each["message"] for each in answer["log"] if each["event"] == "failed"]
        rows = [row for row in table if home.name in row.homes.split() and answer["engine"] in row.engines]
        warned = {each["name"] for each in answer["log"] if each["event"] == "warned"}
        for difference in differences(values["cases"], answer["cases"]):
            fitting = (row for row in rows if row.covers(difference.key) and difference.is_error == (row.how == ERROR))
            row = next(fitting, None)
            if row is None:
                self.problems.append(str(difference))
            elif row.how not in (ERROR, LEFT, *warned):
                self.problems.append(f"{difference}, and there was no warning of {row.how}")
            else:
                self.known.append((difference, row))
        missing = [key for key in values["cases"] if re.search(only, key) and key not in answer["cases"]]
        self.problems += [f"{key} was recorded, and has no case now" for key in missing]
        # A run of some cases can judge only the patterns that match no others.
        compared, left_out = [], []
        for key, facts in values["cases"].items():
            (compared if key in answer["cases"] else left_out).extend(f"{key}:{fact}" for fact in [*facts, "made"])
        for row in rows:
            met = [difference.key for difference, its_row in self.known if its_row is row]
            for pattern in row.patterns:
                is_judged = not only or (_matches(pattern, compared) and not _matches(pattern, left_out))
                if is_judged and not _matches(pattern, met):
                    self.problems.append(f"{pattern} is listed as a difference, and is none")


def _matches(pattern, keys):
    return any(map(re.compile(pattern).fullmatch, keys))


def unaccounted_names(values):
    """Those that have neither a case that worked at home nor a reason."""
    probed = {key.partition("/")[0] for key in values["cases"]}
    return [name for name in values["names"] if name not in probed and not _has_reason(name)]


def _has_reason(name):
    return any(re.fullmatch(each, name) for each in UNPROBED)
