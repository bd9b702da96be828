"""The old stack of traces, worked out from the current trace and its parents."""

from types import SimpleNamespace
from typing import Any, Dict, List, NamedTuple, Tuple

from jax._src import core


class MainTrace(NamedTuple):
    level: int
    trace_type: type


def _stack(trace: Any) -> List[MainTrace]:
    return [MainTrace(level, type(each)) for level, each in enumerate(core.unsafe_get_trace_stack(trace))]


class _ThreadLocalState:
    @property
    def trace_state(self) -> Any:
        stack = _stack(core.trace_ctx.trace)
        return SimpleNamespace(trace_stack=SimpleNamespace(stack=stack, dynamic=_staging(stack)))


def _staging(stack: List[MainTrace]) -> MainTrace:
    """Only a trace that stages computations out took over operations that had none of its tracers."""
    return next((each for each in reversed(stack) if each.trace_type.__name__ == "DynamicJaxprTrace"), stack[0])


def cur_sublevel() -> Any:
    """Equal for two calls just when no transform was entered or left between them."""
    return core.get_opaque_trace_state(convention=None)


def extract_call_jaxpr(primitive: Any, params: Dict[str, Any]) -> Tuple[Any, Dict[str, Any]]:
    if not getattr(primitive, "call_primitive", False):
        return None, params
    return params["call_jaxpr"], {name: value for name, value in params.items() if name != "call_jaxpr"}


class _Unit:
    def __repr__(self) -> str:
        return "*"


thread_local_state = _ThreadLocalState()
main = property(lambda trace: _staging(_stack(trace)))
level = property(lambda trace: _staging(_stack(trace)).level)
unit = _Unit()
unitvar = _Unit()
