"""Changing a type that is written in C, which Python's own `setattr` refuses to do."""

import ctypes
import gc
import sys
from functools import partial
from typing import Any, Callable, Sequence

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
    "__floordiv__": (12, 29),
    "__truediv__": (37, 30),
}
# The same for PyTypeObject.
_TYPE_SLOTS = {
    "__repr__": (66, 11),
    "__call__": (50, 16),
    **dict.fromkeys(("__lt__", "__le__", "__eq__", "__ne__", "__gt__", "__ge__"), (67, 25)),
}
_TP_VECTORCALL_OFFSET, _TP_AS_NUMBER = 7, 12
_HAS_VECTORCALL = 1 << 11
_METH_FASTCALL_WITH_KEYWORDS = 0x82


class _MethodDefinition(ctypes.Structure):
    _fields_ = (
        ("name", ctypes.c_char_p),
        ("function", ctypes.c_void_p),
        ("flags", ctypes.c_int),
        ("doc", ctypes.c_char_p),
    )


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


def set_special_method(change: Change, cls: type, name: str, method: Any) -> None:
    """C code goes through the type's slot, so that gets the dispatcher which classes written in Python have."""
    slot = _slot(cls, name)
    original = slot.value
    set_member(change, cls, name, method)
    dispatching = type("Dispatching", (), {name: method})
    slot.value = _slot(dispatching, name).value
    change.on_undo(lambda: setattr(slot, "value", original))


def divert_calls(change: Change, callables: Sequence[Any], descriptor_for: Callable[[Any], Any]) -> None:
    """Have calls of these objects of one type go through a new `__call__`, which is `descriptor_for(real_method)`.

    Each object holds the address of the C function that takes its calls. Where that is null, Python asks the type.
    """
    cls = type(callables[0])
    # This also confirms the layout of the type, on which the next line relies.
    _slot(cls, "__call__")
    offset = _word(id(cls), _TP_VECTORCALL_OFFSET).value
    if not cls.__flags__ & _HAS_VECTORCALL or not offset:
        raise NotApplicable("__call__")
    cells = [_word(id(each) + offset) for each in callables]
    function = cells[0].value
    if not function or any(cell.value != function for cell in cells):
        raise NotApplicable("__call__")
    set_special_method(change, cls, "__call__", descriptor_for(_as_call_method(cls, function)))
    for cell in cells:
        cell.value = None
        change.on_undo(partial(setattr, cell, "value", function))


def _as_call_method(cls: type, function: int) -> Any:
    """A vectorcall function has the signature of a method that takes its arguments as an array, with keywords."""
    doc = b"__call__($self, /, *args, **kwargs)\n--\n\n"
    definition = _MethodDefinition(b"__call__", function, _METH_FASTCALL_WITH_KEYWORDS, doc)
    # The method only points at its definition, which therefore has to stay for good.
    ctypes.pythonapi.Py_IncRef(ctypes.py_object(definition))
    prototype = ctypes.PYFUNCTYPE(ctypes.py_object, ctypes.py_object, ctypes.c_void_p)
    return prototype(("PyDescr_NewMethod", ctypes.pythonapi))(cls, ctypes.addressof(definition))


def _slot(cls: type, name: str) -> ctypes.c_void_p:
    """Where the type keeps the address of the C function for a special method."""
    if sys.implementation.name != "cpython" or sys.version_info < (3, 10) or "t" in getattr(sys, "abiflags", ""):
        raise NotApplicable(name)
    if hasattr(sys, "getobjects"):
        raise NotApplicable("this build's objects have a longer header")
    number, position = _NUMBER_SLOTS.get(name) or _TYPE_SLOTS[name]
    read_slot = ctypes.PYFUNCTYPE(ctypes.c_void_p, ctypes.py_object, ctypes.c_int)(("PyType_GetSlot", ctypes.pythonapi))
    table = id(cls) if name in _TYPE_SLOTS else _word(id(cls), _TP_AS_NUMBER).value
    # Nothing is written unless the interpreter confirms that this address is the slot.
    if not table or _word(table, position).value != read_slot(cls, number):
        raise NotApplicable(name)
    return _word(table, position)


def _word(address: int, position: int = 0) -> ctypes.c_void_p:
    return ctypes.c_void_p.from_address(address + position * ctypes.sizeof(ctypes.c_void_p))
