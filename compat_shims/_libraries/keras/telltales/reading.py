"""What the telltales of Keras ask about a file."""

import ast
from importlib import import_module
from typing import Any, Iterator, List, Optional, Tuple

from compat_shims.checking import Subject
from compat_shims.toolkit import last_name, text_in


def items_of(node: Optional[ast.AST]) -> List[Any]:
    """The values inside lists, tuples and dictionaries that are written out, at any depth."""
    if isinstance(node, (ast.List, ast.Tuple, ast.Dict)):
        members = node.values if isinstance(node, ast.Dict) else node.elts
        return [item for member in members for item in items_of(member)]
    return [node] if node else []


def is_unknown_name(node: Optional[ast.AST], kind: str) -> bool:
    """Whether it is a string that Keras's `get` would refuse. Calling that could make variables on a GPU."""
    return bool(text_in(node)) and text_in(node) not in import_module("keras.src." + kind).ALL_OBJECTS_DICT


def subclasses_of(subject: Subject, class_name: str) -> Iterator[Tuple[ast.ClassDef, type]]:
    """The file's own classes of this kind, each with its base in Keras."""
    for cls in (scope.node for scope in subject.facts.scopes if isinstance(scope.node, ast.ClassDef)):
        base = _base_in_library(subject, cls, class_name)
        if base is not None:
            yield cls, base


def methods_of(subject: Subject, class_name: str, *names: str) -> Iterator[ast.FunctionDef]:
    for cls, _ in subclasses_of(subject, class_name):
        yield from (each for each in cls.body if isinstance(each, ast.FunctionDef) and each.name in names)


def calls_on_models(subject: Subject, *methods: str) -> Iterator[ast.Call]:
    """A model is often made where it cannot be traced, so its variable's name will do."""
    for call in subject.facts.calls:
        method = call.func
        if isinstance(method, ast.Attribute) and method.attr in methods:
            is_untraced = subject.objects.classes(method.value) == {None} and not subject.objects.is_foreign(method)
            is_likely = is_untraced and "model" in last_name(method.value).lower()
            if subject.objects.is_member(method, "keras.Model") or is_likely:
                yield call


def call_given(subject: Subject, argument: ast.AST) -> ast.Call:
    """The nearest call around an expression."""
    call = subject.around(argument, ast.Call)
    assert call is not None
    return call


def is_surely_on_model(subject: Subject, call: ast.Call) -> bool:
    """Enough for an edit. Outside old code, a variable that is named like a model may be another library's."""
    is_traced = isinstance(call.func, ast.Attribute) and subject.objects.is_member(call.func, "keras.Model")
    return is_traced or subject.predates("keras", "3.0")


def _base_in_library(subject: Subject, cls: ast.ClassDef, class_name: str) -> Any:
    makers = (maker for base in cls.bases for maker in subject.objects.classes_named_by(base))
    return next((each for each in makers if subject.objects.is_subclass(each, class_name)), None)
