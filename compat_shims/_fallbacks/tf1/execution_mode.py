"""Choosing between graph mode and eager execution."""

import tensorflow as tf

from compat_shims._fallbacks.tf1 import needs
from compat_shims._runtime.toolkit import Change, program_files


def consider(change: Change) -> None:
    found = list(filter(None, map(needs.of, {*program_files(), change.code})))
    if not tf.executing_eagerly() or any(each.enables_eager for each in found):
        return
    if any(each.has_keras_model for each in found) and any(each.trains or each.infers for each in found):
        return
    line = needs.best(each.runs_graph or each.builds_graph for each in found)
    if line:
        change.note(f"Switching to graph mode, because {line}.")
        tf.compat.v1.disable_v2_behavior()
