"""The patches that a run used, for people or as JSON."""

import json
from typing import Any, Dict, List

import compat_shims


def lines(records: List[Dict[str, Any]]) -> List[str]:
    """What needs a second look comes first, with its whole message; exact patches take a line each."""
    if not records:
        return ["No patches were used."]
    exact = [record for record in records if record["event"] == "patched" and record["fidelity"] == "exact"]
    others = [record for record in records if record not in exact]
    text = [f"{len(exact)} exact patches; {len(others)} entries that need a look."]
    text += [f"[{record['fidelity'] or record['event']}] {record['message']}" for record in others]
    for record in exact:
        place = f" at {record['file']}:{record['line']}" if record["file"] else ""
        text.append(f"[exact] {record['name']}{place}" + (f". Lasting fix: {record['fix']}" if record["fix"] else ""))
    return text


def write(path: str) -> None:
    records = compat_shims.report()
    text = json.dumps(records, indent=2) if path.endswith(".json") else "\n".join(lines(records))
    with open(path, "w", encoding="utf-8", errors="backslashreplace") as file:
        file.write(text + "\n")
