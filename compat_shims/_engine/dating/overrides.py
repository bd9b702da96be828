"""Eras that the user states: in a setting, or in a comment such as `# compat-shims: keras<2.3`."""

import io
import re
import tokenize
from typing import Dict, List, Mapping, Tuple

from compat_shims._engine.dating.bounds import Bound, Rank, next_after
from compat_shims._engine.model import settings
from compat_shims._engine.process import names, state
from compat_shims._engine.reporting import log

_COMMENT = r"#\s*compat[-_]shims\s*:(.*)"
_CLAUSE = r"(?:<=|>=|==|<|>)\s*\d+(?:\.\d+)*(?:\.\*)?"
_REQUIREMENT = rf"[\s,]*([A-Za-z][\w.-]*)\s*({_CLAUSE}(?:\s*,\s*{_CLAUSE})*)[\s,]*"


def check(eras: Mapping[str, str]) -> None:
    for package, text in eras.items():
        if not isinstance(package, str) or not all(map(str.isidentifier, package.split("."))):
            raise settings.SettingError(f"compat_shims: {package!r} in the eras setting is not a package's name.")
        parse(text)


def parse(text: str, file: str = "", line: int = 0) -> Dict[str, List[Bound]]:
    """`keras>=2.0,<2.3 tensorflow<2` as bounds by library."""
    if not isinstance(text, str) or not text.strip() or re.sub(_REQUIREMENT, "", text):
        example = state.libraries.example_of_an_era()
        raise settings.SettingError(f"compat_shims: {text!r} is not an era. Write one like {example!r}.")
    found: Dict[str, List[Bound]] = {}
    for word, clauses in re.findall(_REQUIREMENT, text):
        library = names.in_full(word.lower().replace("-", "_"))
        if library not in state.libraries:
            raise settings.unknown("library in an era", word, state.libraries)
        bounds = found.setdefault(library, [])
        what = f"says {word}{clauses}" if line else f"the eras setting says {word}{clauses}"
        for operator, version in re.findall(r"([<>=]+)\s*(\d+(?:\.\d+)*)", clauses):
            lower, upper = (next_after(version) if operator == each else version for each in (">", "<="))
            if operator in (">=", "==", ">"):
                bounds.append(Bound(lower, False, file, line, what, Rank.STATED))
            if operator in ("<", "==", "<="):
                bounds.append(
                    Bound(next_after(version) if operator == "==" else upper, True, file, line, what, Rank.STATED)
                )
    return found


def in_comments(text: str, file: str) -> Dict[str, List[Bound]]:
    found, mistakes = read_comments(text, file)
    for line, problem in mistakes.items():
        log.warning("era comment", f"The comment at {file}:{line} is ignored: {problem}")
    return found


def read_comments(text: str, file: str) -> Tuple[Dict[str, List[Bound]], Dict[int, str]]:
    """The bounds by library, and what is wrong with each comment that gave none."""
    found: Dict[str, List[Bound]] = {}
    mistakes: Dict[int, str] = {}
    if "shims" not in text or not re.search(_COMMENT, text):
        return found, mistakes
    for token in tokenize.generate_tokens(io.StringIO(text).readline):
        match = re.search(_COMMENT, token.string) if token.type == tokenize.COMMENT else None
        if match:
            try:
                found.update(parse(match.group(1).partition("#")[0].strip(), file, token.start[0]))
            except settings.SettingError as error:
                mistakes[token.start[0]] = str(error).partition(": ")[2]
    return found, mistakes
