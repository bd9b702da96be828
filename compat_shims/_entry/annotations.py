"""Findings in the forms that build servers show beside the code: GitHub's workflow commands, and SARIF 2.1.0."""

import os
from pathlib import Path
from typing import Any, Dict, Sequence
from urllib.parse import quote

from compat_shims import __version__
from compat_shims._engine.model.advice import NOTE, SHIM, SILENT, UNKNOWN, UNMENDABLE
from compat_shims._engine.review.findings import Finding

_MEANINGS = {
    SHIM: "Fails without compat_shims",
    SILENT: "Computes something else without compat_shims",
    UNMENDABLE: "Fails with compat_shims too",
    UNKNOWN: "Could not be checked",
    NOTE: "Was not checked, but gives no cause for suspicion",
}
_LEVELS = {SHIM: "warning", SILENT: "error", UNMENDABLE: "error", UNKNOWN: "warning", NOTE: "note"}
_IN_MESSAGE = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_IN_PROPERTY = {**_IN_MESSAGE, **str.maketrans({":": "%3A", ",": "%2C"})}
_SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"


def for_github(finding: Finding) -> str:
    """Escaped, the user's text can neither end this command nor start another."""
    properties: Dict[str, object] = {"title": _MEANINGS[finding.category], "file": _path(finding).as_posix()}
    if not finding.cell:
        properties.update(line=finding.line, col=finding.column)
    listed = ",".join(f"{key}={str(value).translate(_IN_PROPERTY)}" for key, value in properties.items())
    command = "notice" if finding.category == NOTE else _LEVELS[finding.category]
    return f"::{command} {listed}::{_text(finding).translate(_IN_MESSAGE)}"


def as_sarif(findings: Sequence[Finding]) -> Dict[str, Any]:
    rules = [
        {"id": category, "shortDescription": {"text": meaning}, "defaultConfiguration": {"level": _LEVELS[category]}}
        for category, meaning in _MEANINGS.items()
    ]
    run = {
        "tool": {"driver": {"name": "compat-shims", "version": __version__, "rules": rules}},
        "columnKind": "unicodeCodePoints",
        "results": [_result(finding) for finding in findings],
    }
    return {"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]}


def _result(finding: Finding) -> Dict[str, Any]:
    path = _path(finding)
    uri = path.as_uri() if path.is_absolute() else quote(os.fsencode(path.as_posix()))
    region = {"startLine": 1} if finding.cell else {"startLine": finding.line, "startColumn": finding.column}
    # In a message, braces are placeholders and `[text](target)` is a link.
    text = _text(finding).replace("{", "{{").replace("}", "}}").replace("](", "] (")
    details = {"id": finding.id, "name": finding.name, "fidelity": finding.fidelity, "cell": finding.cell}
    return {
        "ruleId": finding.category,
        "level": _LEVELS[finding.category],
        "message": {"text": text},
        "locations": [{"physicalLocation": {"artifactLocation": {"uri": uri}, "region": region}}],
        "properties": {key: value for key, value in details.items() if value},
    }


def _text(finding: Finding) -> str:
    """A cell's line is not a line of the notebook's file, so it goes in the message."""
    place = f"Cell {finding.cell}, line {finding.line}: " if finding.cell else ""
    fix = f" Fix: {finding.fix}" if finding.fix else ""
    return place + finding.message + fix


def _path(finding: Finding) -> Path:
    """Servers match a path to the repository's files only if it is relative."""
    path = Path(os.path.abspath(finding.file))
    return path.relative_to(Path.cwd()) if Path.cwd() in path.parents else path
