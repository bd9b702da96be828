"""Importing this keeps AutoGraph from rewriting our implementations, as it leaves TensorFlow's own alone."""

from compat_shims.toolkit import is_running

if is_running("tensorflow", ">=1.15"):
    from compat_shims._libraries.tensorflow.shared.autograph import leave_unconverted

    leave_unconverted(__name__.rpartition(".")[0])
