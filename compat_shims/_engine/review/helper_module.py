"""The module that `fix` writes into a project. Text that it already has is never changed, only added to."""

import os
import re
from importlib.util import find_spec
from itertools import count, groupby
from typing import Dict, Iterable, Iterator, List, Optional, Set, Tuple

from compat_shims._engine.review import documents, pieces
from compat_shims._engine.review.documents import Document, Unreadable
from compat_shims._engine.review.pieces import Origin, Piece
from compat_shims._engine.review.text_edits import Unplaceable
from compat_shims._engine.syntax import sources

_START = f'''"""What this project still needs of earlier releases of its libraries.

{sources.HELPER_MARK} It is yours to edit and to commit: a later run only appends what is missing.
"""
'''
_HEADING = "# --- "


class HelperModule:
    def __init__(self, folder: str) -> None:
        names = (sources.HELPER_NAME + (f"_{number}" if number > 1 else "") for number in count(1))
        self.name = next(name for name in names if _is_free(os.path.join(folder, name)))
        self.path = documents.as_users_write_it(os.path.join(folder, self.name + ".py"))
        self.existing: Optional[Document] = None
        # What each name at its top stands for: the dotted name of an import, or the heading above a definition.
        self._meanings: Dict[str, str] = {}
        self._names: Dict[Origin, str] = {}
        if os.path.exists(self.path):
            self._read()
        self._present = set(self._meanings)

    def name_for(self, origin: Origin) -> str:
        """Sets names aside for it and all that it needs. `Unplaceable` if it cannot be copied."""
        meanings, names = dict(self._meanings), dict(self._names)
        try:
            return self._reserve(origin, origin.name)
        except Unplaceable:
            self._meanings, self._names = meanings, names
            raise

    def with_added(self, wanted: Iterable[Origin]) -> Optional[Document]:
        """The whole new file, or None if it lacks nothing."""
        missing = self._missing(wanted)
        if not missing:
            return None
        old = self.existing.text if self.existing else _START
        blocks = self._definitions([each for each in missing if each.is_ours], old)
        imports = self._imports([each for each in missing if not each.is_ours])
        added = "\n" + "\n\n\n".join(filter(None, [imports, *blocks])) + "\n"
        newline = "\r\n" if "\r\n" in old else "\n"
        text = old + ("\n" * bool(self.existing) + added).replace("\n", newline)
        return Document(self.path, text.encode(self.existing.encoding if self.existing else "utf-8"))

    def _read(self) -> None:
        try:
            self.existing = documents.read(self.path)
        except Unreadable:
            raise Unplaceable from None
        for name, bound in self.existing.facts.scope.bound.items():
            self._meanings[name] = next(iter(bound)) or "" if len(bound) == 1 else ""
        heading = ""
        for line in self.existing.text.splitlines():
            heading = line[len(_HEADING) :] if line.startswith(_HEADING) else heading
            defined = re.match(r"(?:def|class) (\w+)|(\w[\w, =]*)[:=]", line)
            for name in re.findall(r"\w+", defined.group(1) or defined.group(2)) if defined else ():
                self._meanings[name] = heading

    def _reserve(self, origin: Origin, preferred: str) -> str:
        if origin in self._names:
            return self._names[origin]
        needed = pieces.pieces_of(origin) if origin.is_ours else []
        meaning = pieces.heading_of(origin.module) if origin.is_ours else origin.dotted
        options = (preferred, f"{preferred}_{origin.module.rpartition('.')[2]}")
        name = next((each for each in options if self._meanings.setdefault(each, meaning) == meaning), None)
        if name is None:
            raise Unplaceable
        self._names[origin] = name
        for reference in (each for piece in needed for each in piece.references):
            owner = reference.scope.owner_of(self._reserve(reference.origin, reference.preferred_name))
            if owner is not None and owner.parent is not None:
                # A local variable would hide it.
                raise Unplaceable
        return name

    def _missing(self, wanted: Iterable[Origin]) -> List[Origin]:
        found: Set[Origin] = set()
        pending = list(wanted)
        while pending:
            origin = pending.pop()
            if origin not in found and self._names[origin] not in self._present:
                found.add(origin)
                needed = pieces.pieces_of(origin) if origin.is_ours else []
                pending += [reference.origin for piece in needed for reference in piece.references]
        return sorted(found)

    def _imports(self, origins: List[Origin]) -> str:
        """Python's own modules first, and then the libraries."""
        taken: Dict[str, List[str]] = {}
        lines: List[Tuple[str, str]] = []
        for origin in origins:
            own, name = origin.name or origin.module, self._names[origin]
            written = own if name == own else f"{own} as {name}"
            if origin.name:
                taken.setdefault(origin.module, []).append(written)
            else:
                lines.append((origin.module, "import " + written))
        lines += [(module, f"from {module} import {', '.join(names)}") for module, names in taken.items()]
        groups = ([line for module, line in lines if _is_standard(module) == first] for first in (True, False))
        return "\n\n".join("\n".join(group) for group in groups if group)

    def _definitions(self, origins: List[Origin], old: str) -> Iterator[str]:
        by_module: Dict[str, Set[Piece]] = {}
        for origin in origins:
            by_module.setdefault(origin.module, set()).update(pieces.pieces_of(origin))
        # Several modules may be set up by the same call.
        written = set(old.splitlines())
        for module in _in_order_of_need(by_module):
            texts = [self._text(piece) for piece in sorted(by_module[module], key=lambda piece: piece.line)]
            yield _HEADING + pieces.heading_of(module)
            for is_one_line, run in groupby((text for text in texts if text not in written), _is_one_line):
                yield ("\n" if is_one_line else "\n\n\n").join(run)
            written.update(texts)

    def _text(self, piece: Piece) -> str:
        text = piece.text
        for reference in reversed(piece.references):
            text = text[: reference.start] + self._names[reference.origin] + text[reference.end :]
        return text.replace("compat_shims: ", "")


def _is_one_line(text: str) -> bool:
    return "\n" not in text


def _is_free(stem: str) -> bool:
    """Whether nothing of the user's has this name."""
    file = stem + ".py"
    return not os.path.lexists(stem) and (not os.path.lexists(file) or sources.is_helper(file))


def _is_standard(module: str) -> bool:
    spec = find_spec(module.partition(".")[0])
    return spec is not None and (not spec.has_location or sources.is_standard(spec.origin or ""))


def _in_order_of_need(by_module: Dict[str, Set[Piece]]) -> List[str]:
    ordered: List[str] = []
    seen: Set[str] = set()

    def visit(module: str) -> None:
        if module in by_module and module not in seen:
            seen.add(module)
            for needed in sorted({each.origin.module for piece in by_module[module] for each in piece.references}):
                visit(needed)
            ordered.append(module)

    for each in by_module:
        visit(each)
    return ordered
