"""What `pywrap_tensorflow` held when it was TensorFlow's one way into C++."""

from typing import Any, Dict, Optional

from compat_shims.shim import Alias, Fallback, Rule

_OLD = "tf.python.pywrap_tensorflow"
_SPLIT: Dict[str, Any] = {"reason": "TensorFlow 2 split pywrap_tensorflow into many modules.", "dates_code": False}


def try_evaluate_constant(graph: Any, output: Any) -> Any:
    """`Graph._c_graph` was the C object, and has become a guard around it."""
    from tensorflow.python.client import pywrap_tf_session

    if not hasattr(graph, "get"):
        return pywrap_tf_session.TF_TryEvaluateConstant_wrapper(graph, output)
    with graph.get() as inner:
        return pywrap_tf_session.TF_TryEvaluateConstant_wrapper(inner, output)


def _find(full_name: str) -> Optional[Alias]:
    name = full_name.rpartition(".")[2]
    if not name.startswith("TF_"):
        return None
    return Alias(f"{_OLD}.{name}", f"tf.python.client.pywrap_tf_session.{name}", **_SPLIT)


SHIMS = [
    Alias(
        _OLD + ".EventsWriter",
        [f"tf.python.{home}_pywrap_events_writer.EventsWriter" for home in ("client.", "")],
        **_SPLIT,
    ),
    Fallback(_OLD + ".TF_TryEvaluateConstant_wrapper", try_evaluate_constant, fix="use tf.get_static_value", **_SPLIT),
    Rule(
        "tf.c_interface",
        _find,
        under=("tensorflow.python.pywrap_tensorflow",),
        fix="use tensorflow.python.client.pywrap_tf_session",
        **_SPLIT,
    ),
]
