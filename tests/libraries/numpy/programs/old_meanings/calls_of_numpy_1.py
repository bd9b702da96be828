# stack: today
# reference: tf113
# fails: name 'mat' is not defined
"""A star import, and the calls that NumPy 1 accepted or answered otherwise."""
import io

import numpy as np
from numpy import *


def same(actual, expected):
    assert np.asarray(actual).tolist() == expected, actual


same(mat([[1, 2]]) * mat([[3], [4]]), [[11]])
assert (max(-3, 0), min([(2, "b"), (1, "c")]), type(round(2.6)), Inf) == (0, (1, "c"), int, float("inf"))

table = np.arange(6.0).reshape(2, 3)
assert array(table, copy=False) is table
same(array([1, 2], copy=False), [1, 2])
same(np.array(table[0], "int32", copy=False), [0, 1, 2])

sentences = [[1], [2, 3]]
assert np.array(sentences).dtype == np.asarray(sentences).dtype == object
assert np.shape(sentences) == np.random.permutation(sentences).shape == (2,)
layers = [np.ones(2), np.ones(3)]
same(np.mean([layers, layers], axis=0)[1], [1, 1, 1])
np.savez("corpus.npz", labels=[0, 1], sentences=sentences)
same(np.load("corpus.npz", allow_pickle=True)["sentences"], sentences)
try:
    np.array(sentences, float)
except ValueError:
    pass
else:
    raise AssertionError("ragged numbers were never accepted")

same(np.array([-1, 256], np.uint8), [255, 0])
same(np.full(1, -1, np.uint8), [255])
same(np.vstack(map(np.ones, [1, 1])), [[1], [1]])
assert np.sum(each for each in [1, 2]) == 3
pixels = np.fromstring(b"ab", np.uint8)
pixels[0] = 0
same(pixels, [0, 98])
same(np.fromstring("1 2", sep=" "), [1, 2])

same(np.linspace(0, 1, np.round(2.9)), [0, 0.5, 1])
same(np.bincount([1.0, 2.0]), [0, 1, 1])
same(np.delete([4, 5], np.array([])), [4, 5])
same(np.where(True), [[0]])
same(np.cross([1, 2], [3, 4]), -2)
same(np.cross([[1, 2]], [3, 4, 5]), [[10, -5, -2]])
assert np.reshape(table, newshape=-1).shape == (6,)
assert np.percentile(table, 50, interpolation="lower") == 2
same(np.histogram(table, 2, normed=True)[0].round(6), [0.2, 0.2])
same(np.unravel_index(4, dims=(2, 3)), [1, 1])

same(np.unique([[7, 5], [5, 7]], return_inverse=True)[1], [1, 0, 0, 1])
same(np.linalg.solve([np.eye(2) * 2] * 2, table[:, :2]), [[0, 0.5], [1.5, 2]])
assert np.linalg.lstsq(np.diag([1, 3e-16]), [1, 1])[2] == 2
assert [each.dtype for each in np.linalg.eig(np.eye(2))] == [float, float]
assert np.linalg.eigvals([[0, 1], [-1, 0]]).dtype == complex
assert np.fft.rfft(np.ones(4, "float32")).dtype == complex
assert np.ceil(np.arange(2)).dtype == float
assert len(np.meshgrid([1], [2]) + [table]) == 3
assert np.genfromtxt(io.StringIO("cat 2"), dtype=None).item() == (b"cat", 2)
