"""Trees: `jax.tree`, key paths, and what None stands for in `tree_map`."""

from typing import Any

from compat_shims._libraries.jax.shared.history import alias, dates, fallback
from compat_shims._libraries.jax.shared.old_calls import now_rejected, was_allowed
from compat_shims.shim import Namespace
from compat_shims.toolkit import Call

_TREE = "all flatten leaves map reduce structure transpose unflatten flatten_with_path leaves_with_path map_with_path"


def _tree_map(call: Call) -> Any:
    if len(call.args) < 3:
        return call.proceed()
    function, tree, *others = call.args
    is_leaf = call.kwargs.get("is_leaf") or (lambda node: False)
    try:
        return call.proceed()
    except ValueError:
        # If the structures fit, the error is the mapped function's own, and that must not run again.
        if _fits(tree, is_leaf, others) or not was_allowed(call):
            raise
        call.kwargs["is_leaf"] = lambda node: node is None or is_leaf(node)
        if not _fits(tree, call.kwargs["is_leaf"], others):
            raise
    call.note("None in the first tree stands for any subtree of the others, as it used to.")
    call.args = (
        lambda leaf, *rest: function(leaf, *rest) if leaf is not None or is_leaf(leaf) else None,
        tree,
        *others,
    )
    return call.proceed()


def _fits(tree: Any, is_leaf: Any, others: Any) -> bool:
    import jax

    structure = jax.tree_util.tree_structure(tree, is_leaf)
    try:
        for other in others:
            structure.flatten_up_to(other)
    except ValueError:
        return False
    return True


def register_keypaths(ty: type, handler: Any) -> None:
    """Keys can only be given when a type is first registered, and show in nothing but paths."""


def block_until_ready(x: Any) -> Any:
    import jax

    for leaf in jax.tree_util.tree_leaves(x):
        if hasattr(leaf, "block_until_ready"):
            leaf.block_until_ready()
    return x


SHIMS = [
    Namespace("jax.tree", **dates("jax.tree")),
    *(alias("jax.tree." + name, "jax.tree_util.tree_" + name) for name in _TREE.split()),
    alias("jax.tree_multimap", "jax.tree_util.tree_map"),
    alias("jax.tree_util.tree_multimap", "jax.tree_util.tree_map"),
    *now_rejected("jax.tree_util.tree_map", _tree_map, "0.4.34", "pass is_leaf=lambda x: x is None"),
    *now_rejected("jax.tree.map", _tree_map, "0.4.34", "pass is_leaf=lambda x: x is None"),
    alias("jax.tree_util.AttributeKeyPathEntry", "jax.tree_util.GetAttrKey"),
    alias("jax.tree_util.GetitemKeyPathEntry", "jax.tree_util.DictKey"),
    fallback(
        "jax.tree_util.register_keypaths",
        register_keypaths,
        fidelity="approximate",
        reason="Paths through this type of node show positions in place of its keys.",
        fix="register the type with jax.tree_util.register_pytree_with_keys",
    ),
    fallback("jax.block_until_ready", block_until_ready),
]
