"""AutoGraph left TensorFlow's own layers as they were, and converted only the program's."""

from tensorflow.python.autograph.core import config


def leave_unconverted(package: str) -> None:
    if hasattr(config, "CONVERSION_RULES"):
        config.CONVERSION_RULES = (config.DoNotConvert(package), *config.CONVERSION_RULES)
