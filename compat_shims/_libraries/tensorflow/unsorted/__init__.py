"""Entries for the tools, to be moved into their topics."""

from compat_shims.shim import Caveat, Fit, Rewrite, Verdict

_H5PY = "'str' object has no attribute 'decode'"

SHIMS = [
    Rewrite("tensorflow", f"{__name__}.graph_mode:rewrites", at_imports=True),
    Caveat("tensorflow", f"{__name__}.mode_verdict:keeps_version_2_behaviour"),
    Verdict("tensorflow", "mode", "Execution mode", f"{__name__}.mode_verdict:execution_mode"),
    Fit("tensorflow", "<2.9", "protobuf", "<3.21", "Descriptors cannot be created directly"),
    Fit("tensorflow", "<2.5", "h5py", "<3", _H5PY),
    Fit("tensorflow", "<2.5", "numpy", "<1.20", "Cannot convert a symbolic Tensor to a numpy array"),
    Fit("tensorflow", "<2.18", "numpy", "<2", "A module that was compiled using NumPy 1.x cannot be run in NumPy 2"),
]
