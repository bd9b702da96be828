"""setuptools 82 removed `pkg_resources`, and since Python 3.12 an environment may have no setuptools at all."""

from compat_shims.shim import Namespace

_GONE = "setuptools no longer includes pkg_resources."

SHIMS = [
    Namespace(
        "pkg_resources",
        f"{__name__}.distributions:",
        f"{__name__}.resources:",
        f"{__name__}.requirements:",
        only_on=">=3.10",
        reason=_GONE,
        fix="use importlib.metadata, importlib.resources and packaging",
    ),
    *(
        Namespace(
            f"pkg_resources.{name}",
            "packaging",
            only_on=">=3.10",
            reason=_GONE,
            fix="import packaging itself",
        )
        for name in ("packaging", "extern.packaging")
    ),
]
