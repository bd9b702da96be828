"""What a run has recorded, as plain data. Whatever comes from a file is checked here, since it may be damaged."""

import math
from array import array
from typing import Any, Callable, Dict, List, NamedTuple, Optional, Tuple

Values = Callable[[Any], "array[float]"]
ROLES = ("input", "layer", "start", "result", "log", "gradient", "weight")
# How a run ended. Only after the first two is a recording complete.
FINISHED, STOPPED, FAILED = "finished", "stopped", "failed"
_MOST_IN_A_QUANTITY, _MOST_IN_A_DRAW = 512, 16381


class Trouble(Exception):
    """Nothing can be compared; the message says why."""


class Quantity(NamedTuple):
    role: str
    name: str
    shape: Tuple[int, ...]
    values: "array[float]"
    layer: str = ""
    about: str = ""
    # Which variable of the run it is, and which draw that still holds.
    id: Optional[int] = None
    draw: Optional[int] = None


class Event(NamedTuple):
    kind: str
    file: str
    line: int
    is_step: bool
    about: str
    quantities: List[Quantity]

    def having(self, role: str) -> List[Quantity]:
        return [each for each in self.quantities if each.role == role]


class Draw(NamedTuple):
    shape: Tuple[int, ...]
    file: str
    line: int
    about: str
    values: "array[float]"


class Recording:
    def __init__(self, steps: int, program: List[str], digest: str) -> None:
        self.steps = steps
        self.program = program
        self.digest = digest
        self.events: List[Event] = []
        self.draws: List[Draw] = []
        self.notes: List[str] = []
        self.versions: Dict[str, str] = {}
        self.settings: Dict[str, bool] = {}
        self.ending = FAILED
        # These are not stored: why it failed, and the log of the shims.
        self.failure = ""
        self.log: List[Dict[str, Any]] = []

    def steps_taken(self) -> int:
        return sum(event.is_step for event in self.events)


def checked(value: Any, kind: Any) -> Any:
    if type(value) is not kind:
        raise ValueError(f"{type(value).__name__} stands where {kind.__name__} belongs")
    # Text from a file must not pass for a line of the report.
    return value.replace("\n", " ") if kind is str else value


def event_from(data: Any, values: Values) -> Event:
    quantities = [_quantity_from(each, values) for each in checked(data["quantities"], list)]
    kind, is_step = checked(data["kind"], str), checked(data["is_step"], bool)
    return Event(kind, *_place_from(data), is_step, checked(data["about"], str), quantities)


def draw_from(data: Any, values: Values) -> Draw:
    shape, numbers = _shape_and_values(data, values, _MOST_IN_A_DRAW)
    return Draw(shape, *_place_from(data), checked(data["about"], str), numbers)


def _place_from(data: Any) -> Tuple[str, int]:
    return checked(data["file"], str), checked(data["line"], int)


def _quantity_from(data: Any, values: Values) -> Quantity:
    if data["role"] not in ROLES:
        raise ValueError("a quantity has an unknown role")
    texts = (checked(data.get(key, ""), str) for key in ("layer", "about"))
    numbers = (None if data.get(key) is None else checked(data[key], int) for key in ("id", "draw"))
    shape, found = _shape_and_values(data, values, _MOST_IN_A_QUANTITY)
    return Quantity(data["role"], checked(data["name"], str), shape, found, *texts, *numbers)


def _shape_and_values(data: Any, values: Values, most: int) -> Tuple[Tuple[int, ...], "array[float]"]:
    shape = tuple(checked(size, int) for size in checked(data["shape"], list))
    if len(shape) > 64 or not all(0 <= size < 2**63 for size in shape):
        raise ValueError("a shape is impossible")
    found = values(data["values"])
    if len(found) != min(size_of(shape), most):
        raise ValueError("the values of an array do not fit its shape")
    return shape, found


def size_of(shape: Tuple[int, ...]) -> int:
    size = 1
    for each in shape:
        size *= each
    return size


def has_numbers(quantity: Quantity) -> bool:
    return any(map(math.isfinite, quantity.values))
