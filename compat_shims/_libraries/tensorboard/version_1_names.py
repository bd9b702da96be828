"""What TensorBoard 1 had, and TensorBoard 2 lacks."""

from compat_shims.shim import Alias, Explain

_SUMMARIES = """audio_pb custom_scalar custom_scalar_pb histogram_pb image_pb pr_curve pr_curve_pb pr_curve_raw_data_op
    pr_curve_raw_data_pb pr_curve_streaming_op scalar_pb text_pb"""
_MOVED = "TensorBoard 2 keeps the summaries for graphs in tensorboard.summary.v1."

SHIMS = [
    *(
        Alias(f"tensorboard.summary.{name}", f"tensorboard.summary.v1.{name}", removed="2.0", reason=_MOVED)
        for name in _SUMMARIES.split()
    ),
    Explain(
        "tensorboard.plugins.beholder",
        reason="TensorBoard 2 dropped Beholder, its live view of a model's tensors.",
        fix="remove its lines, which do not affect training, or log the tensors as image summaries",
    ),
]
