"""The eras that the user has stated for a file, by a comment in it or by the setting."""

import os
from typing import Dict, List, Tuple

from compat_shims._engine.dating import modules, overrides
from compat_shims._engine.dating.bounds import Bound
from compat_shims._engine.dating.code import Code
from compat_shims._engine.model import settings
from compat_shims._engine.model.library import is_under
from compat_shims._engine.process import state

ByLibrary = Dict[str, List[Bound]]


class _Stated(Dict[Code, Tuple[ByLibrary, ByLibrary]]):
    """For each file, the bounds from its comment and those from the setting."""


def by_comment(code: Code) -> ByLibrary:
    return _read(code)[0]


def by_name(code: Code) -> ByLibrary:
    """From the setting, for the module or for a package that holds it."""
    return _read(code)[1]


def for_program() -> ByLibrary:
    return _setting(settings.PROGRAM)


def _read(code: Code) -> Tuple[ByLibrary, ByLibrary]:
    known = state.answers(_Stated)
    if code not in known:
        known[code] = {}, {}
        has_comment = code.mentions("shims") and code.facts is not None
        known[code] = overrides.in_comments(code.text, code.file) if has_comment else {}, _configured(code)
    return known[code]


def _configured(code: Code) -> ByLibrary:
    packages = [
        each for each in (state.session.settings.eras if state.session.settings else ()) if each != settings.PROGRAM
    ]
    names = [code.module] if code.module else []
    if packages and not code.is_installed and os.path.isabs(code.file):
        names += modules.module_names(code.file, code.import_path or modules.own_folders_on_path())
    found: ByLibrary = {}
    for package in sorted(packages, key=len):
        if any(is_under(name, (package,)) for name in names):
            found.update(_setting(package))
    return found


def _setting(package: str) -> ByLibrary:
    text = state.session.settings.eras.get(package) if state.session.settings else None
    return overrides.parse(text) if text else {}
