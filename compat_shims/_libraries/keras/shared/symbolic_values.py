"""For `check` and `fix`: the expressions of one file that hold a symbolic Keras tensor."""

import ast
from typing import Any, Dict, Iterator, List, Set, Tuple

from compat_shims.checking import Subject
from compat_shims.toolkit import Scope, chain, last_name

_ENDS = ("input", "output", "inputs", "outputs")
# What these return is no tensor, whatever they are given.
_NO_TENSORS = ("function", "int_shape", "len", "isinstance", "is_tensor", "ndim", "print", "range", "int", "str")
_STATEMENTS = (ast.Assign, ast.AugAssign, ast.Expr, ast.Return, ast.Assert, ast.For)


def symbolic_values(subject: Subject) -> "SymbolicValues":
    return SymbolicValues(subject)


class SymbolicValues:
    """Follows them from `Input` and from the ends of layers, line by line, and into the file's functions."""

    def __init__(self, subject: Subject) -> None:
        self._subject = subject
        make_input = subject.objects.value_of("keras.Input")
        self._found: Set[ast.AST] = {
            each.use.call for each in subject.traced if each.use.call and each.value is make_input
        }
        ends = (node for end in _ENDS for node in subject.facts.attributes.get(end, ()))
        self._found.update(node for node in ends if subject.objects.is_member(node, "keras.layers.Layer"))
        self._scopes = {scope.node: scope for scope in subject.facts.scopes}
        self._parameters: Dict[ast.AST, Set[str]] = {}
        self._returning: Set[ast.AST] = set()
        known = None
        while self._found and known != self._progress():
            known = self._progress()
            for scope in subject.facts.scopes:
                self._read(scope)

    def holds(self, node: Any) -> bool:
        return node in self._found

    def is_given_to(self, call: ast.Call) -> bool:
        return any(map(self.holds, _arguments(call)))

    def _progress(self) -> Tuple[int, int, int]:
        return len(self._found), len(self._returning), sum(map(len, self._parameters.values()))

    def _read(self, scope: Scope) -> None:
        """A function's body may run on real tensors, so only its parameters bring symbolic ones in."""
        names = set(self._parameters.get(scope.node, ()))
        node: Any
        for node in (each for each in scope.nodes() if isinstance(each, _STATEMENTS)):
            value = getattr(node, "value", None) or getattr(node, "test", None) or getattr(node, "iter", None)
            is_symbolic = value is not None and self._visit(value, names, scope)
            if isinstance(node, ast.Return) and is_symbolic:
                self._returning.add(scope.node)
            targets = {
                name for target in getattr(node, "targets", [getattr(node, "target", None)]) for name in _bound(target)
            }
            if is_symbolic:
                names |= targets
            elif not isinstance(node, ast.AugAssign):
                names -= targets

    def _visit(self, node: ast.AST, names: Set[str], scope: Scope) -> bool:
        if isinstance(node, ast.Lambda):
            return False
        if isinstance(node, (ast.ListComp, ast.GeneratorExp)):
            names = set(names)
            for loop in node.generators:
                is_symbolic = self._visit(loop.iter, names, scope)
                names = names | set(_bound(loop.target)) if is_symbolic else names - set(_bound(loop.target))
            is_symbolic = self._visit(node.elt, names, scope)
        elif isinstance(node, (ast.Name, ast.Attribute)):
            # A tensor's shape is no tensor.
            inner = getattr(node, "value", None)
            if inner is not None:
                self._visit(inner, names, scope)
            is_symbolic = "".join(chain(node) or ()) in names
        else:
            is_symbolic = any([self._visit(child, names, scope) for child in ast.iter_child_nodes(node)])
        if isinstance(node, ast.Call):
            is_symbolic = self._gives_tensor(node, names, scope)
        if is_symbolic:
            self._found.add(node)
        return node in self._found

    def _gives_tensor(self, call: ast.Call, names: Set[str], scope: Scope) -> bool:
        functions = self._functions(call, scope)
        for function in functions:
            positions = [each.arg for each in function.args.args][isinstance(call.func, ast.Attribute) :]
            given = [*zip(positions, call.args), *((each.arg, each.value) for each in call.keywords)]
            self._parameters.setdefault(function, set()).update(
                name for name, value in given if name and self.holds(value)
            )
        if functions:
            return not self._returning.isdisjoint(functions)
        if last_name(call.func) == "append" and self.is_given_to(call):
            names.update(_bound(call.func.value))  # type: ignore[attr-defined]
        if last_name(call.func) in _NO_TENSORS or last_name(call.func).endswith(("Model", "Sequential")):
            return False
        return self.is_given_to(call) and not self._subject.objects.is_instance(call, "keras.Model")

    def _functions(self, call: ast.Call, scope: Scope) -> List[Any]:
        """The file's own functions, and the methods of the same class, that a call may run."""
        root, rest = chain(call.func) or ("", "")
        owner = scope.owner_of(root)
        if root == "self" and rest.count(".") == 1:
            owner = self._scopes.get(self._subject.parent_of(scope.node))  # type: ignore[arg-type]
        elif rest:
            return []
        found = owner.definitions.get(last_name(call.func), []) if owner else []
        return [each for each in found if isinstance(each, ast.FunctionDef)]


def _arguments(call: ast.Call) -> List[ast.expr]:
    return [*call.args, *(each.value for each in call.keywords)]


def _bound(target: Any) -> Iterator[str]:
    for each in getattr(target, "elts", [target]):
        yield from filter(None, ["".join(chain(each) or ())])
