"""TensorFlow's process-wide switches between the behaviours of versions 1 and 2. TensorFlow has to be loaded."""

import sys
from typing import Optional

from compat_shims._libraries.tensorflow.execution_mode.needs import Line
from compat_shims.toolkit import Change, kept

_CONTEXT = "tensorflow.python.eager.context"
# Graph mode outlasts uninstall() and the next install(), so its reason is kept beside the mode itself.
_REASON = "_compat_shims_graph_mode_reason"


class OwnCall:
    """Whether the call that is turning eager execution off is ours."""

    is_under_way = False


def is_eager_by_default() -> bool:
    context = sys.modules[_CONTEXT]
    return bool(context.default_execution_mode == context.EAGER_MODE)


def reason() -> Optional[Line]:
    """The line for which we turned graph mode on, while it is on."""
    return getattr(sys.modules[_CONTEXT], _REASON, None)


def to_graph_mode(change: Change, line: Line) -> None:
    import tensorflow as tf
    from tensorflow.python.util import deprecation

    change.note(f"Switching to graph mode, because {line}.")
    change.irreversible("TensorFlow stays in graph mode.")
    setattr(sys.modules[_CONTEXT], _REASON, line)
    kept(OwnCall).is_under_way = True
    try:
        with deprecation.silence():
            tf.compat.v1.disable_v2_behavior()
    finally:
        kept(OwnCall).is_under_way = False
    # Dimension objects would break Keras 3 and modern modules, so they are given to old code alone.
    tf.compat.v1.enable_v2_tensorshape()


def to_eager_execution(change: Change, line: Line) -> None:
    """Unlike TensorFlow's own switch, this works once a graph exists, and leaves that graph to its sessions."""
    import tensorflow as tf
    from tensorflow.python.eager import context

    change.note(f"Switching back to eager execution, because {line}.")
    setattr(context, _REASON, None)
    context.default_execution_mode = context.EAGER_MODE
    context.context()._thread_local_data.is_eager = True
    tf.compat.v1.enable_v2_behavior()


def to_old_graphs(change: Change, line: Line, eager: Line) -> None:
    """Neither of these switches has any effect on eager code or inside a tf.function."""
    import tensorflow as tf
    from tensorflow.python.util import deprecation

    if tf.compat.v1.resource_variables_enabled():
        change.note(f"Staying eager, because {eager}. An explicit tf.Graph is built the old way, because {line}.")
        change.irreversible("TensorFlow 1 graphs keep reference variables and the old control flow.")
        with deprecation.silence():
            tf.compat.v1.disable_resource_variables()
        tf.compat.v1.disable_control_flow_v2()
