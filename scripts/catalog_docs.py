"""Writes docs/catalog.md and docs/catalog/ from the catalog: `python -m scripts.catalog_docs`."""

import re
from itertools import groupby
from pathlib import Path
from typing import Any, Dict, List

from compat_shims._engine.process import names
from compat_shims._tools.describing import describe, every_shim
from compat_shims.shim import Rule, Shim

DOCS = Path(__file__).resolve().parents[1] / "docs"
INTRODUCTION = """\
# The catalog

These pages list every shim, by library. To find yours, search a page for the quoted part of your error, or
[give the error](errors.md) to `compat-shims explain`.

Each row has the shim's ID, by which the log names it and you can [switch it off](usage.md#settings). The word in
brackets says [how faithful it is](log.md#which-records-need-a-decision). Some entries are rules that cover a whole
family of names, which are listed below the table. `python -m scripts.catalog_docs` writes these pages from the code.

| Library | Entries | Further names that its rules cover |
|---|---|---|
"""


def pages() -> Dict[Path, str]:
    found, index = {}, INTRODUCTION
    for library, group in groupby(every_shim(), names.library_of):
        shims = list(group)
        path = DOCS / "catalog" / (re.sub(r"\W+", "-", library.distribution) + ".md")
        rules = [shim for shim in shims if isinstance(shim, Rule)]
        found[path] = f"# Catalog: {library.title}\n\n{_table(shims)}" + "".join(map(_family, rules))
        covered = sum(len(set(rule.names())) for rule in rules)
        index += f"| [{library.title}](catalog/{path.name}) | {len(shims)} | {covered or ''} |\n"
    return {DOCS / "catalog.md": index, **found}


def _table(shims: List[Shim]) -> str:
    text = "| ID | Error without us | Releases | What changed, and what we do | Lasting fix |\n|---|---|---|---|---|\n"
    for entry in map(describe, shims):
        action = entry["action"] + (f" ({entry['fidelity']})" if entry["fidelity"] else "")
        text += _row(
            _code(entry["id"]), _code(entry["symptom"]), entry["releases"], f"{entry['reason']} {action}", entry["fix"]
        )
    return text


def _family(rule: Rule) -> str:
    """A rule's names, grouped by the error that their absence gives."""
    text = f"\n## Names under `{rule.id}`\n\n"
    split = sorted(name.rpartition(".")[::2] for name in set(rule.names()))
    for parent, group in groupby(split, lambda pair: pair[0]):
        quoted = ", ".join(f"`'{attribute}'`" for _, attribute in group)
        text += f"- `module '{names.in_full(parent)}' has no attribute` {quoted}\n"
    return text


def _code(text: str) -> str:
    return f"`` {text} ``" if "`" in text else f"`{text}`" if text else ""


def _row(*cells: Any) -> str:
    return "| " + " | ".join(str(cell).strip().replace("|", r"\|").replace("\n", " ") for cell in cells) + " |\n"


if __name__ == "__main__":
    (DOCS / "catalog").mkdir(exist_ok=True)
    for stale in (DOCS / "catalog").iterdir():
        stale.unlink()
    for page, content in pages().items():
        page.write_text(content, encoding="utf-8")
