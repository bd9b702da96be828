"""Dropping `.legacy` from an optimizer's name, where that changes no number."""

import ast
from typing import Iterator, List

from compat_shims.checking import Draft, Edit, Subject
from compat_shims.toolkit import last_name, passed

# Their legacy and their current update rules are the same.
_UNCHANGED = ("SGD", "Adam")
_COMMON_KEYWORDS = {"learning_rate", "momentum", "nesterov", "beta_1", "beta_2", "epsilon", "amsgrad"}


def rewrites(subject: Subject, draft: Draft) -> Iterator[List[Edit]]:
    """Only an optimizer made for one `compile` is sure to need nothing that the new class lacks."""
    for compile_call, _ in subject.method_calls("keras.Model", "compile"):
        call = passed(compile_call, 0, "optimizer")
        if isinstance(call, ast.Call) and isinstance(call.func, ast.Attribute) and call.func.attr in _UNCHANGED:
            module = call.func.value
            is_plain = len(call.args) < 2 and {each.arg for each in call.keywords} <= _COMMON_KEYWORDS
            if (
                is_plain
                and any(use.call is call for use in subject.uses)
                and isinstance(module, ast.Attribute)
                and (last_name(module.value), module.attr) == ("optimizers", "legacy")
            ):
                with draft.attempt():
                    yield [draft.replacing(module, draft.text(module.value))]
