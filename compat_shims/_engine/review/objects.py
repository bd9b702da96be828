"""The class of an object, where the program leaves no doubt of it."""

import ast
import re
from typing import Any, Callable, Dict, Set

from compat_shims._engine.catalog.registry import registry
from compat_shims._engine.dating.origins import UNCALLED, UNKNOWN
from compat_shims._engine.model.advice import Classes
from compat_shims._engine.process import state
from compat_shims._engine.process.state import ABSENT
from compat_shims._engine.review import installed, tracing


class Objects:
    """`named` has what each library name leads to, and `paths` gives the origins of an expression."""

    def __init__(self, named: Dict[ast.AST, Any], paths: Callable[[ast.AST], Set[str]]) -> None:
        self.named = named
        self._paths = paths

    def classes(self, node: ast.AST) -> Set[Any]:
        """What may have made the object. Anything but a class stands for an unknown maker."""
        # A name from a star import has a path through each such module, though only some have it.
        return {_class_at(path) for path in self._paths(node) if not _leads_nowhere(path)} or {None}

    def classes_named_by(self, node: ast.AST) -> Set[Any]:
        """For an expression that is a class itself. One of the program's own counts as its base in a library."""
        return self.classes(ast.Call(node, [], []))  # type: ignore[arg-type]

    def is_instance(self, node: ast.AST, class_name: str) -> bool:
        return all(is_subclass(maker, class_name) for maker in self.classes(node))

    def is_member(self, node: ast.Attribute, class_name: str) -> bool:
        """Whether it is the class's own attribute, and not one that a subclass in the program has replaced."""
        return self.is_instance(node.value, class_name) and self.is_only_librarys(node)

    def constructs(self, call: ast.AST, class_name: str) -> bool:
        """Whether it calls the library's own class by name, so that the arguments go straight to that."""
        return isinstance(call, ast.Call) and is_subclass(self.named.get(call.func), class_name)

    def is_subclass(self, value: Any, class_name: str) -> bool:
        return is_subclass(value, class_name)

    def value_of(self, name: str) -> Any:
        return value_of(name)

    def has(self, name: str) -> bool:
        """Whether the installed libraries have a dotted name, without any shim."""
        installed.load(installed.libraries_of(name)[0])
        return not any(step.value is ABSENT or step.is_patched() for step in tracing.trace(name))

    def is_librarys(self, node: ast.AST) -> bool:
        """Whether the object may come from one of the catalog's libraries."""
        return any(map(_is_librarys, self._paths(node)))

    def is_only_librarys(self, node: ast.AST) -> bool:
        return all(map(_is_librarys, self._paths(node)))

    def is_foreign(self, node: ast.AST) -> bool:
        """Whether the object is known to come from the program itself, or from a package that we do not serve."""
        paths = self._paths(node)
        return bool(paths) and not any(path in (UNKNOWN, UNCALLED) or _is_librarys(path) for path in paths)


def is_subclass(value: Any, class_name: str) -> bool:
    base = value_of(class_name)
    return isinstance(value, type) and isinstance(base, type) and issubclass(value, base)


@state.cached
def value_of(name: str) -> Any:
    return tracing.trace(name)[-1].value


def _is_librarys(path: str) -> bool:
    return bool(installed.libraries_of(re.split(r"[(\[]", path)[0]))


@state.cached
def _leads_nowhere(path: str) -> bool:
    name = re.split(r"[(\[]", path)[0]
    libraries = installed.libraries_of(name)
    if not libraries or installed.load(libraries[0]).problem:
        return False
    last = tracing.trace(name)[-1]
    return last.value is ABSENT and not (last.shim or last.trouble or last.needs)


@state.cached
def _class_at(path: str) -> Any:
    maker, is_called, rest = path.partition("()")
    libraries = installed.libraries_of(maker) if is_called and "[" not in maker else []
    if not libraries or installed.load(libraries[0]).problem:
        return None
    steps = tracing.trace(maker)
    made = steps[-1].value if len(steps) == maker.count(".") + 1 else ABSENT
    if not isinstance(made, type):
        results = (row for each in registry.entries(Classes) for row in each.results)
        made = next((value_of(cls) for pattern, cls in results if re.search(pattern, maker)), None)
    while rest and made is not None:
        rows = (row for each in registry.entries(Classes) for row in each.parts)
        parts = (each for each in rows if rest.startswith(each[1]) and is_subclass(made, each[0]))
        _, step, cls = next(parts, ("", rest, ""))
        made, rest = value_of(cls) if cls else None, rest[len(step) :]
    return made
