"""Rearranging tensors that have a beam axis."""

from typing import Any

import tensorflow.compat.v1 as tf

from compat_shims._libraries.tensorflow.contrib.sequence_shapes import size_of

__all__ = ["gather_tree", "gather_tree_from_array", "tile_batch"]


def tile_batch(t: Any, multiplier: Any, name: Any = None) -> Any:
    """Repeat each row in place: a, b becomes a, a, b, b."""

    def tiled(tensor: Any) -> Any:
        tensor = tf.convert_to_tensor(tensor)
        if not tensor.shape.ndims:
            raise ValueError(f"tile_batch finds no batch axis in a tensor of shape {tensor.shape}")
        inner = [size_of(tensor, axis) for axis in range(1, tensor.shape.ndims)]
        copies = tf.tile(tensor[:, None], [1, multiplier] + [1] * len(inner))
        return tf.reshape(copies, [size_of(tensor, 0) * multiplier] + inner)

    with tf.name_scope(name, "tile_batch"):
        return tf.nest.map_structure(tiled, t)


def gather_tree(step_ids: Any, parent_ids: Any, max_sequence_lengths: Any, end_token: Any, name: Any = None) -> Any:
    """The whole sequence of each last beam, padded with the end token. Tensors are `[time, batch, beam]`."""
    with tf.name_scope(name, "GatherTree"):
        step_ids = tf.convert_to_tensor(step_ids)
        ids = tf.gather(step_ids, _ancestors(parent_ids, max_sequence_lengths), batch_dims=2)
        has_ended = tf.cumsum(tf.cast(tf.equal(ids, end_token), tf.int32)) > 0
        is_beyond = tf.range(tf.shape(ids)[0])[:, None, None] >= tf.reshape(max_sequence_lengths, [-1, 1])
        ids = tf.where(has_ended | is_beyond, tf.fill(tf.shape(ids), end_token), ids, name="ids")
        ids.set_shape(step_ids.shape)
        return ids


def gather_tree_from_array(t: Any, parent_ids: Any, sequence_length: Any) -> Any:
    """Put a history, `[time, batch * beam, ...]` or `[time, batch, beam, ...]`, in the order of the last beams."""
    shape = tf.shape(parent_ids)
    ancestors = _ancestors(parent_ids, tf.cast(tf.reduce_max(sequence_length, 1), tf.int32))
    is_within = tf.transpose(tf.sequence_mask(sequence_length, shape[0]), [2, 0, 1])
    beams = tf.where(is_within, ancestors, tf.broadcast_to(tf.range(shape[2]), shape))
    return tf.reshape(tf.gather(tf.reshape(t, tf.concat([shape, [-1]], 0)), beams, batch_dims=2), tf.shape(t))


def _ancestors(parent_ids: Any, lengths: Any) -> Any:
    """For each step, the place that each last beam had then."""
    parent_ids = tf.convert_to_tensor(parent_ids)
    shape = tf.shape(parent_ids)
    unmoved = tf.broadcast_to(tf.range(shape[2]), shape)
    is_within = tf.range(shape[0])[:, None, None] < tf.reshape(lengths, [-1, 1])
    moves = tf.where(tf.broadcast_to(is_within, shape), parent_ids, unmoved)
    # The place at one step is given by the parents of the next.
    moves = tf.concat([moves, unmoved[:1]], 0)[1:]

    def back(places: Any, parents: Any) -> Any:
        return tf.reshape(tf.gather(parents, places, batch_dims=1), tf.shape(places))

    last = tf.broadcast_to(tf.range(shape[2]), shape[1:])
    return tf.reshape(tf.scan(back, moves, last, reverse=True, back_prop=False), shape)
