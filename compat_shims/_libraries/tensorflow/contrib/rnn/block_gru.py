"""The GRU cells that had a kernel of their own. They compute what GRUCell does."""

from typing import Any

import tensorflow.compat.v1 as tf
from tensorflow.python.ops import rnn_cell_impl

from compat_shims._libraries.tensorflow.contrib.rnn.bases import ZEROS
from compat_shims._libraries.tensorflow.contrib.sequence_shapes import known_size

__all__ = ["GRUBlockCell", "GRUBlockCellV2"]


class GRUBlockCell(rnn_cell_impl.GRUCell):
    _VARIABLE_NAMES = ("w_ru", "b_ru", "w_c", "b_c")

    def __init__(self, num_units: Any = None, cell_size: Any = None, reuse: Any = None, name: str = "gru_cell") -> None:
        if (num_units is None) == (cell_size is None):
            raise ValueError("Give the size once: as num_units, or by its older name cell_size")
        super().__init__(num_units or cell_size, reuse=reuse, name=name)

    def build(self, input_shape: Any) -> None:
        names, size = self._VARIABLE_NAMES, self._num_units
        rows = known_size(input_shape) + size
        self._gate_kernel = self.add_weight(names[0], [rows, 2 * size])
        self._gate_bias = self.add_weight(names[1], [2 * size], initializer=tf.ones_initializer())
        self._candidate_kernel = self.add_weight(names[2], [rows, size])
        self._candidate_bias = self.add_weight(names[3], [size], initializer=ZEROS)
        self.built = True


class GRUBlockCellV2(GRUBlockCell):
    _VARIABLE_NAMES = ("gates/kernel", "gates/bias", "candidate/kernel", "candidate/bias")
