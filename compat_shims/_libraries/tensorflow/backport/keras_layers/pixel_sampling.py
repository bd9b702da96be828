"""Reading images between and beyond their pixels."""

from typing import Any

import tensorflow as tf

FILL_MODES = ("constant", "nearest", "reflect", "wrap")


def sample(images: Any, y: Any, x: Any, fill_mode: str, fill_value: float, interpolation: str) -> Any:
    """`y` and `x` give a place in each image for each pixel of the result."""
    count, height, width = tf.unstack(tf.shape(images)[:3])
    pixels = tf.reshape(images, [count * height * width, -1])
    first = tf.range(count)[:, None, None] * height * width

    def at(row: Any, column: Any) -> Any:
        row, column = tf.cast(row, tf.int32), tf.cast(column, tf.int32)
        inner_row, inner_column = _inside(row, height, fill_mode), _inside(column, width, fill_mode)
        values = tf.gather(pixels, first + inner_row * width + inner_column)
        if fill_mode != "constant":
            return values
        is_inside = tf.cast(tf.equal(row, inner_row) & tf.equal(column, inner_column), images.dtype)[..., None]
        return values * is_inside + fill_value * (1 - is_inside)

    if interpolation == "nearest":
        return at(tf.floor(y + 0.5), tf.floor(x + 0.5))
    top, left = tf.floor(y), tf.floor(x)
    down, right = (y - top)[..., None], (x - left)[..., None]
    upper, lower = (at(row, left) * (1 - right) + at(row, left + 1) * right for row in (top, top + 1))
    return upper * (1 - down) + lower * down


def _inside(index: Any, size: Any, fill_mode: str) -> Any:
    if fill_mode == "wrap":
        return index % size
    if fill_mode == "reflect":
        index %= 2 * size
        return tf.minimum(index, 2 * size - 1 - index)
    return tf.clip_by_value(index, 0, size - 1)
