"""LeakyReLU took a slope below zero. With -1 it is the absolute value."""

import ast
from typing import TYPE_CHECKING, Any, Iterator, List, Tuple

from compat_shims._libraries.keras.shared.user_objects import is_number
from compat_shims.shim import Adapt, Hazard, Rewrite
from compat_shims.toolkit import UNKNOWN, Call, argument, set_argument

if TYPE_CHECKING:
    from compat_shims.checking import Draft, Edit, Finding, Subject


def slope_below_zero(call: Call) -> Any:
    key = "alpha" if "alpha" in call.kwargs else "negative_slope"
    slope = argument(call, 0, key)
    if not is_number(slope) or slope >= 0:
        return call.proceed()
    call.note()
    set_argument(call, 0, key, 0.0)
    call.proceed()
    call.instance.negative_slope = slope


def _old_keywords(subject: "Subject") -> Iterator[Tuple[ast.Call, ast.keyword]]:
    for call in subject.facts.calls if subject.predates("keras", "3.0") else ():
        for given in call.keywords:
            if given.arg == "alpha" and subject.objects.constructs(call, "keras.layers.LeakyReLU"):
                yield call, given


def find_alpha(subject: "Subject") -> Iterator["Finding"]:
    for call, _ in _old_keywords(subject):
        message = "Keras 3 still takes LeakyReLU's alpha=, and warns that it is deprecated."
        yield subject.finding(call, UNKNOWN, "LeakyReLU(alpha=)", message, fix="write negative_slope=")


def rename_alpha(subject: "Subject", draft: "Draft") -> Iterator[List["Edit"]]:
    for call, given in _old_keywords(subject):
        with draft.attempt():
            yield [draft.keyword_renamed(call, given, "negative_slope")]


SHIMS = [
    Hazard("keras", find_alpha, ">=3"),
    Rewrite("keras", rename_alpha, ">=3"),
    Adapt(
        "keras.layers.LeakyReLU.slope_below_zero",
        slope_below_zero,
        wraps="keras.layers.LeakyReLU",
        changed="3.0",
        reason="Keras 3 refuses a slope below zero.",
        fix="call keras.ops.leaky_relu with that slope",
        symptom="The negative_slope value of a Leaky ReLU layer cannot be None or negative value",
    ),
]
