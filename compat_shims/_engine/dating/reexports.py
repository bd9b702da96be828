"""Names of a library that a file takes from another of the program's, as in `from common import tf`."""

import ast
from typing import Set, Tuple

from compat_shims._engine.dating.code import Code
from compat_shims._engine.dating.modules import Modules
from compat_shims._engine.process.state import libraries
from compat_shims._engine.syntax.bindings import joined

# Stands for a value of the program's own.
_OWN = ""
_MOST_PARTS = 20
_IMPORTS = (ast.Import, ast.ImportFrom)


def follow(code: Code, modules: Modules) -> None:
    """Give such uses the library's own name, so that the rest need not know how the file came by it."""
    facts = None if code.is_installed else code.facts
    if facts is None or not (code.is_cell or any(not libraries.cover(name) for name, _ in facts.imports)):
        return
    written = {use.name for use in facts.uses if not isinstance(use.node, _IMPORTS)} | facts.assigned
    meant = {name: _meanings(code, name, modules, set()) for name in written if not libraries.cover(name)}
    renamed = {name: sorted(found) for name, found in meant.items() if found and all(map(libraries.cover, found))}
    if not renamed:
        return
    # Of several star imports, one of the program's own that defines the name is the likeliest to be meant.
    own = {use.node for use in facts.uses if _OWN in meant.get(use.name, ())}
    uses = []
    for use in facts.uses:
        is_kept = use.name not in renamed or use.node in own or isinstance(use.node, _IMPORTS)
        uses += [use] if is_kept else [use._replace(name=name) for name in renamed[use.name]]
    facts.uses = uses
    facts.assigned = {new for name in facts.assigned for new in renamed.get(name, [name])}
    code.borrow({name.partition(".")[0] for names in renamed.values() for name in names})


def _meanings(importer: Code, name: str, modules: Modules, seen: Set[Tuple[Code, str]]) -> Set[str]:
    found = modules.find(importer, name)
    if found is None:
        return {name}
    code, rest = found.codes[-1], found.rest
    if not rest or len(rest) > _MOST_PARTS or (code, name) in seen or code.facts is None:
        return set()
    seen.add((code, name))
    scope = code.facts.scope
    bound = scope.bound.get(rest[0])
    if bound is not None and (len(bound) > 1 or None in bound):
        return {_OWN}
    sources = filter(None, bound or [joined(star, rest[0]) for star in scope.star_imports])
    meanings = {each for source in sources for each in _meanings(code, ".".join([source, *rest[1:]]), modules, seen)}
    return meanings if bound or _OWN in meanings else set(filter(libraries.cover, meanings))
