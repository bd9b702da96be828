"""The readers of text files that were `genfromtxt` with other defaults."""

from typing import Any

from compat_shims.shim import Copyable, Fallback


def ndfromtxt(fname: Any, **options: Any) -> Any:
    import numpy as np

    return np.genfromtxt(fname, **{"encoding": "bytes", **options, "usemask": False})


def mafromtxt(fname: Any, **options: Any) -> Any:
    import numpy as np

    return np.genfromtxt(fname, **{"encoding": "bytes", **options, "usemask": True})


def recfromtxt(fname: Any, **options: Any) -> Any:
    import numpy as np

    table = np.genfromtxt(fname, **{"dtype": None, "encoding": "bytes", **options})
    if options.get("usemask"):
        from numpy.ma.mrecords import MaskedRecords

        return table.view(MaskedRecords)
    return table.view(np.recarray)


def recfromcsv(fname: Any, **options: Any) -> Any:
    return recfromtxt(fname, **{"delimiter": ",", "names": True, "case_sensitive": "lower", **options})


SHIMS = [
    Fallback("np.ndfromtxt", ndfromtxt, removed="1.22", fix="write np.genfromtxt(file)"),
    Fallback("np.mafromtxt", mafromtxt, removed="1.22", fix="write np.genfromtxt(file, usemask=True)"),
    Fallback("np.recfromtxt", recfromtxt, removed="2.0", fix="write np.genfromtxt(file, dtype=None)"),
    Fallback(
        "np.recfromcsv",
        recfromcsv,
        removed="2.0",
        fix='write np.genfromtxt(file, dtype=None, delimiter=",", names=True)',
    ),
    Copyable(__name__),
]
