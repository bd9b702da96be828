"""Inside a compared program: attaching each probe as its library is imported."""

import re
import sys
from contextlib import ExitStack
from importlib import import_module
from importlib.machinery import ModuleSpec
from typing import Any, Dict, Optional, Set

from compat_shims._engine.hook.finder import Finder
from compat_shims._engine.hook.observing import Observer, watch
from compat_shims._libraries import probes
from compat_shims._libraries.probes.python_streams import put_back
from compat_shims._libraries.probes.tape import Tape

_WATCHED = re.compile("|".join([*(f"(?:{pattern})" for pattern, _ in probes.PROBES), *probes.PACKAGES]))


def start(tape: Tape) -> None:
    for name in [name for name, module in sys.modules.items() if module and _WATCHED.fullmatch(name)]:
        _Attacher(tape, name).finished(sys.modules[name])
    # Behind the finder of the shims, so that they wrap the probes and see their callers as usual.
    place = next((at + 1 for at, each in enumerate(sys.meta_path) if isinstance(each, Finder)), 0)
    sys.meta_path.insert(place, _Watcher(tape))


def versions() -> Dict[str, str]:
    loaded = {name: vars(sys.modules[name]).get("__version__") for name in probes.PACKAGES if sys.modules.get(name)}
    found = {name: version for name, version in loaded.items() if isinstance(version, str)}
    return {"python": "{}.{}.{}".format(*sys.version_info), **found}


class _Watcher:
    def __init__(self, tape: Tape) -> None:
        self._tape = tape
        self._asking: Set[str] = set()

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> Optional[ModuleSpec]:
        if name in self._asking or not _WATCHED.fullmatch(name):
            return None
        self._asking.add(name)
        try:
            others = (each for each in list(sys.meta_path) if not isinstance(each, Finder))
            specs = (each.find_spec(name, path, target) for each in others if hasattr(each, "find_spec"))
            spec = next(filter(None, specs), None)
        finally:
            self._asking.discard(name)
        return spec and watch(spec, _Attacher(self._tape, name))


class _Attacher(Observer):
    def __init__(self, tape: Tape, name: str) -> None:
        self._tape, self._name = tape, name
        self._importing = ExitStack()

    def starting(self) -> None:
        if self._name in probes.PACKAGES:
            self._importing.enter_context(put_back())

    def failed(self, error: BaseException) -> None:
        self._importing.close()

    def finished(self, module: Any) -> None:
        self._importing.close()
        # A second name for a module that has its probes already.
        if vars(module).get("__name__") != self._name:
            return
        with self._tape.recording():
            for pattern, probe in probes.PROBES:
                if re.fullmatch(pattern, self._name):
                    import_module(f"{probes.__name__}.{probe}").attach(self._tape, module)
