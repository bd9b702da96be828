"""Changing a type that is written in C, which Python's own `setattr` refuses to do."""

import ctypes
import gc
import sys
from typing import Any, Callable

from compat_shims.toolkit import Change, NotApplicable

# Each conversion's number in typeslots.h, and its position in PyNumberMethods.
_CONVERSIONS = {"__float__": (11, 18), "__int__": (26, 16)}
_TP_AS_NUMBER = 12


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


def set_conversion(change: Change, cls: type, name: str, function: Callable[[Any], Any]) -> None:
    """C code converts through the type's slot, so that gets the dispatcher which classes written in Python have."""
    if sys.implementation.name != "cpython" or sys.version_info < (3, 10) or "t" in getattr(sys, "abiflags", ""):
        raise NotApplicable(name)
    number, position = _CONVERSIONS[name]
    read_slot = ctypes.PYFUNCTYPE(ctypes.c_void_p, ctypes.py_object, ctypes.c_int)(("PyType_GetSlot", ctypes.pythonapi))
    width = ctypes.sizeof(ctypes.c_void_p)
    if hasattr(sys, "getobjects"):
        raise NotApplicable("this build's objects have a longer header")
    table = ctypes.c_void_p.from_address(id(cls) + _TP_AS_NUMBER * width).value
    slot, original = ctypes.c_void_p.from_address((table or 0) + position * width), read_slot(cls, number)
    # Nothing is written unless the interpreter confirms that this address is the slot.
    if not table or slot.value != original:
        raise NotApplicable(name)
    set_member(change, cls, name, function)
    slot.value = read_slot(type("Dispatching", (), {name: function}), number)
    change.on_undo(lambda: setattr(slot, "value", original))
