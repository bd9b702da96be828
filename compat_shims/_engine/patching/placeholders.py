"""Stand-ins that are safe for `isinstance` and annotations, and raise if used."""

from typing import Any

from compat_shims._engine.model.entries import Shim
from compat_shims._engine.model.errors import deliberate
from compat_shims._engine.process import names, versions
from compat_shims._engine.reporting import log


def placeholder_class(shim: Shim) -> type:
    library = names.library_of(shim)
    module, _, name = names.full_name(shim).rpartition(".")

    def refuse(*args: Any, **kwargs: Any) -> None:
        fix = log.lasting_fix(shim)
        raise deliberate(
            NotImplementedError(
                f"compat_shims: {shim.id} is only a placeholder on {library.title} {versions.loaded(library)}. "
                f"{shim.reason}{' Lasting fix: ' + fix if fix else ''}"
            )
        )

    return type(name, (), {"__new__": refuse, "__module__": module, "__doc__": "Placeholder. " + shim.reason})
