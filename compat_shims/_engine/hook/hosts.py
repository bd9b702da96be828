"""The modules through which a program's code runs elsewhere: in another process, a notebook or a test runner."""

import sys

# For each, the module of ours whose `watch(module)` attaches to it.
WATCHERS = {
    "subprocess": "launchers",
    "multiprocessing.spawn": "workers",
    "joblib.externals.loky.backend.spawn": "workers",
    "loky.backend.spawn": "workers",
    "IPython.core.compilerop": "notebooks",
    "_pytest.assertion": "pytest_finder",
}


def watch(name: str) -> None:
    __import__("compat_shims._engine.hook." + WATCHERS[name], fromlist=["watch"]).watch(sys.modules[name])


def watch_loaded() -> None:
    for name in WATCHERS:
        if sys.modules.get(name) is not None:
            watch(name)
