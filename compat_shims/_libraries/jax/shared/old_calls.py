"""Declaring and making the calls that an older JAX took, or answered, otherwise."""

from typing import Any, Callable, List, Sequence, Union

from compat_shims.shim import Adapt, Clue
from compat_shims.toolkit import Call, doubt

Hook = Callable[[Call], Any]


def now_rejected(
    id: str, use: Hook, changed: str, fix: str, keywords: Sequence[str] = (), **common: Any
) -> List[Union[Adapt, Clue]]:
    """The shim, and the keywords as evidence, since only a program with old code gets its functions wrapped."""
    shim = Adapt(id, use, changed=changed, fix=fix, keywords=keywords, for_old_code=True, **common)
    return [shim, *(Clue("jax", before=changed, name=shim.wraps, keyword=keyword) for keyword in keywords)]


def other_result(id: str, use: Union[Hook, str], changed: str, reason: str, fix: str = "", **common: Any) -> Adapt:
    """For a call that still runs, and gives other numbers than it did."""
    return Adapt(id, use, changed=changed, reason=reason, fix=fix, silent=True, for_old_code=True, **common)


def by_position(call: Call, names: Sequence[str]) -> None:
    for name in names[len(call.args) :]:
        if name not in call.kwargs:
            return
        call.note("Passing the arrays by position.")
        call.args += (call.kwargs.pop(name),)


def by_keyword(call: Call, kept: int, names: Sequence[str]) -> None:
    if kept < len(call.args) <= kept + len(names):
        call.note("Passing the options by keyword.")
        call.kwargs.update(zip(names, call.args[kept:]))
        call.args = call.args[:kept]


def was_allowed(call: Call) -> bool:
    """Whether the caller may be from before the change. Newer code may count on the error."""
    era, changed = call.era(), call.shim.changed or ""
    return era.precedes(changed) or era.is_unsure_of(changed)


def wants_old_result(call: Call) -> bool:
    """To be asked only of a call whose result the change can alter. Code that may be of either age is warned."""
    era, changed = call.era(), call.shim.changed or ""
    if era.precedes(changed):
        call.note(because=era.because())
    elif era.is_unsure_of(changed):
        doubt(era, call.shim.wraps, changed)
    return era.precedes(changed)
