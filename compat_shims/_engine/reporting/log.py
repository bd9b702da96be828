"""One record for each patch, the first time it matters."""

import os
from types import FrameType
from typing import Any, Dict, List, Optional, Tuple

from compat_shims._engine.model.entries import Shim
from compat_shims._engine.model.errors import Refusal, is_deliberate
from compat_shims._engine.model.missing_names import FOR_MISSING_NAMES, Alias, Namespace
from compat_shims._engine.process import frames, names, state, versions


class _Postscripts(List[str]):
    """Sentences that wait for the next record."""


def add_to_next(sentence: str) -> None:
    """For advice that is worth nothing to a program that needs no shim."""
    state.remembered(_Postscripts).append(sentence)


def patched(
    shim: Shim,
    frame: Optional[FrameType] = None,
    *,
    name: Optional[str] = None,
    using: str = "",
    detail: str = "",
    because: str = "",
    fidelity: Optional[str] = None,
    loud: bool = False,
) -> None:
    """Record a patch, or raise `Refusal` if it is not exact and the user asked for strictness.

    `name` is the one name concerned, where the shim covers many. `detail` says what was done this time, and each
    new one makes a record. `because` is the evidence of the code's era.
    """
    fidelity = fidelity or shim.fidelity
    refused = fidelity != "exact" and state.session.settings is not None and state.session.settings.strict
    event = "refused" if refused else "patched"
    name = names.shortened(name) if name else shim.id
    key = (event, name, detail)
    if key not in state.history.records:
        record = _new_record(event, name, frame, shim)
        record.update(fidelity=fidelity, fix=lasting_fix(shim, using))
        if refused:
            action = f"Strict mode refuses this shim, which is {fidelity}, not exact."
        else:
            action = f"Using {names.shortened(using)} ({fidelity})." if using else f"Patched ({fidelity})."
        fix = "Lasting fix: " + record["fix"] if record["fix"] else ""
        sentences = [shim.reason, detail, because, action, fix]
        record["message"] = _headline(shim, record) + "\n  " + " ".join(filter(None, sentences))
        _emit(key, record, because, loud)
    if refused:
        raise Refusal("compat_shims: " + state.history.records[key]["message"])
    if shim.id not in state.session.used_ids and state.session.on_first_use is not None:
        state.session.used_ids.add(shim.id)
        state.session.on_first_use(shim.id)


def explained(shim: Shim, frame: Optional[FrameType], cause: str = "") -> str:
    """Record that nothing could be supplied, and return the text for the error."""
    record = _new_record("explained", shim.id, frame, shim)
    record["message"] = _headline(shim, record) + "\n  " + (cause or explanation(shim))
    _emit(("explained", shim.id), record)
    return str(record["message"])


def explanation(shim: Shim) -> str:
    return f"{shim.reason} Lasting fix: {shim.fix}"


def warning(name: str, text: str, frame: Optional[FrameType] = None, shim: Optional[Shim] = None) -> None:
    """Record, once for each text, that the numbers may be wrong and we cannot tell. Strict mode raises."""
    if frame is None and shim is None:
        frame = frames.caller_of_any(state.libraries.values())
    record = _new_record("warned", name, frame, shim)
    record["message"] = f"{_place(record)}: {text}" if record["file"] else text
    _emit(("warned", name, text), record)
    if state.session.settings is not None and state.session.settings.strict:
        raise Refusal(f"compat_shims: {record['message']} Strict mode refuses to guess.")


def failed(what: str, error: BaseException) -> None:
    """Record a fault in a shim or in us. Strict mode raises, since the installed meaning would take its place."""
    is_strict = state.session.settings is not None and state.session.settings.strict
    outcome = "and strict mode does not go on without it" if is_strict else "so the program goes on without it"
    record = _new_record("failed", what, None, None)
    record["message"] = f"{what} failed, {outcome}: {type(error).__name__}: {error}"
    _emit(("failed", what), record)
    if is_strict:
        raise Refusal("compat_shims: " + record["message"]) from error


class contained:
    """A fault in a shim, or in us, is logged and goes no further. A class is much quicker than `contextmanager`."""

    def __init__(self, what: str) -> None:
        self._what = what

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: Optional[BaseException], traceback: object) -> bool:
        is_fault = isinstance(error, Exception) and not is_deliberate(error)
        if error is not None and is_fault:
            failed(self._what, error)
        return is_fault


def lasting_fix(shim: Shim, using: str = "") -> str:
    if shim.fix:
        return shim.fix
    library = names.library_of(shim)
    if shim.added and not shim.removed:
        return f'pip install "{library.distribution}>={shim.added}"'
    if isinstance(shim, Alias):
        return f"write {names.shortened(using or shim.to[0])}"
    if isinstance(shim, Namespace) and shim.sources and ":" not in shim.sources[0]:
        return f"use {names.shortened(using.partition(',')[0] or shim.sources[0])}"
    renamed = getattr(shim, "renamed", None)
    if renamed:
        return "write " + ", ".join(f"{new}= for {old}=" for old, new in renamed.items())
    gone = shim.removed or getattr(shim, "changed", None)
    return f'pip install "{library.distribution}<{gone}"' if gone else ""


def history(shim: Shim) -> str:
    """The releases that matter, in brackets to follow a name."""
    events = ((event, getattr(shim, event, None)) for event in ("added", "removed", "changed"))
    text = ", ".join(f"{event} in {release}" for event, release in events if release)
    return f" ({text})" if text else ""


def _new_record(event: str, name: str, frame: Optional[FrameType], shim: Optional[Shim]) -> Dict[str, Any]:
    library = names.library_of(shim) if shim else None
    frame = frames.outside(frame) if frame else frames.caller(library)
    file, line = frames.location(frame) if frame else (None, None)
    return {
        "event": event,
        "id": shim.id if shim else None,
        "name": name,
        "kind": shim.kind if shim else None,
        "fidelity": None,
        "library": library.name if library else None,
        "version": versions.loaded(library) if library else None,
        "file": file,
        "line": line,
        "fix": shim.fix if shim else "",
    }


def _place(record: Dict[str, Any]) -> str:
    return f"{os.path.basename(record['file'])}:{record['line']}" if record["file"] else "the program"


def _headline(shim: Shim, record: Dict[str, Any]) -> str:
    installed = f"{names.library_of(shim).title} {record['version'] or ''}".strip()
    if record["version"] == "":
        return f"{_place(record)} uses {record['name']}, which is missing here."
    if isinstance(shim, FOR_MISSING_NAMES):
        return f"{_place(record)} uses {record['name']}, which {installed} lacks{history(shim)}."
    return f"{_place(record)} needs {record['name']} adapted on {installed}{history(shim)}."


def _emit(key: Tuple[str, ...], record: Dict[str, Any], because: str = "", loud: bool = False) -> None:
    # setdefault is atomic, so of several threads only one goes on.
    if state.history.records.setdefault(key, record) is not record:
        return
    from compat_shims._engine.reporting import console

    postscripts = state.remembered(_Postscripts)
    has_advice = bool(postscripts)
    while postscripts:
        record["message"] += "\n  " + postscripts.pop(0)
    if loud:
        console.warn_loudly(record["message"])
    elif has_advice or record["event"] not in ("patched", "warned"):
        console.warn(record["message"])
    elif record["fidelity"] == "exact":
        console.warn_routine(record["message"], record["name"], because)
    else:
        console.warn_of_kind(record["message"], record["id"] or record["name"])
