"""Which `K.batch_dot` a call means."""

from compat_shims.toolkit import Call, warn


def means_the_old_one(call: Call) -> bool:
    """Until Keras 2.2.5 all leading axes were batch axes. Now only the first is, which matters from rank 4 on."""
    given = dict(zip(("x", "y"), call.args), **call.kwargs)
    x, y = (tuple(getattr(given.get(name), "shape", ())) for name in "xy")
    era = call.era()
    if max(len(x), len(y)) < 4 or min(len(x), len(y)) < 3 or not era.is_old() or era.follows("2.2.5"):
        return False
    if era.precedes("2.2.5"):
        return True
    is_old = bool(x[1] == y[1])
    choice = "match, using the older" if is_old else "differ, using the newer"
    warn(
        "keras.backend.batch_dot",
        f"K.batch_dot changed in Keras 2.2.5 for tensors of ranks {len(x)} and {len(y)}, and this code may be from "
        f"either side of that. As their second axes {choice} meaning. To settle it, add the comment "
        "`# compat-shims: keras<2.2.5` or `# compat-shims: keras>=2.2.5,<3`.",
    )
    return is_old
