"""Why TensorFlow does not see a GPU that is there."""

from compat_shims.shim import Checkup

SHIMS = [Checkup("tensorflow", "gpu", "GPU", f"{__name__}.causes:examine", f"{__name__}.learner")]
