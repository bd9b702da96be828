"""TensorFlow's process-wide switches between the behaviours of versions 1 and 2."""

import functools
from typing import Any, Callable, Optional, Set, Tuple

import tensorflow as tf
from tensorflow.python.eager import context
from tensorflow.python.util import deprecation

from compat_shims._fallbacks.tf1.needs import Line
from compat_shims.toolkit import Change

v1 = tf.compat.v1

# The line for which we turned graph mode on, while it is on.
reason: Optional[Line] = None
is_switching = False
_intercepted: Set[Tuple[int, str]] = set()


def is_eager_by_default() -> bool:
    return bool(context.default_execution_mode == context.EAGER_MODE)


def to_graph_mode(change: Change, line: Line) -> None:
    global reason, is_switching
    change.note(f"Switching to graph mode, because {line}.")
    change.irreversible("TensorFlow stays in graph mode.")
    reason, is_switching = line, True
    try:
        with deprecation.silence():
            v1.disable_v2_behavior()
    finally:
        is_switching = False
    # Dimension objects would break Keras 3 and modern modules, so they are given to old code alone.
    v1.enable_v2_tensorshape()


def to_eager_execution(change: Change, line: Line) -> None:
    """Unlike TensorFlow's own switch, this works once a graph exists, and leaves that graph to its sessions."""
    global reason
    change.note(f"Switching back to eager execution, because {line}.")
    reason = None
    context.default_execution_mode = context.EAGER_MODE
    context.context()._thread_local_data.is_eager = True
    v1.enable_v2_behavior()


def to_old_graphs(change: Change, line: Line, eager: Line) -> None:
    """Neither of these switches has any effect on eager code or inside a tf.function."""
    if v1.resource_variables_enabled():
        change.note(f"Staying eager, because {eager}. An explicit tf.Graph is built the old way, because {line}.")
        change.irreversible("TensorFlow 1 graphs keep reference variables and the old control flow.")
        with deprecation.silence():
            v1.disable_resource_variables()
        v1.disable_control_flow_v2()


def intercept(change: Change, owner: Any, name: str, around: Callable[..., Any]) -> None:
    """Have `around(original, *args, **kwargs)` take the calls of a function or method, unless that is done already."""
    key = id(owner), name
    if key in _intercepted:
        return
    _intercepted.add(key)
    change.on_undo(lambda: _intercepted.discard(key))
    original = getattr(owner, name)

    @functools.wraps(original)
    def intercepted(*args: Any, **kwargs: Any) -> Any:
        return around(original, *args, **kwargs)

    change.set(owner, name, intercepted)
    intercepted.autograph_info__ = None  # type: ignore[attr-defined]
