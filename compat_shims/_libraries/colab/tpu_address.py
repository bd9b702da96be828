"""Colab's TPUs were remote machines, reached through the address in COLAB_TPU_ADDR.

Such a notebook runs on the devices at hand. Only calls that carry our address, or a resolver made from it, change.
"""

import ast
import os
from typing import TYPE_CHECKING, Any, Callable, Dict, Iterator, List, Optional

from compat_shims.shim import Adapt, Fallback, Hazard
from compat_shims.toolkit import SHIM, Call, last_line, last_name, literal, resolve

if TYPE_CHECKING:
    from compat_shims.checking import Finding, Subject

# RFC 6761 reserves .invalid, so a call that we do not route cannot reach anybody's machine.
ADDRESS = "no-colab-tpu.invalid:8470"
_VARIABLE = "COLAB_TPU_ADDR"
_FIX = 'use TPUClusterResolver(tpu="local") on a TPU machine, and tf.distribute.MirroredStrategy() elsewhere'
_MARK = "_compat_shims_has_tpu"


def _make_resolver(call: Call) -> Any:
    if not _carries_address(call):
        return call.proceed()
    resolver = call.instance
    has_tpu = bool(_devices("TPU"))
    if has_tpu:
        call.note("Using this machine's own TPU.")
        call.args, call.kwargs = (), {"tpu": "local"}
        call.proceed()
    else:
        hardware = f"{len(_devices('GPU'))} GPU(s), not the CPU" if _devices("GPU") else "the CPU"
        call.note(
            f"THERE IS NO TPU HERE: this program runs on {hardware}. It will be slower, and a batch size or "
            "learning rate scaled by the number of replicas differs from what it was on 8 TPU cores.",
            loud=True,
        )
        resolver.__class__ = type(type(resolver).__name__, (_LocalCluster, type(resolver)), {})
    setattr(resolver, _MARK, has_tpu)


def _connect(call: Call) -> Any:
    """A local TPU needs no connection either."""
    # The empty string is what our resolvers give as their master.
    is_ours = _carries_address(call) or _has_tpu(call) is not None or _arguments(call)[:1] == [""]
    return None if is_ours else call.proceed()


def _control_system(call: Call) -> Any:
    return None if _has_tpu(call) is False else call.proceed()


def _make_strategy(call: Call) -> Any:
    if _has_tpu(call) is not False:
        return call.proceed()
    # The object is already allocated, so it has to become the other strategy in place.
    call.instance.__class__ = resolve("tf.distribute.MirroredStrategy")
    call.instance.__init__()


def _open_session(call: Call) -> Any:
    if _carries_address(call):
        call.note("The session runs in this process, on the CPU or GPUs at hand and not on a remote TPU.", loud=True)
        call.args = tuple("" if _is_address(value) else value for value in call.args)
        call.kwargs = {name: "" if _is_address(value) else value for name, value in call.kwargs.items()}
    return call.proceed()


class _LocalCluster:
    """A resolver's answers for a single process that has no TPU."""

    task_type = task_id = rpc_layer = None
    environment = ""

    def master(self, *args: Any, **kwargs: Any) -> str:
        return ""

    get_master = master

    def get_job_name(self) -> None:
        return None

    def cluster_spec(self) -> Any:
        # Notebooks print the "worker" entry. The address in it is ours, and is never dialled.
        return resolve("tf.train.ClusterSpec")({"worker": [ADDRESS]})

    def num_accelerators(self, *args: Any, **kwargs: Any) -> Dict[str, int]:
        return {"TPU": 0, "GPU": len(_devices("GPU"))}


def _devices(kind: str) -> List[Any]:
    return list(resolve("tf.config.experimental.list_physical_devices")(kind))


def _arguments(call: Call) -> List[Any]:
    return [*call.args, *call.kwargs.values()]


def _is_address(value: Any) -> bool:
    if isinstance(value, (list, tuple)):
        return any(map(_is_address, value))
    return isinstance(value, (str, bytes)) and ADDRESS.partition(":")[0] in str(value)


def _carries_address(call: Call) -> bool:
    return _is_address(_arguments(call))


def _has_tpu(call: Call) -> Optional[bool]:
    """What the call's resolver found, or None if it has no resolver of ours."""
    return next((getattr(value, _MARK) for value in _arguments(call) if hasattr(value, _MARK)), None)


def _unguarded_reads(subject: "Subject") -> "Iterator[Finding]":
    if not subject.code.mentions(_VARIABLE) or _VARIABLE in os.environ:
        return
    mentions = [node for node in subject.nodes if literal(node) == _VARIABLE]
    subscripts = (node for node in subject.nodes if isinstance(node, ast.Subscript) and isinstance(node.ctx, ast.Load))
    reads = [node for node in subscripts if last_name(node.value) == "environ" and set(ast.walk(node)) & set(mentions)]
    last = max((node.lineno for node in reads), default=0)
    mentions = [node for node in mentions if not _runs_after(subject, node, last)]
    # Any other mention tests for the variable or sets it, and a handler expects it to be missing.
    if len(reads) == len(mentions) and not any(_is_tried(subject, node) for node in reads):
        shim = subject.entry(_VARIABLE)
        for node in reads:
            yield subject.finding(node, SHIM, _VARIABLE, f"{_VARIABLE} is not set. {shim.reason}", shim)


def _runs_after(subject: "Subject", node: Any, line: int) -> bool:
    """Whether it is in a later statement than a line that runs as soon as it is reached."""
    statements = subject.facts.tree.body  # type: ignore[attr-defined]
    holder = next((each for each in statements if last_line(each) >= line), None)
    return holder is not None and not hasattr(holder, "name") and node.lineno > last_line(holder)


def _is_tried(subject: "Subject", node: ast.AST) -> bool:
    return any(isinstance(each, ast.Try) and each.handlers and node in ast.walk(each) for each in subject.nodes)


def _routed(name: str, use: Callable[[Call], Any]) -> Adapt:
    reason = "There is no remote TPU to reach."
    return Adapt(name, use, reason=reason, fix=_FIX, fidelity="approximate", armed_by=_VARIABLE)


SHIMS = [
    Fallback(
        _VARIABLE,
        f"{__name__}:ADDRESS",
        fidelity="approximate",
        reason="Only Colab's retired TPU nodes set it. The TPU calls that take it run on this machine's devices.",
        fix=_FIX,
    ),
    _routed("tf.distribute.cluster_resolver.TPUClusterResolver", _make_resolver),
    _routed("tf.config.experimental_connect_to_cluster", _connect),
    _routed("tf.config.experimental_connect_to_host", _connect),
    _routed("tf.tpu.experimental.initialize_tpu_system", _control_system),
    _routed("tf.tpu.experimental.shutdown_tpu_system", _control_system),
    _routed("tf.distribute.TPUStrategy", _make_strategy),
    _routed("tf.distribute.experimental.TPUStrategy", _make_strategy),
    _routed("tf.compat.v1.Session", _open_session),
    _routed("tf.compat.v1.InteractiveSession", _open_session),
    Hazard("colab", _unguarded_reads),
]
