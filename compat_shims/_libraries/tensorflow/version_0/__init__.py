"""Names and argument orders of TensorFlow 0.x, which many tutorials of 2016 still have."""

from typing import Any, Dict, Iterator, Tuple

from compat_shims._libraries.tensorflow.execution_style import BUILDS_GRAPHS
from compat_shims._libraries.tensorflow.shared.public_names import plain_uses
from compat_shims.shim import Adapt, Alias, Clue, Copyable, Fallback
from compat_shims.toolkit import Source

_RENAMED = """mul=multiply sub=subtract neg=negative inv=reciprocal complex_abs=abs select=where pack=stack
    unpack=unstack concat_v2=concat split_v=split list_diff=setdiff1d listdiff=setdiff1d batch_cholesky=cholesky
    batch_cholesky_solve=cholesky_solve batch_matrix_band_part=matrix_band_part batch_matrix_diag=matrix_diag
    batch_matrix_determinant=matrix_determinant batch_matrix_diag_part=matrix_diag_part
    batch_matrix_inverse=matrix_inverse batch_matrix_solve=matrix_solve batch_matrix_transpose=matrix_transpose
    batch_matrix_triangular_solve=matrix_triangular_solve batch_fft=fft batch_ifft=ifft batch_fft2d=fft2d
    batch_ifft2d=ifft2d image.per_image_whitening=image.per_image_standardization merge_summary=summary.merge
    merge_all_summaries=summary.merge_all train.SummaryWriter=summary.FileWriter
    train.SummaryWriterCache=summary.FileWriterCache"""
# tf.summary's versions would put the name scope into the tag.
_SUMMARIES = ("scalar_summary", "histogram_summary", "image_summary", "audio_summary")
_LOSSES = tuple(f"nn.{kind}_cross_entropy_with_logits" for kind in ("softmax", "sparse_softmax", "sigmoid"))
_IF_BY_POSITION: Dict[str, Any] = {"silent": True, "concerns": lambda subject, call: bool(call.args)}


def _positional_logits(source: Source) -> Iterator[Tuple[int, str]]:
    """No release of TensorFlow 1 took these by position, and TensorFlow 2 has no placeholders."""
    for name, use in plain_uses(source):
        if name in _LOSSES and use.call and use.call.args:
            yield use.node.lineno, f"passes logits to tf.{name} by position"


def _axis_first(source: Source) -> Iterator[Tuple[int, str]]:
    for name, use in plain_uses(source):
        if name in ("concat", "split") and use.call and use.call.args:
            first = use.call.args[0]
            if type(vars(first).get("n", vars(first).get("value"))) is int:
                yield use.node.lineno, f"passes the axis first to tf.{name}"


def _reordered(name: str, use: str, reason: str, **more: Any) -> Adapt:
    fix = "pass the arguments by their present names"
    return Adapt(
        name, f"{__name__}.argument_orders:{use}", changed="1.0", reason=reason, fix=fix, for_old_code=True, **more
    )


SHIMS = [
    *(
        Alias("tf." + old, "tf.compat.v1." + new, removed="1.0")
        for old, new in (row.split("=") for row in _RENAMED.split())
    ),
    *(
        Alias("tf." + name, "tf.python.ops.logging_ops." + name, removed="1.0", fix="use tf.compat.v1.summary")
        for name in _SUMMARIES
    ),
    Fallback("tf.batch_matmul", f"{__name__}.argument_orders:batch_matmul", removed="1.0", fix="write tf.matmul"),
    _reordered("tf.concat", "concat", "tf.concat took its axis first.", keywords=["concat_dim"]),
    _reordered("tf.split", "split", "tf.split took its axis first.", keywords=["split_dim", "num_split"]),
    _reordered("tf.reverse", "reverse", "tf.reverse took one boolean for each axis.", keywords=["dims"]),
    *(
        _reordered(
            "tf.compat.v1." + name, "logits_first", "This loss took its logits before its labels.", **_IF_BY_POSITION
        )
        for name in _LOSSES
    ),
    *(
        _reordered("tf.compat.v1.nn." + name, "inputs_first", "This loss took its inputs before its labels.")
        for name in ("nce_loss", "sampled_softmax_loss")
    ),
    *(
        _reordered("tf.compat.v1.nn." + name, "labels_second", "This loss took its labels second.", **_IF_BY_POSITION)
        for name in ("weighted_cross_entropy_with_logits", "log_poisson_loss", "ctc_loss")
    ),
    Clue("tensorflow", before="1.0", find=_positional_logits, given=BUILDS_GRAPHS),
    Clue("tensorflow", before="1.0", find=_axis_first),
    Copyable(__name__),
]
