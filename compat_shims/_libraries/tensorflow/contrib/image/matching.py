"""Greedy matching of a distance matrix's rows to its columns."""

import heapq
from functools import partial
from typing import Any, List, NamedTuple, Tuple

import numpy as np
import tensorflow.compat.v1 as tf


class BipartiteMatch(NamedTuple):
    row_to_col_match_indices: Any
    col_to_row_match_indices: Any


class _Distance(float):
    """Ordered by its value alone, so that a heap settles ties as the priority queue in TensorFlow's kernel did."""

    __slots__ = ("pair",)
    pair: Tuple[int, int]


def bipartite_match(distance_mat: Any, num_valid_rows: Any, top_k: int = -1, name: str = "bipartite_match") -> Any:
    with tf.name_scope(name, "bipartite_match"):
        distances = tf.convert_to_tensor(distance_mat, tf.float32)
        inputs = [distances, tf.convert_to_tensor(num_valid_rows, tf.float32)]
        matches = tf.py_func(partial(_match, top_k), inputs, [tf.int32, tf.int32], stateful=False)
        for each, size in zip(matches, distances.shape.with_rank(2).as_list()):
            each.set_shape([size])
        return BipartiteMatch(*matches)


def _match(top_k: int, distances: Any, valid_rows: Any) -> Tuple[Any, Any]:
    rows, columns = distances.shape
    valid = rows if valid_rows.item() < 0 else int(valid_rows.item() + 0.1)
    if valid > rows:
        raise ValueError(f"bipartite_match was told of {valid} valid rows, but the matrix has {rows}")
    heap: List[_Distance] = []
    for pair, value in np.ndenumerate(distances[:valid]):
        distance = _Distance(value)
        distance.pair = pair
        heapq.heappush(heap, distance)

    column_of_row, row_of_column = np.full(rows, -1, np.int32), np.full(columns, -1, np.int32)
    wanted = min(valid, columns, top_k if top_k > 0 else valid)
    while wanted:
        row, column = heapq.heappop(heap).pair
        if column_of_row[row] < 0 and row_of_column[column] < 0:
            column_of_row[row], row_of_column[column] = column, row
            wanted -= 1
    return column_of_row, row_of_column
