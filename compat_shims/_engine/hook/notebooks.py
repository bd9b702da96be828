"""Dating a notebook's cells one by one, each just before it runs."""

import sys
from typing import Any

from compat_shims._engine.dating import running
from compat_shims._engine.model.errors import Refusal
from compat_shims._engine.patching import arrivals
from compat_shims._engine.process import frames, state
from compat_shims._engine.reporting import console, log
from compat_shims._engine.syntax import sources


def watch(compiler_module: Any) -> None:
    """IPython's compiler names each cell and keeps its source before the cell is compiled."""
    original = compiler_module.CachingCompiler.cache

    def cache(*args: Any, **kwargs: Any) -> str:
        file: str = original(*args, **kwargs)
        _take_in(file)
        return file

    state.session.journal.set(compiler_module.CachingCompiler, "cache", cache)
    with log.contained("reading the notebook"):
        _catch_up()


def _take_in(file: str) -> None:
    try:
        with log.contained("dating a cell"):
            sources.add_cell(file)
            arrivals.cell_arrived(running.code_at(file, "__main__"))
    except Refusal as refusal:
        # An error raised from here would be lost inside IPython.
        console.warn_loudly(f"{refusal}\nRestart the kernel once you have changed the code.")


def _catch_up() -> None:
    """We are being switched on from inside a cell, and others may have run before it."""
    get_shell = getattr(sys.modules.get("IPython"), "get_ipython", None)
    shell = get_shell() if get_shell else None
    if shell is None or any(code.is_cell for code in running.known().users.scripts):
        return
    history = shell.history_manager.input_hist_parsed
    for text in history:
        sources.remember_imports(text)
        arrivals.cell_has_run(text)
    for frame in frames.upwards(sys._getframe()):
        if frame.f_globals is shell.user_ns:
            _take_in(frame.f_code.co_filename)
    loaded = [each.title for each in state.libraries.values() if each.kept_current and each.name in sys.modules]
    if loaded:
        log.warning(
            "late start",
            f"{' and '.join(loaded)} had been imported before compat_shims was switched on. Missing names are "
            "supplied from now on, but what earlier cells built or imported keeps the installed version's meanings. "
            "If that code is old, restart the kernel and switch compat_shims on in the first cell.",
        )
