# stack: today
# reference: tf215
# fails: has no attribute 'bool8'
"""Until Python 3.11 a dataclass could have an unhashable default, unless that was a list, a dict or a set."""
import dataclasses

import numpy as np

mask = np.ones(2, np.bool8)


@dataclasses.dataclass
class Schedule:
    steps: int = 3


@dataclasses.dataclass
class Settings:
    kept: np.ndarray = mask
    schedule: Schedule = dataclasses.field(default=Schedule(), repr=False)


assert Settings().kept is Settings.kept is mask
assert Settings().schedule.steps == 3 and "schedule" not in repr(Settings())
try:

    @dataclasses.dataclass
    class Shared:
        sizes: list = dataclasses.field(default=[])

except ValueError:
    pass
else:
    raise AssertionError("a list was never accepted")
