# stack: today-extras tf215
# reference: none
# fails: No module named 'tensorflow.contrib'
"""Every name that the catalog promises under tf.contrib and tf.estimator can be reached."""
import tensorflow.contrib  # noqa: F401

from compat_shims._libraries.tensorflow.contrib import index
from compat_shims._libraries.tensorflow import estimator


def every_name():
    missing = []
    for name in index.names() + estimator.names():
        if name.startswith("tensorflow.compat.v2") and name.endswith(("inputs", "tpu")):
            continue
        try:
            exec("from %s import %s" % tuple(name.rsplit(".", 1)), {})
        except ImportError as error:
            missing.append("%s: %s" % (name, str(error)[:60]))
    assert not missing, "\n".join(missing)


every_name()
