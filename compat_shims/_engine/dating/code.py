"""One file or notebook cell, read no further than it has to be."""

import ast
import os
import re
from typing import Any, Dict, List, Optional, Set, Tuple

from compat_shims._engine.dating import outline
from compat_shims._engine.dating.outline import Outline
from compat_shims._engine.model.library import Library, is_under
from compat_shims._engine.process import state
from compat_shims._engine.syntax import sources
from compat_shims._engine.syntax.facts import Facts

# A file that names no library is taken for data, and not parsed, if it is longer than its functions account for.
_LONGEST_WITHOUT_FUNCTIONS = 20_000
_LENGTH_OF_A_FUNCTION = 4_000
_QUICK_TO_SEARCH = 1_000
_SEARCHES_WORTH_A_VOCABULARY = 20


class Code:
    def __init__(self, file: str, module: str = "") -> None:
        self.file = file
        self.module = module
        self.is_installed = sources.is_installed(file)
        self.is_helper = sources.is_helper(file)
        # What would be on sys.path, where this process does not run the program.
        self.import_path: Optional[List[str]] = None
        self._text: Optional[str] = None
        self._mentions: Dict[str, bool] = {}
        self._vocabulary: Optional[str] = None
        self._borrowed: Tuple[str, ...] = ()
        self._may_use: Dict[Library, bool] = {}
        self._facts: Any = state.ABSENT
        self._outline: Optional[Outline] = None

    @classmethod
    def parsed(cls, file: str, text: str, facts: Facts) -> "Code":
        """For the tools: a file of the user's, with source that may not be what is on the disk."""
        code = cls(os.path.abspath(file))
        code._text, code._facts, code.is_installed = text, facts, False
        code.is_helper = os.path.basename(file).startswith(sources.HELPER_NAME) and sources.HELPER_MARK in text
        return code

    @property
    def text(self) -> str:
        if self._text is None:
            self._text = sources.text_of(self.file)
        return self._text

    @property
    def facts(self) -> Optional[Facts]:
        if self._facts is state.ABSENT:
            self._facts = sources.facts_of(self.file, self.text) if self._is_worth_parsing() else None
        return self._facts

    @property
    def outline(self) -> Outline:
        if self._outline is None:
            facts = self.facts
            self._outline = outline.of_facts(self.file, facts) if facts else outline.of_imports(self.file, self.text)
        return self._outline

    @property
    def is_cell(self) -> bool:
        return sources.is_cell(self.file)

    @property
    def is_borrowing(self) -> bool:
        return bool(self._borrowed)

    def borrow(self, packages: Set[str]) -> None:
        """It uses these through another file, which is as good as naming them."""
        self._borrowed += tuple(packages)
        self._may_use.clear()

    def mentions(self, word: str) -> bool:
        if word in self._borrowed:
            return True
        if len(self.text) < _QUICK_TO_SEARCH:
            return word in self.text
        if word not in self._mentions:
            self._mentions[word] = word in self._text_to_search(word)
        return self._mentions[word]

    def _text_to_search(self, word: str) -> str:
        """Code repeats itself, so one copy of each of its words is much quicker to search than all of it."""
        if len(self._mentions) < _SEARCHES_WORTH_A_VOCABULARY or " " in word:
            return self.text
        if self._vocabulary is None:
            self._vocabulary = " ".join(set(self.text.split(" ")))
        return self._vocabulary

    def names(self, word: str) -> bool:
        """Whether the word is in a name, or in a text that could be one. Comments and prose do not count."""
        if not self.mentions(word) or self.facts is None or word in self._borrowed:
            return self.mentions(word)
        values = (value for node in ast.walk(self.facts.tree) for value in vars(node).values())
        return any(isinstance(each, str) and word in each and not re.search(r"\s", each) for each in values)

    def is_exempt_from(self, library: Library) -> bool:
        """Whether it is code that always matches the installed version."""
        is_current = is_under(self.module, ("compat_shims", *library.packages, *library.kept_current))
        return is_current or self.is_helper or not self.file or sources.is_standard(self.file)

    def may_use(self, library: Library) -> bool:
        """A quick test of the text. A cell may use what earlier cells imported, and code with no source anything."""
        if library not in self._may_use:
            words = library.packages + library.supplies + ("compat-shims",)
            self._may_use[library] = (
                self.is_cell or any(map(self.mentions, words)) or not (self.text or os.path.exists(self.file))
            )
        return self._may_use[library] and not self.is_exempt_from(library)

    def _is_worth_parsing(self) -> bool:
        length = _LONGEST_WITHOUT_FUNCTIONS + _LENGTH_OF_A_FUNCTION * self.text.count("def ")
        return self.is_cell or (not self.is_installed and len(self.text) <= length) or imports_a_library(self.text)


def imports_a_library(text: str) -> bool:
    """Whether a text seems to import one of the libraries by which code is dated."""
    libraries = (each for each in state.libraries.values() if each.is_dated)
    words = [word for library in libraries for word in library.packages + library.supplies if word in text]
    statement = r"(?m)(?:^|[;:])[ \t]*(?:lazy +)?(?:from|(?:from +[\w.]+ +)?import(?: [\w., ]*,)?) +(?:{})\b"
    return bool(words and re.search(statement.format("|".join(words)), text))
