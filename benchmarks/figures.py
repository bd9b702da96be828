"""One line of the benchmark's output."""

from typing import NamedTuple, Optional


class Figure(NamedTuple):
    name: str
    value: float
    at_most: Optional[float] = None
    at_least: Optional[float] = None
    detail: str = ""

    @property
    def holds(self) -> bool:
        return (self.at_most is None or self.value <= self.at_most) and self.value >= (self.at_least or 0)

    def __str__(self) -> str:
        goal = f"at most {self.at_most}" if self.at_most else f"at least {self.at_least}" if self.at_least else ""
        notes = "; ".join(filter(None, [self.detail, goal and "goal " + goal, "" if self.holds else "MISSED"]))
        return f"{self.name}: {round(self.value, 3):g}" + (f" ({notes})" if notes else "")
