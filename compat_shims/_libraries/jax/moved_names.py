"""Every name that some release of JAX has and another lacks: served under its other name, or else explained."""

from typing import List, Optional

from compat_shims._libraries.jax.shared.history import dates, history_of, rows
from compat_shims.shim import Alias, Explain, Namespace, Rule, Shim

_PRIVATE = "JAX now keeps it under a private name only."
# Modules that were only a front for others, which live on.
_BEHIND = {
    "jax.abstract_arrays": ("jax.core", "jax._src.abstract_arrays", "jax._src.core"),
    "jax.ad_util": ("jax._src.ad_util",),
    "jax.api": ("jax",),
    "jax.extend.ffi": ("jax.ffi",),
    "jax.lax_linalg": ("jax.lax.linalg",),
    "jax.lib.xla_bridge": ("jax._src.xla_bridge",),
    "jax.lib.xla_client": ("jaxlib.xla_client",),
    "jax.lib.xla_extension": ("jaxlib.xla_extension",),
    "jax.linear_util": ("jax.extend.linear_util", "jax._src.linear_util"),
    "jax.prng": ("jax.extend.random", "jax._src.prng"),
    "jax.source_info_util": ("jax._src.source_info_util",),
    "jax.util": ("jax._src.util",),
}
# These fronts stood empty for some releases, or have names that only the compiled jaxlib can list.
_EMPTIED = {name: behind for name, behind in _BEHIND.items() if name.startswith("jax.lib.")}


def _moved(name: str) -> Optional[Shim]:
    history = history_of(name)
    parent, _, leaf = name.rpartition(".")
    targets: List[str] = list(history.other_names) if history else []
    if name in _BEHIND:
        return Namespace(name, *_BEHIND[name], **dates(name))
    if not leaf.startswith("__"):
        targets += [f"{module}.{leaf}" for module in _EMPTIED.get(parent, ())]
    if history and history.is_module and not targets:
        return Namespace(name, **dates(name)) if _leads_somewhere(name) else None
    if history and history.removed and (parent == "jax.core" or parent.startswith("jax.interpreters.")):
        targets.append(name.replace("jax.", "jax._src.", 1))
    if not targets:
        return None
    removed = dates(name).get("removed")
    if removed and "._" in targets[0]:
        return Alias(name, targets, reason=_PRIVATE, fix=f'pip install "jax<{removed}"', **dates(name))
    return Alias(name, targets, **dates(name))


def _leads_somewhere(module: str) -> bool:
    histories = (history_of(name) for name in rows() if name.startswith(module + "."))
    return any(history and history.other_names for history in histories)


def _missing(name: str) -> Optional[Shim]:
    parent = history_of(name.rpartition(".")[0])
    if name not in rows() and not (parent and parent.is_module and parent.removed):
        return None
    known = dates(name)
    bounds = [f"{sign}{known[key]}" for sign, key in ((">=", "added"), ("<", "removed")) if known[key]]
    fix = f'pip install "jax{",".join(bounds)}"'
    return Explain(name, reason="This JAX has nothing that does the same.", fix=fix, **known)


def _public_in_numpy(name: str) -> Optional[Shim]:
    leaf = name.rpartition(".")[2]
    return None if leaf.startswith("_") else Alias(name, "jax.numpy." + leaf)


SHIMS = [
    # This private module once defined nearly all of jax.numpy.
    Rule("jax._src.numpy.lax_numpy", _public_in_numpy, under=("jax._src.numpy.lax_numpy",)),
    Rule("jax.moved_names", _moved, names=rows, under=("jax",), excluding=("jax._src",)),
    Rule("jax.missing_names", _missing, under=("jax",), excluding=("jax._src",)),
]
