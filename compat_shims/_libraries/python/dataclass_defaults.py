"""Python 3.11 refuses every unhashable default in a dataclass, where it had refused only lists, dicts and sets."""

import ast
import sys
from typing import TYPE_CHECKING, Any, Iterator, List, Optional

from compat_shims.shim import Patch, Telltale
from compat_shims.toolkit import Change, eras_known, frame_code, keyword, last_name, literal

if TYPE_CHECKING:
    from compat_shims.checking import Draft, Edit, Subject

_MAKING_ARRAYS = ("array", "asarray", "zeros", "ones", "full", "empty", "eye", "arange", "linspace")


def accept_unhashable_defaults(change: Change) -> None:
    import dataclasses

    real = vars(dataclasses)["_get_field"]
    if real.__module__ == __name__:
        return

    def get_field(cls: type, name: str, *more: Any) -> Any:
        declared = getattr(cls, name, None)
        default = declared.default if isinstance(declared, dataclasses.Field) else declared
        if type(default).__hash__ is not None or isinstance(default, (list, dict, set)) or not _is_old(cls):
            return real(cls, name, *more)
        try:
            return real(cls, name, *more)
        except ValueError:
            change.note(f"{cls.__name__}.{name} has one.")
        # The check is passed with None, and the class's attribute is set from the field afterwards.
        field: Any = declared if isinstance(declared, dataclasses.Field) else dataclasses.field()
        field.default = None
        setattr(cls, name, field)
        made = real(cls, name, *more)
        made.default = default
        return made

    change.set(dataclasses, "_get_field", get_field)


def _is_old(cls: type) -> bool:
    """Of the code that defines the class, which may have reached `dataclasses` through a library's own decorator."""
    frame: Any = sys._getframe()
    while frame is not None and frame.f_globals.get("__name__") != cls.__module__:
        frame = frame.f_back
    return any(era.is_outdated() for era in eras_known(frame_code(frame), "python"))


def _unhashable_defaults(subject: "Subject") -> Iterator[ast.AST]:
    for cls in (scope.node for scope in subject.facts.scopes if _dataclass_decorator(scope.node)):
        for field in (each for each in ast.iter_child_nodes(cls) if isinstance(each, ast.AnnAssign)):
            default = field.value
            if isinstance(default, ast.Call) and last_name(default.func) == "field":
                default = keyword(default, "default")
            is_field = "ClassVar" not in map(last_name, ast.walk(field.annotation))
            if is_field and isinstance(default, ast.Call) and _makes_unhashable(subject, default.func):
                yield default


def _as_factory(subject: "Subject", draft: "Draft", default: ast.expr) -> List["Edit"]:
    """Each instance then has an object of its own, where all shared one."""
    from compat_shims.checking import spell

    statement = subject.parent_of(default)
    if not isinstance(statement, ast.AnnAssign):
        return []
    # A lambda cannot see the names of the class around it.
    cls = next(scope for scope in subject.facts.scopes if scope.node is subject.parent_of(statement))
    if any(isinstance(node, ast.Name) and node.id in cls.bound for node in ast.walk(default)):
        return []
    field, imports = spell(subject, draft, ["dataclasses.field"], default, subject.facts.scope)
    return [*imports, draft.replacing(default, f"{field}(default_factory=lambda: {draft.text(default)})")]


def _dataclass_decorator(node: Any) -> Optional[ast.expr]:
    decorators = node.decorator_list if isinstance(node, ast.ClassDef) else ()
    return next((each for each in decorators if last_name(getattr(each, "func", each)) == "dataclass"), None)


def _makes_unhashable(subject: "Subject", maker: ast.expr) -> bool:
    if maker in subject.objects.named:
        return last_name(maker) in _MAKING_ARRAYS
    return any(map(_is_mutable_dataclass, subject.own_definitions(maker)))


def _is_mutable_dataclass(cls: Any) -> bool:
    decorator = _dataclass_decorator(cls)
    # Flax's struct.dataclass freezes its classes.
    if decorator is None or last_name(getattr(getattr(decorator, "func", decorator), "value", cls)) == "struct":
        return False
    options = {each.arg: literal(each.value) for each in getattr(decorator, "keywords", ())}
    is_hashable = options.get("frozen") or options.get("unsafe_hash") or options.get("eq") is False
    return not is_hashable and "__hash__" not in (getattr(each, "name", "") for each in cls.body)


SHIMS = [
    Patch(
        "python.dataclasses.defaults",
        accept_unhashable_defaults,
        beside_old_code=True,
        versions=">=3.11",
        reason="An array, or another dataclass, could be a field's default.",
        fix="write dataclasses.field(default_factory=...)",
        symptom="is not allowed: use default_factory",
    ),
    Telltale(
        "python.dataclasses.defaults",
        _unhashable_defaults,
        "Python 3.11 refuses an array, or a dataclass that is not frozen, as a field's default.",
        mentioning=["dataclass"],
        mend=_as_factory,
    ),
]
