# reference: tf115
"""Nothing but the standard library is imported, so the new import goes above a decorator."""

from dataclasses import dataclass


@dataclass
class Schedule:
    rate: float = 0.1


@dataclass
class Settings:
    schedule: Schedule = Schedule(0.5)


assert Settings().schedule.rate == 0.5
