"""Remembering how each eager tensor was made from variables, so that it can be made again from their later values."""

import sys
from types import FrameType
from typing import Any, Dict, List, NamedTuple, Optional

import tensorflow as tf
from tensorflow.python.framework import op_callbacks
from tensorflow.python.ops import resource_variable_ops

from compat_shims import toolkit
from compat_shims._libraries.keras.shared.age import CodeAge

_READS = ("read_variable_op", "resource_gather", "resource_gather_nd")
_BETWEEN = ("execute_with_callbacks", "_eager_fallback")
# A program that computes this much without Keras is running a loop of its own, and not describing a model.
_MOST_OPERATIONS = 20000


class Term:
    """One result of one operation. Without a `function`, it cannot be made again."""

    def __init__(self, age: CodeAge, function: Any, arguments: Dict[str, Any], index: int) -> None:
        self.age, self.function, self.arguments, self.index = age, function, arguments, index
        self.parts = [each for each in _leaves(arguments) if isinstance(each, Term)]
        self.is_whole: bool = function is not None and all(part.is_whole for part in self.parts)
        self.is_in_added_loss = False


class _Handle(NamedTuple):
    variable: Any


class Recorder:
    def __init__(self) -> None:
        self.is_on = False
        self.has_gaps = True
        self._left = 0

    def start(self) -> None:
        """For a model that is being described."""
        self._left, self.has_gaps = _MOST_OPERATIONS, False
        self.resume()

    def resume(self) -> None:
        if self._left > 0:
            op_callbacks.add_op_callback(self._record)
            self.is_on = True

    def pause(self) -> None:
        self.is_on = False
        try:
            op_callbacks.remove_op_callback(self._record)
        except KeyError:
            # Each thread has its own callbacks.
            return

    def _record(
        self, kind: Any, inputs: Any, attributes: Any, outputs: Any, op_name: Any = None, graph: Any = None
    ) -> None:
        if graph is not None or not outputs or not self.is_on:
            return
        self._left -= 1
        if self._left < 0:
            self.is_on, self.has_gaps = False, True
            return
        frame = sys._getframe(1)
        while frame.f_back and frame.f_code.co_name.endswith(_BETWEEN):
            frame = frame.f_back
        is_generated = frame.f_globals.get("__name__", "").rpartition(".")[2].startswith("gen_")
        arguments = _arguments(frame) if is_generated else {"inputs": _marked(list(inputs))}
        sources = [each for each in _leaves(arguments) if isinstance(each, (Term, _Handle, tf.Variable))]
        if not sources:
            return
        age = next((each.age for each in sources if isinstance(each, Term)), None)
        age = age or CodeAge(toolkit.caller_code("keras"))
        function = frame.f_globals.get(frame.f_code.co_name) if is_generated else None
        for index, output in enumerate(outputs):
            if output.dtype not in (tf.resource, tf.variant):
                output._compat_shims_term = Term(age, function, arguments, index)


def term_of(value: Any) -> Optional[Term]:
    return getattr(value, "_compat_shims_term", None) if isinstance(value, tf.__internal__.EagerTensor) else None


def _arguments(frame: FrameType) -> Dict[str, Any]:
    """From the operation's Python function, since TensorFlow does not report a variable that it reads on the way."""
    code, values = frame.f_code, frame.f_locals
    arguments = {name: _marked(values[name]) for name in code.co_varnames[: code.co_argcount] if name != "name"}
    reader = frame.f_back if code.co_name in _READS else None
    while reader:
        variable = reader.f_locals.get("self")
        if isinstance(variable, resource_variable_ops.BaseResourceVariable):
            return {**arguments, "resource": _Handle(variable)} if variable.handle is values["resource"] else arguments
        reader = reader.f_back if reader.f_globals.get("__name__", "").startswith("tensorflow.") else None
    return arguments


def _marked(value: Any) -> Any:
    if isinstance(value, (list, tuple)):
        return [_marked(each) for each in value]
    if getattr(type(value), "_should_act_as_resource_variable", None) is True:
        # Keras 3's wrapper.
        return value.value
    return term_of(value) or value


def _leaves(value: Any) -> List[Any]:
    parts = value.values() if isinstance(value, dict) else value if isinstance(value, list) else None
    return [value] if parts is None else [leaf for part in parts for leaf in _leaves(part)]


def recompute(term: Term) -> Any:
    """Without recursion, as a sum over many weights is a long chain."""
    done: Dict[Term, Any] = {}

    def filled(value: Any) -> Any:
        if isinstance(value, _Handle):
            resource_variable_ops.variable_accessed(value.variable)
            return value.variable.handle
        if isinstance(value, list):
            return [filled(each) for each in value]
        return done[value] if isinstance(value, Term) else value

    pending = [term]
    while pending:
        step = pending[-1]
        missing = [part for part in step.parts if part not in done]
        if missing:
            pending += missing
            continue
        if step not in done:
            results = step.function(**{name: filled(value) for name, value in step.arguments.items()})
            done[step] = tf.nest.flatten(results)[step.index]
        pending.pop()
    return done[term]
