"""Names and arguments that differ between Haiku's releases."""

from compat_shims.shim import Adapt, Alias, Clue, Explain, Fallback

_LEFT_EXPERIMENTAL = (
    "DO_NOT_STORE LayerStackTransparencyMapping LiftWithStateUpdater current_name force_name get_current_state "
    "get_initial_state get_params layer_stack lift_with_state maybe_get_rng_sequence_state name_like name_scope "
    "replace_rng_sequence_state to_dot transparent_lift transparent_lift_with_state"
)

SHIMS = [
    *(Alias("haiku." + name, "haiku.experimental." + name, added="0.0.11") for name in _LEFT_EXPERIMENTAL.split()),
    *(
        Alias("haiku." + name, "haiku._src.typing." + name[len("Mutable") :], added="0.0.10")
        for name in ("MutableParams", "MutableState")
    ),
    Alias("haiku.experimental.named_call", "jax.named_call", removed="0.0.10"),
    Fallback(
        "haiku.experimental.profiler_name_scopes",
        ".jax_calls.haiku:profiler_name_scopes",
        removed="0.0.10",
        fidelity="approximate",
        reason="Modules are always named in profiles now, and that cannot be turned off.",
        fix="remove the call",
    ),
    Explain(
        "haiku.jit",
        removed="0.0.7",
        reason="Haiku no longer compiles part of a transformed function.",
        fix="remove it, and call jax.jit on the apply function",
    ),
    Clue("haiku", before="0.0.7", find=".jax_calls.haiku:vmaps_without_split_rng"),
    Adapt(
        "haiku.vmap",
        ".jax_calls.haiku:vmap",
        changed="0.0.7",
        reason="split_rng= is now required. It was False by default.",
        fix="pass split_rng=False",
        for_old_code=True,
        symptom="Haiku now requires the split_rng argument",
    ),
]
