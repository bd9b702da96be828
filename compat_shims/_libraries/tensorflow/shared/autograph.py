"""AutoGraph leaves TensorFlow's own functions as they are, so it must leave our stand-ins for them alone too."""

from compat_shims.toolkit import is_running


def leave_unconverted() -> None:
    """This outlasts uninstall(), as do the stand-ins that the program has got hold of."""
    if not is_running("tensorflow", ">=1.15"):
        return
    from tensorflow.python.autograph.core import config

    # A stand-in that the program has asked for goes by its public name.
    for package in ("compat_shims._libraries.tensorflow", "compat_shims.saved"):
        if package not in (getattr(rule, "_prefix", None) for rule in config.CONVERSION_RULES):
            config.CONVERSION_RULES = (config.DoNotConvert(package), *config.CONVERSION_RULES)


def leave_unconverted_when_copied() -> None:
    from tensorflow.python.autograph.core import config

    if hasattr(config, "DoNotConvert"):
        config.CONVERSION_RULES = (config.DoNotConvert(__name__), *config.CONVERSION_RULES)
