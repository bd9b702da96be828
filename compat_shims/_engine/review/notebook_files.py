"""Reading the code cells of an .ipynb file, and changing them without touching any other byte."""

import json
import re
from typing import Any, Dict, Mapping, NamedTuple

from compat_shims._engine.review.magics import LINES

CUT_OFF = "it ends in the middle, as after a download or a save that was cut off"
_IS_CODE = {"code": True, "markdown": False, "raw": False}
_UNFINISHED = re.compile(r'"[^"\\]*(?:\\.[^"\\]*)*\\?|[\w.\\-]*')
_SOURCE_KEY = re.compile(r'"source"\s*:\s*')
_STRING = re.compile(r'"[^"\\]*(?:\\.[^"\\]*)*"')


class Notebook(NamedTuple):
    # The source of each code cell by its number, counting all cells from 1.
    cells: Dict[int, str]
    # What last ran them.
    language: str
    version: str


def read(text: str) -> Notebook:
    notebook = _loaded(text)
    try:
        cells = enumerate(notebook["cells"], 1)
        sources = {number: "".join(cell["source"]) for number, cell in cells if _IS_CODE[cell["cell_type"]]}
        language = (notebook.get("metadata") or {}).get("language_info") or {}
        return Notebook(sources, str(language.get("name") or "python"), str(language.get("version")))
    except (AttributeError, KeyError, TypeError):
        raise ValueError("not a notebook in format 4; `jupyter nbconvert --to notebook` upgrades older ones") from None


def _loaded(text: str) -> Any:
    if not text.strip():
        raise ValueError("it is empty, so the notebook was probably never saved")
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        # What follows the error is then no more than a string or a word that was left unfinished.
        if text.lstrip().startswith("{") and _UNFINISHED.fullmatch(text.rstrip(), min(error.pos, len(text.rstrip()))):
            raise ValueError(CUT_OFF) from None
        if text.startswith("version https://git-lfs"):
            raise ValueError("it is a pointer to a file in Git LFS; `git lfs pull` fetches the notebook") from None
        if text.startswith("<<<<<<<", error.pos):
            raise ValueError(f"it has an unresolved merge conflict at line {error.lineno}") from None
        raise ValueError(f"it is not a notebook, since its JSON is broken at line {error.lineno}") from None


def with_cells(text: str, sources: Mapping[int, str]) -> str:
    expected = json.loads(text)
    pieces, copied, searched = [], 0, 0
    escapes = re.search(r"[^\x00-\x7f]", text) is None
    for number, cell in enumerate(expected["cells"], 1):
        if "source" not in cell:
            continue
        start, searched = _span_of(cell["source"], text, searched)
        if number in sources and sources[number] != "".join(cell["source"]):
            is_list = isinstance(cell["source"], list)
            cell["source"] = LINES.findall(sources[number]) if is_list else sources[number]
            pieces += [text[copied:start], _like(text[start:searched], cell["source"], escapes)]
            copied = searched
    result = "".join(pieces) + text[copied:]
    if json.loads(result) != expected:
        raise ValueError("its cells cannot be told from its metadata, so it is left as it is")
    return result


def _span_of(source: Any, text: str, position: int) -> Any:
    for key in _SOURCE_KEY.finditer(text, position):
        value, end = json.JSONDecoder().raw_decode(text, key.end())
        if value == source:
            return key.end(), end
    raise ValueError("a cell's source is stored in an unusual way, so it is left as it is")


def _like(old: str, source: Any, escapes: bool) -> str:
    """`source` as JSON, laid out and escaped as `old` is."""
    strings = list(_STRING.finditer(old))
    spelled = {json.loads(each.group()): each.group() for each in strings}
    lines = [source] if isinstance(source, str) else source
    written = [spelled.get(line) or json.dumps(line, ensure_ascii=escapes) for line in lines]
    opening, closing = old[: strings[0].start()], old[strings[-1].end() :]
    separator = old[strings[0].end() : strings[1].start()] if len(strings) > 1 else "," + opening[1:]
    return opening + separator.join(written) + closing
