"""The part of `tf.contrib.graph_editor` on which gradient checkpointing and unrolled optimizers were built."""

from compat_shims._libraries.tensorflow.contrib.rows import moved, written

_FIX = "use tf.recompute_grad to save memory, or call the function that builds the tensors again on the new inputs"
_KEPT = "get_backward_walk_ops get_consuming_ops get_generating_ops get_tensors make_list_of_op make_list_of_t"
_SELECTING = """filter_ops filter_ops_from_regex filter_ts filter_ts_from_regex get_forward_walk_ops get_name_scope_ops
    get_walks_intersection_ops select_ops"""
_REWIRING = "add_control_inputs copy_with_input_replacements graph_replace reroute_ts sgv=view make_view=view"

ROWS = [
    *moved("graph_editor", "tf.python.ops.op_selector", _KEPT),
    *written("graph_editor", f"{__name__}.selecting", _SELECTING, _FIX),
    *written("graph_editor", f"{__name__}.rewiring", _REWIRING, _FIX),
]
