"""Changing a type that is written in C, which Python's own `setattr` refuses to do."""

import ctypes
import gc
import sys
from itertools import chain, repeat
from typing import Any, Dict, NamedTuple

from compat_shims.toolkit import Change, NotApplicable

# Each slot's number in typeslots.h, and its position in PyNumberMethods.
_NUMBER_SLOTS = {
    "__add__": (7, 0),
    "__sub__": (36, 1),
    "__mul__": (29, 2),
    "__mod__": (34, 3),
    "__divmod__": (10, 4),
    "__pow__": (33, 5),
    "__lshift__": (28, 11),
    "__rshift__": (35, 12),
    "__and__": (8, 13),
    "__xor__": (38, 14),
    "__or__": (31, 15),
    "__int__": (26, 16),
    "__float__": (11, 18),
    "__iadd__": (14, 19),
    "__isub__": (23, 20),
    "__imul__": (18, 21),
    "__imod__": (21, 22),
    "__ipow__": (20, 23),
    "__ilshift__": (17, 24),
    "__irshift__": (22, 25),
    "__iand__": (15, 26),
    "__ixor__": (25, 27),
    "__ior__": (19, 28),
    "__floordiv__": (12, 29),
    "__truediv__": (37, 30),
    "__ifloordiv__": (16, 31),
    "__itruediv__": (24, 32),
}
# The same for PyTypeObject.
_TYPE_SLOTS = {
    "__repr__": (66, 11),
    **dict.fromkeys(("__lt__", "__le__", "__eq__", "__ne__", "__gt__", "__ge__"), (67, 25)),
}
_TP_AS_NUMBER = 12


class Slot(NamedTuple):
    """Where a type keeps the address of a C function, and the two addresses that it may hold."""

    cell: Any
    original: int
    dispatcher: int


class Switch:
    """Slots that go to their dispatchers and back together."""

    def __init__(self) -> None:
        self.is_on = True
        self._slots: Dict[int, Slot] = {}

    def add(self, slot: Slot) -> None:
        # The comparisons share one slot.
        self._slots.setdefault(ctypes.addressof(slot.cell), slot)

    def turn(self, is_on: bool) -> None:
        cells, originals, dispatchers = zip(*self._slots.values())
        names = chain(repeat("value", len(cells)), ["is_on"])
        # This is one call into C, so no other thread sees it half done.
        any(map(setattr, (*cells, self), names, (*(dispatchers if is_on else originals), is_on)))


def set_member(change: Change, cls: type, name: str, value: Any) -> None:
    if sys.implementation.name != "cpython":
        raise NotApplicable(name)
    [members] = gc.get_referents(vars(cls))
    previous = members.get(name)

    def put(member: Any) -> None:
        if member is None:
            del members[name]
        else:
            members[name] = member
        ctypes.pythonapi.PyType_Modified(ctypes.py_object(cls))

    put(value)
    change.on_undo(lambda: put(previous))


def set_special_method(change: Change, cls: type, name: str, method: Any) -> Slot:
    """C code goes through the type's slot, so that gets the dispatcher which classes written in Python have."""
    if sys.implementation.name != "cpython" or sys.version_info < (3, 10) or "t" in getattr(sys, "abiflags", ""):
        raise NotApplicable(name)
    if hasattr(sys, "getobjects"):
        raise NotApplicable("this build's objects have a longer header")
    number, position = _NUMBER_SLOTS.get(name) or _TYPE_SLOTS[name]
    read_slot = ctypes.PYFUNCTYPE(ctypes.c_void_p, ctypes.py_object, ctypes.c_int)(("PyType_GetSlot", ctypes.pythonapi))
    width = ctypes.sizeof(ctypes.c_void_p)
    table = id(cls) if name in _TYPE_SLOTS else ctypes.c_void_p.from_address(id(cls) + _TP_AS_NUMBER * width).value
    slot, original = ctypes.c_void_p.from_address((table or 0) + position * width), read_slot(cls, number)
    # Nothing is written unless the interpreter confirms that this address is the slot.
    if not table or slot.value != original:
        raise NotApplicable(name)
    set_member(change, cls, name, method)
    slot.value = read_slot(type("Dispatching", (), {name: method}), number)
    change.on_undo(lambda: setattr(slot, "value", original))
    return Slot(slot, original, read_slot(cls, number))
