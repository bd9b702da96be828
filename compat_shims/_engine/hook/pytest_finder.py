"""pytest puts its own finder first, and would load each test module without our seeing it arrive."""

import sys
from functools import wraps
from typing import Any

from compat_shims._engine.process import state


def watch(assertion: Any) -> None:
    install = getattr(assertion, "install_importhook", None)
    if install is None:
        return

    @wraps(install)
    def install_behind_ours(*args: Any, **kwargs: Any) -> Any:
        hook = install(*args, **kwargs)
        # Ours passes each question on to the others, so the modules are still rewritten.
        sys.meta_path.sort(key=lambda finder: not type(finder).__module__.startswith("compat_shims."))
        return hook

    state.session.journal.set(assertion, "install_importhook", install_behind_ours)
