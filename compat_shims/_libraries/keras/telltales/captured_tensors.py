"""Code that runs in a training step, and reads a symbolic tensor from the scope around it, as old autoencoders do."""

import ast
from typing import Any, Dict, Iterator, Set, Tuple

from compat_shims._libraries.keras.shared.symbolic_values import symbolic_values
from compat_shims._libraries.keras.telltales.reading import items_of, subclasses_of
from compat_shims.checking import Subject
from compat_shims.toolkit import keyword, passed


def in_losses(subject: Subject) -> Iterator[ast.AST]:
    compiles = (call for call in subject.facts.calls if getattr(call.func, "attr", "") == "compile")
    given = (
        each for call in compiles for each in items_of(passed(call, 1, "loss")) + items_of(keyword(call, "metrics"))
    )
    return _captured_by(subject, {function for each in given for function in subject.own_definitions(each)})


def in_layers(subject: Subject) -> Iterator[ast.AST]:
    layers = (cls for cls, _ in subclasses_of(subject, "keras.layers.Layer"))
    methods = (each for cls in layers for each in cls.body if isinstance(each, ast.FunctionDef))
    return _captured_by(subject, {each for each in methods if each.name != "__init__"})


def _captured_by(subject: Subject, functions: Set[ast.AST]) -> Iterator[ast.AST]:
    """The first such name in each function."""
    first: Dict[ast.AST, ast.AST] = {}
    for root, rest, node, _, _, scope in subject.facts.mentions if functions else ():
        if scope.node in functions and root and not rest and scope.owner_of(root) is not scope:
            if (scope.owner_of(root), root) in subject.once(_symbolic_variables):
                first.setdefault(scope.node, node)
    return iter(first.values())


def _symbolic_variables(subject: Subject) -> Set[Tuple[Any, str]]:
    """Each with its scope."""
    values = subject.once(symbolic_values)
    statements = (
        (scope, node) for scope in subject.facts.scopes for node in scope.nodes() if isinstance(node, ast.Assign)
    )
    return {
        (scope, name.id)
        for scope, statement in statements
        if values.holds(statement.value)
        for name in items_of(statement.targets[0])
        if isinstance(name, ast.Name)
    }
