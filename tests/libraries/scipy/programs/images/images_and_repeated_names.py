# stack: today
# reference: none
# fails: No module named 'scipy.sparse.linalg.eigen.arpack'
"""SciPy's removed names. The values are those of SciPy 1.1, which no stack has."""
import numpy as np
import scipy
import scipy.signal
import scipy.sparse
from scipy import ndimage
from scipy.sparse.linalg.eigen.arpack import eigsh
from scipy.sparse.linalg.eigen.arpack.arpack import ArpackNoConvergence

assert issubclass(ArpackNoConvergence, RuntimeError)
np.testing.assert_allclose(eigsh(scipy.sparse.diags([1.0, 2.0, 3.0]), 1)[0], [3])
assert scipy.sqrt(-1) == 1j and scipy.zeros(2).tolist() == [0, 0] and scipy.signal.hann(3).tolist() == [0, 1, 0]

from scipy.misc import bytescale, comb, imfilter, imread, imresize, imrotate, imsave, logsumexp, toimage

assert comb(4, 2) == 6 and logsumexp([0.0]) == 0


def digest(array):
    array = np.asarray(array)
    return str(array.dtype), array.shape, round(float(array.ravel().dot(np.arange(array.size) % 7 + 1.0)))


colour = np.random.RandomState(0).randn(10, 12, 3).astype("float32")
grey = colour[:, :, 0].astype("float64")
imsave("colour.png", colour)
toimage(grey, pal=np.arange(768) % 251).save("palette.png")
found = [
    imread("colour.png"),
    imread("colour.png", flatten=True),
    ndimage.imread("colour.png", mode="L"),
    imread("palette.png"),
    imresize(colour, (5, 7, 3)),
    imresize(colour, 50, "bicubic"),
    imresize(grey, 1.5, interp="nearest"),
    imresize(grey * 100, [6, 6], mode="F"),
    imrotate(colour, 30),
    imfilter(grey, "smooth"),
    toimage(colour.transpose(2, 0, 1), cmin=-1, cmax=1),
    toimage(grey, high=1000, mode="I"),
    bytescale(np.ones((2, 2)), low=7),
]
assert [digest(each) for each in found] == [
    ("uint8", (10, 12, 3), 187516),
    ("float32", (10, 12), 64432),
    ("uint8", (10, 12), 64429),
    ("uint8", (10, 12, 3), 167433),
    ("uint8", (5, 7, 3), 56179),
    ("uint8", (5, 6, 3), 48204),
    ("uint8", (15, 18), 129902),
    ("float32", (6, 6), -1046),
    ("uint8", (10, 12, 3), 162081),
    ("uint8", (10, 12), 59555),
    ("uint8", (10, 12, 3), 161617),
    ("int32", (10, 12), 226294),
    ("uint8", (2, 2), 70),
], [digest(each) for each in found]
