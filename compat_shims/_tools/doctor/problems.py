"""What the doctor finds."""

from typing import NamedTuple


class Problem(NamedTuple):
    kind: str
    message: str
    command: str
