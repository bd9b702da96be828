"""Reading the code cells of an .ipynb file, and changing them without touching any other byte."""

import json
import re
from typing import Any, Dict, Mapping, Tuple

from compat_shims._engine.review.magics import LINES

_SOURCE_KEY = re.compile(r'"source"\s*:\s*')
_STRING = re.compile(r'"[^"\\]*(?:\\.[^"\\]*)*"')


def read(text: str) -> Tuple[Dict[int, str], str]:
    """The source of each code cell by its number, counting all cells from 1, and the Python that last ran them."""
    notebook = json.loads(text)
    try:
        cells = enumerate(notebook["cells"], 1)
        language = (notebook.get("metadata") or {}).get("language_info") or {}
        version = str(language.get("version")) if language.get("name") == "python" else ""
        return {number: "".join(cell["source"]) for number, cell in cells if cell["cell_type"] == "code"}, version
    except (AttributeError, KeyError, TypeError):
        raise ValueError("not a notebook in format 4; `jupyter nbconvert --to notebook` upgrades older ones") from None


def with_cells(text: str, sources: Mapping[int, str]) -> str:
    expected = json.loads(text)
    pieces, copied, searched = [], 0, 0
    for number, cell in enumerate(expected["cells"], 1):
        if "source" not in cell:
            continue
        start, searched = _span_of(cell["source"], text, searched)
        if number in sources and sources[number] != "".join(cell["source"]):
            is_list = isinstance(cell["source"], list)
            cell["source"] = LINES.findall(sources[number]) if is_list else sources[number]
            pieces += [text[copied:start], _like(text[start:searched], cell["source"], text)]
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


def _like(old: str, source: Any, whole: str) -> str:
    """`source` as JSON, laid out and escaped as `old` is."""
    strings = list(_STRING.finditer(old))
    spelled = {json.loads(each.group()): each.group() for each in strings}
    escapes = re.search(r"[^\x00-\x7f]", whole) is None
    lines = [source] if isinstance(source, str) else source
    written = [spelled.get(line) or json.dumps(line, ensure_ascii=escapes) for line in lines]
    opening, closing = old[: strings[0].start()], old[strings[-1].end() :]
    separator = old[strings[0].end() : strings[1].start()] if len(strings) > 1 else "," + opening[1:]
    return opening + separator.join(written) + closing
