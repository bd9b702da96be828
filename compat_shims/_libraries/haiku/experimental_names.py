"""Names that left `haiku.experimental`, for the top level or for good."""

from compat_shims.shim import Alias, Fallback

_LEFT_EXPERIMENTAL = (
    "DO_NOT_STORE LayerStackTransparencyMapping LiftWithStateUpdater current_name force_name get_current_state "
    "get_initial_state get_params layer_stack lift_with_state maybe_get_rng_sequence_state name_like name_scope "
    "replace_rng_sequence_state to_dot transparent_lift transparent_lift_with_state"
)


def profiler_name_scopes(enabled: bool = True) -> bool:
    """Returns the setting before the call, as it did."""
    return True


SHIMS = [
    *(Alias("haiku." + name, "haiku.experimental." + name, added="0.0.11") for name in _LEFT_EXPERIMENTAL.split()),
    *(Alias("haiku.Mutable" + name, "haiku._src.typing." + name, added="0.0.10") for name in ("Params", "State")),
    Alias("haiku.experimental.named_call", "jax.named_call", removed="0.0.10"),
    Fallback(
        "haiku.experimental.profiler_name_scopes",
        profiler_name_scopes,
        removed="0.0.10",
        fidelity="approximate",
        reason="Modules are always named in profiles now, and that cannot be turned off.",
        fix="remove the call",
    ),
]
