# stack: today
# reference: tf115
# fails: has no attribute
"""The names of NumPy 1 that old programs use, with the values that they had."""
import io

import numpy as np


def numpy_names():
    assert (np.int, np.float, np.object, np.unicode) == (int, float, object, str)
    assert (np.float_, np.string_, np.bool8, np.int0) == (np.float64, np.bytes_, np.bool_, np.intp)
    assert np.NINF < np.NZERO == np.PZERO < np.Inf == np.infty and np.signbit(np.NZERO) and np.isnan(np.NaN)
    assert np.cumproduct([2, 3]).tolist() == [2, 6] and np.sometrue([0, 1]) and not np.alltrue([0, 1])
    assert np.trapz([1, 3], dx=2) == 4 and np.round_(1.26, 1) == 1.3 and np.row_stack([1, 2]).shape == (2, 1)
    assert (np.mat([[1, 2]]) * np.mat([[3], [4]])).item() == 11 and np.math.factorial(3) == 6
    assert issubclass(np.VisibleDeprecationWarning, UserWarning) and issubclass(np.AxisError, IndexError)


def numpy_helpers():
    assert np.in1d([[1, 2], [3, 4]], [2, 3], invert=True).tolist() == [True, False, False, True]
    assert np.asfarray([1], int).dtype == np.float64 and np.asfarray([1], "f").dtype == np.float32
    assert np.cast["float32"]([1]).dtype == np.float32 and np.nbytes[float] == 8 and np.float16 in np.sctypes["float"]
    assert (np.alen(3), np.alen([[1], [2]]), np.asscalar(np.array([[2]]))) == (1, 2, 2)
    assert np.msort([[2, 0], [1, 3]]).tolist() == [[1, 0], [2, 3]] and np.fastCopyAndTranspose([[1, 2]]).shape == (2, 1)
    assert np.find_common_type([np.float32], [np.int64, np.float64]) == np.float32
    assert np.find_common_type([np.float32], [complex]) == np.complex128
    assert np.issubsctype(np.ones(1), np.floating) and np.issctype(np.int8) and not np.issctype(list)
    assert np.obj2sctype(int) is np.int64 and np.sctype2char(np.float32) == "f" and not np.issubclass_(1, int)
    assert np.maximum_sctype(np.uint8) is np.uint64
    table = np.recfromcsv(io.BytesIO(b"Name,Age\nann,3\nbo,4"))
    assert table.name.tolist() == [b"ann", b"bo"] and table.age.tolist() == [3, 4]
    assert np.mafromtxt(io.BytesIO(b"1,,3"), delimiter=",").mask.tolist() == [False, True, False]


def numpy_modules():
    from numpy.core.fromnumeric import product
    from numpy.lib.arraysetops import unique
    from numpy.lib.function_base import append
    from numpy.lib.npyio import load
    from numpy.linalg.linalg import LinAlgError

    assert (product([2, 3]), unique, append, load) == (6, np.unique, np.append, np.load)
    assert LinAlgError is np.linalg.LinAlgError and np.lib.pad([1], 1, "constant").tolist() == [0, 1, 0]
    assert not hasattr(np.lib, "no_such_name")


numpy_names()
numpy_helpers()
numpy_modules()
