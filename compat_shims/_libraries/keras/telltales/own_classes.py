"""What a program's own layers, callbacks, optimizers and schedules could do in Keras 2, and cannot in Keras 3."""

import ast
import inspect
from typing import Iterator, List, Set

from compat_shims._libraries.keras.layers.subclasses import raw_variables
from compat_shims._libraries.keras.telltales.reading import methods_of, subclasses_of
from compat_shims.checking import Draft, Edit, Subject, spell
from compat_shims.toolkit import last_name, text_in

_BATCH_HOOKS = [f"on_{phase}batch_{end}" for phase in ("", "train_", "test_", "predict_") for end in ("begin", "end")]
_OF_FLOATS = ("rsqrt", "sqrt", "exp", "log", "cos")


def read_only_in_layers(subject: Subject) -> Iterator[ast.AST]:
    return _assignments_to_properties(subject, "keras.layers.Layer")


def read_only_in_callbacks(subject: Subject) -> Iterator[ast.AST]:
    return _assignments_to_properties(subject, "keras.callbacks.Callback")


def as_set_model(subject: Subject, draft: Draft, target: ast.Attribute) -> List[Edit]:
    """A class with a `set_model` of its own would call itself."""
    statement = subject.parent_of(target)
    if not isinstance(statement, ast.Assign) or len(statement.targets) > 1 or target.attr != "model":
        return []
    owner = "super()" if "set_model" in subject.facts.defined else "self"
    return [draft.replacing(statement, f"{owner}.set_model({draft.text(statement.value)})")]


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


def with_logs(subject: Subject, draft: Draft, hook: ast.FunctionDef) -> List[Edit]:
    variables = [node for node in ast.walk(hook) if isinstance(node, ast.Name)]
    if len(hook.args.args) != 3 or "logs" in map(last_name, variables):
        return []
    parameter = hook.args.args[2]
    start = draft.span(parameter)[0]
    uses = (draft.replacing(each, "logs") for each in variables if each.id == parameter.arg)
    return [draft.edit(start, start + len(parameter.arg), "logs"), *uses]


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


def with_float_steps(subject: Subject, draft: Draft, call: ast.Call) -> List[Edit]:
    method = subject.around(call, ast.FunctionDef) or draft.give_up()
    step = method.args.args[1].arg
    cast, imports = spell(subject, draft, ["tensorflow.cast"], call.func, subject.facts.scope)
    first = next(each for each in method.body if not text_in(getattr(each, "value", None)))
    return [*imports, draft.line_before(first, f'{step} = {cast}({step}, "float32")')]


def _is_whole(node: ast.expr, steps: Set[str]) -> bool:
    """Whether it is the step, or a sum that has the step's type."""
    if isinstance(node, ast.BinOp) and isinstance(node.op, (ast.Add, ast.Sub)):
        return _is_whole(node.left, steps) or _is_whole(node.right, steps)
    return isinstance(node, ast.Name) and node.id in steps
