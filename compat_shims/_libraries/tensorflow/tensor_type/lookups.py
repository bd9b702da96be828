"""Giving SymbolicTensor for `tf.Tensor` on the lines that compare a type with it. `isinstance` keeps the real class."""

import linecache
import os
import sys
from types import FrameType
from typing import Any, Dict, Set

import tensorflow as tf
from tensorflow.python.framework import ops

from compat_shims._libraries.tensorflow.tensor_type.comparisons import Comparisons
from compat_shims.toolkit import Change, Code, kept, warn


class _Lines(Dict[str, Set[int]]):
    """For each file that has any."""


def mend(change: Change, code: Code) -> None:
    assert code.facts is not None
    found = Comparisons(code.facts)
    if found.lines and not kept(_Lines):
        for module in (tf, tf.compat.v1, ops):
            change.set_descriptor(module, "Tensor", _ByLine(change))
    if found.lines:
        kept(_Lines)[code.file] = found.lines
    for line in sorted(found.unmendable):
        warn(
            f"tf.Tensor at {os.path.basename(code.file)}:{line}",
            "This code compares the exact type of an object with Tensor. The type of a graph's tensor is now "
            "SymbolicTensor, so the comparison is false where it was true. Write tf.is_symbolic_tensor(x).",
        )


class _ByLine:
    def __init__(self, change: Change) -> None:
        self._change = change

    def __get__(self, module: Any, cls: Any = None) -> Any:
        if module is None:
            return self
        if _is_comparing(sys._getframe(1)):
            self._change.note()
            return ops.SymbolicTensor
        if "Tensor" not in vars(module):
            raise AttributeError("Tensor")
        return vars(module)["Tensor"]

    def __set__(self, module: Any, value: Any) -> None:
        vars(module)["Tensor"] = value


def _is_comparing(frame: FrameType) -> bool:
    file = frame.f_globals.get("__file__")
    lines = kept(_Lines).get(os.path.abspath(file) if file else frame.f_code.co_filename)
    if lines and "__autograph_generated" in frame.f_code.co_filename:
        # AutoGraph's rewrite of a function has line numbers of its own.
        return "ld(isinstance)" not in linecache.getline(frame.f_code.co_filename, frame.f_lineno)
    return bool(lines and frame.f_lineno in lines)
