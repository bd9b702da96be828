"""`compat-shims explain FILE`."""

import os
from typing import Any, Dict

from compat_shims._engine.catalog.registry import registry
from compat_shims._entry import output, scanning
from compat_shims._entry.cli import Misuse
from compat_shims._tools import verdicts
from compat_shims.shim import Verdict

_AGES = {
    "older": "written for {era}",
    "newer": "written for {era}",
    "current": "written for {era}, so it keeps the installed meanings",
    "conflict": "the evidence conflicts, so it keeps the installed meanings",
    "unsure": "the evidence is too weak, so it keeps the installed meanings",
    "unknown": "nothing shows its age, so it keeps the installed meanings",
}


def explain(path: str, as_json: bool) -> int:
    if not os.path.isfile(path):
        raise Misuse(f"no such file: {path!r}")
    scan = scanning.start([path])
    if scan.unread:
        raise Misuse(f"{scan.unread[0].place()}: {scan.unread[0].message}")
    subject = next(scan.subjects())
    found = verdicts.of(subject)
    if as_json:
        output.show_json({"file": path, "verdicts": found})
        return 0
    for verdict in found:
        _show(verdict)
    if not found:
        output.show(f"{path} uses no installed library whose meanings depend on the age of the code.")
    return 0


def _show(verdict: Dict[str, Any]) -> None:
    age = _AGES[verdict["age"]].format(era=verdict["era"])
    output.show(f"{verdict['title']} ({verdict['installed']} is installed): {age}", output.BOLD)
    for _, key, label, _ in registry.entries(Verdict):
        if verdict[key]:
            because = f" ({verdict[key]['because']})" if verdict[key]["because"] else ""
            output.show(f"  {label}: {verdict[key]['name']}{because}")
    for each in verdict["evidence"]:
        parts = [each["file"] and os.path.relpath(each["file"]), each["cell"] and f"cell {each['cell']}", each["line"]]
        place = ":".join(map(str, filter(None, parts)))
        rank = each["rank"] + ("" if each["counts"] else ", set aside")
        output.show(f"  {each['bound']} ({rank}): {place} {each['what']}".replace(":  ", ": "))
    if verdict["age"] in ("conflict", "unsure"):
        oldest = next(each["bound"] for each in verdict["evidence"] if "<" in each["bound"])
        output.show(f"  If it is old, say so with a comment such as `# compat-shims: {oldest}`.")
