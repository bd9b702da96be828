"""The embedding projector's settings, which moved to TensorBoard."""

from compat_shims.toolkit import require

projector = require("tensorboard.plugins.projector")
