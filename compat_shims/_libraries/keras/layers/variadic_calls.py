"""Keras 3 finds a layer's input by its name in `call`, and gives `build` no shape if that takes only `*args`."""

import ast
import inspect
import re
from typing import TYPE_CHECKING, Any, Iterator, List, Tuple

from compat_shims._libraries.keras.layers.base_layer import USERS_LAYER
from compat_shims._libraries.keras.shared import any_keras_3, internals
from compat_shims._libraries.keras.shared.age import CodeAge
from compat_shims.shim import Clue, Rewrite, Step, Telltale
from compat_shims.toolkit import Change, Source

if TYPE_CHECKING:
    from compat_shims.checking import Draft, Edit, Subject

_NEEDS_A_SHAPE = r"keras\.layers\.(\w+\.)?(Dense|(Separable|Depthwise)?Conv\dD\w*|(Batch|Layer)Normalization|PReLU)$"


def name_the_input(change: Change, layer: Any, made: CodeAge) -> None:
    """Such a `call` hands its arguments on, so it gets those that the next one up would."""
    import keras

    if not made.is_old or _names_its_input(internals.call_signature(layer)) or isinstance(layer, keras.Model):
        return
    calls = (vars(cls)["call"].__get__(layer) for cls in type(layer).__mro__ if "call" in vars(cls))
    inherited = next(filter(_names_its_input, map(inspect.signature, calls)), None)
    signature = inherited or inspect.signature(lambda inputs, *args, **kwargs: None)
    change.note(because=made.because())
    internals.call_signature.override(layer, signature)
    vars(layer)["call_signature_parameters"] = list(signature.parameters)
    any_keras_3.set_takes_training(layer, "training" in signature.parameters)


def _names_its_input(signature: inspect.Signature) -> bool:
    return next(iter(signature.parameters), "") not in ("args", "kwargs")


def _cannot_build(source: Source) -> Iterator[Tuple[int, str]]:
    for cls in (scope.node for scope in source.facts.scopes if isinstance(scope.node, ast.ClassDef)):
        methods = {each.name: each for each in cls.body if isinstance(each, ast.FunctionDef)}
        taken = methods["call"].args if "call" in methods and "build" not in methods else None
        if taken and len(taken.args) == 1 and taken.vararg and taken.vararg.arg == "args":
            if any(re.search(_NEEDS_A_SHAPE, path) for base in cls.bases for path in source.own_paths(base)):
                yield methods["call"].body[-1].lineno, "is in a call(*args), from which Keras 3 cannot build the layer"


def _variadic_calls(subject: "Subject") -> Iterator[Tuple[ast.FunctionDef, ast.expr]]:
    """Each such method of a class that extends one of Keras's own layers, with that base."""
    for cls in (scope.node for scope in subject.facts.scopes if isinstance(scope.node, ast.ClassDef)):
        base = subject.objects.named.get(cls.bases[0]) if len(cls.bases) == 1 else None
        is_layer = subject.objects.is_subclass(base, "keras.layers.Layer")
        if not is_layer or base.__name__ == "Layer" or subject.objects.is_subclass(base, "keras.Model"):  # type: ignore[union-attr]
            continue
        for method in (each for each in cls.body if isinstance(each, ast.FunctionDef) and each.name == "call"):
            if len(method.args.args) == 1 and method.args.vararg and method.args.kwarg and not method.decorator_list:
                yield method, cls.bases[0]


def _find(subject: "Subject") -> Iterator[ast.AST]:
    return (method for method, _ in _variadic_calls(subject))


def _borrow_signature(subject: "Subject", draft: "Draft") -> Iterator[List["Edit"]]:
    from compat_shims.checking import spell

    for method, base in _variadic_calls(subject):
        with draft.attempt():
            wraps, imports = spell(subject, draft, ["functools.wraps"], base, subject.facts.scope)
            yield [*imports, draft.line_before(method, f"@{wraps}({draft.text(base)}.call)")]


SHIMS = [
    Step(
        "keras.layers.Layer.call.variadic",
        name_the_input,
        of=USERS_LAYER,
        versions=">=3",
        reason="Keras 3 gives no shape, mask or training flag to a layer whose call() takes only *args and **kwargs.",
        fix="write call(self, inputs, training=None)",
    ),
    Clue("keras", before="3.0", find=_cannot_build, mentioning=("def call(",)),
    Telltale(
        "keras.layers.Layer.call.variadic",
        _find,
        "Keras 3 gives no shape, mask or training flag to a layer whose call() takes only *args and **kwargs.",
        mentioning=["def call(self, *"],
    ),
    Rewrite("keras", _borrow_signature, ">=3"),
]
