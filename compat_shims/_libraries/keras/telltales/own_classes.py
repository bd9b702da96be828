"""What a program's own layers, callbacks, optimizers and schedules could do in Keras 2, and cannot in Keras 3."""

import ast
import inspect
from typing import Iterator, Set

from compat_shims._libraries.keras.layers.subclasses import raw_variables
from compat_shims._libraries.keras.telltales.reading import methods_of, subclasses_of
from compat_shims.checking import Subject
from compat_shims.toolkit import last_name

_BATCH_HOOKS = [f"on_{phase}batch_{end}" for phase in ("", "train_", "test_", "predict_") for end in ("begin", "end")]
_OF_FLOATS = ("rsqrt", "sqrt", "exp", "log", "cos")


def read_only_in_layers(subject: Subject) -> Iterator[ast.AST]:
    return _assignments_to_properties(subject, "keras.layers.Layer")


def read_only_in_callbacks(subject: Subject) -> Iterator[ast.AST]:
    return _assignments_to_properties(subject, "keras.callbacks.Callback")


def _assignments_to_properties(subject: Subject, class_name: str) -> Iterator[ast.AST]:
    for cls, base in subclasses_of(subject, class_name):
        names = {name for name in subject.facts.stored if _is_read_only(base, name)}
        names -= {each.name for each in cls.body if isinstance(each, ast.FunctionDef)}
        for node in ast.walk(cls) if names else ():
            if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store) and node.attr in names:
                if isinstance(node.value, ast.Name) and node.value.id == "self":
                    yield node


def _is_read_only(cls: type, name: str) -> bool:
    """Without the shims, which are in place while we look."""
    member = inspect.getattr_static(cls, name, None)
    return type(member) is property and (member.fset is None or member.fset.__module__.startswith("compat_shims"))


def untrained_variables(subject: Subject) -> Iterator[int]:
    return (line for line, _ in raw_variables(subject.source("keras")))


def misnamed_logs(subject: Subject) -> Iterator[ast.AST]:
    for method in methods_of(subject, "keras.callbacks.Callback", *_BATCH_HOOKS):
        if not method.args.kwarg and "logs" not in [each.arg for each in method.args.args]:
            yield method


def old_optimizer_hooks(subject: Subject) -> Iterator[ast.AST]:
    for cls, base in subclasses_of(subject, "keras.optimizers.Optimizer"):
        methods = {each.name: each for each in cls.body if isinstance(each, ast.FunctionDef)}
        if base.__module__.startswith("keras.") and "update_step" not in methods:
            yield from (methods[name] for name in ("get_updates", "_resource_apply_dense") if name in methods)


def steps_as_floats(subject: Subject) -> Iterator[ast.AST]:
    for method in methods_of(subject, "keras.optimizers.schedules.LearningRateSchedule", "__call__"):
        inside = list(ast.walk(method))
        assigned = {each.id for each in inside if isinstance(each, ast.Name) and isinstance(each.ctx, ast.Store)}
        steps = {each.arg for each in method.args.args[1:]} - assigned
        for use in subject.uses:
            if use.call in inside and use.name.startswith("tensorflow.") and "keras" not in use.name:
                if last_name(use.node) in _OF_FLOATS and any(_is_whole(each, steps) for each in use.call.args):
                    yield use.call


def _is_whole(node: ast.expr, steps: Set[str]) -> bool:
    """Whether it is the step, or a sum that has the step's type."""
    if isinstance(node, ast.BinOp) and isinstance(node.op, (ast.Add, ast.Sub)):
        return _is_whole(node.left, steps) or _is_whole(node.right, steps)
    return isinstance(node, ast.Name) and node.id in steps
