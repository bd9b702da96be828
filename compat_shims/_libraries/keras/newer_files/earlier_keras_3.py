"""Within Keras 3, each release writes options that the earlier ones reject, even where those ask for nothing."""

from typing import Any

from compat_shims._libraries.keras.newer_files import options
from compat_shims.toolkit import Call, argument

# No earlier release reads these out of `**kwargs`, so one that a signature lacks would be an error.
_LATER_OPTIONS = frozenset(
    """quantization_config input_axes output_axes optional lora_alpha lora_rank renorm renorm_clipping renorm_momentum
    use_gate sliding_window oov_method salt antialias from_sorted_ids label_smoothing""".split()
)


def drop_later_defaults(call: Call) -> Any:
    """Keras has found the class, and will pass it this very dictionary. It names any other option that it rejects."""
    cls, saved = call.proceed(), argument(call, 4, "full_config")
    _drop(call, cls, saved.get("config") if isinstance(saved, dict) else None)
    return cls


def drop_later_defaults_in_hdf5(call: Call) -> Any:
    cls, config = call.proceed()
    _drop(call, cls, config)
    return cls, config


def _drop(call: Call, cls: Any, config: Any) -> None:
    if isinstance(cls, type) and options.is_built_in(cls) and isinstance(config, dict):
        later = _LATER_OPTIONS.intersection(config)
        for key in sorted(later and later - options.accepted_by(cls)):
            if options.is_default(key, config[key]):
                call.note("Leaving out options that have their default.")
                del config[key]
