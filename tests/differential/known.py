"""The differences that remain, each with its reason. A row that no longer differs fails the test, as a new one does."""

import re

# How old code meets a difference. Any other word is the name of the warning that it gets.
ERROR, LEFT = "an error", "no word"


class Known:
    """`patterns` are regular expressions for `name/variant:fact`. Each has to differ in each of the `homes`."""

    def __init__(self, homes, how, reason, *patterns, engines=("keras 3",)):
        self.homes, self.how, self.reason, self.patterns, self.engines = homes, how, reason, patterns, engines

    def covers(self, key):
        return any(re.fullmatch(pattern, key) for pattern in self.patterns)


DIFFERENCES = []
