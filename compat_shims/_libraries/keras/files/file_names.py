"""Keras 3 saves and loads only under its own file name endings, and misreads older files."""

import ast
from typing import Iterator, Optional, Tuple

from compat_shims.checking import Finding, Subject
from compat_shims.shim import Adapt
from compat_shims.toolkit import NOTE, SHIM, UNKNOWN, keyword, last_name, literal, passed

_WEIGHTS = (".weights.h5", ".weights.json")
_MODELS = (".keras", ".h5", ".hdf5")
_WRITERS = {"save": _MODELS, "save_model": _MODELS, "save_weights": _WEIGHTS, "ModelCheckpoint": (".keras", ".h5")}
_READERS = {"load_model": (".keras",), "load_weights": (".keras", *_WEIGHTS), "model_from_json": ()}


def find(subject: Subject) -> Iterator[Finding]:
    for site in subject.call_sites():
        function = site.name.rpartition(".")[2]
        if site.shims and (function in _WRITERS or function in _READERS):
            finding = _examine(subject, site.call, function, site.shims[0])
            if finding is not None:
                yield finding


def _examine(subject: Subject, call: ast.Call, function: str, shim: Adapt) -> Optional[Finding]:
    if function == "save" and not _is_model(subject, call.func):
        return None
    ending = _ending(passed(call, int(function == "save_model"), "filepath"))
    accepted: Tuple[str, ...] = {**_WRITERS, **_READERS}[function]
    if literal(keyword(call, "save_weights_only")) is True:
        accepted = _WEIGHTS
    if ending is not None and ending.endswith(accepted):
        return None
    if function in _READERS:
        # Keras 3 itself can have written a .h5 file or a JSON text.
        category = NOTE if ending is None and function != "model_from_json" else UNKNOWN
        message = f"{function} needs a shim if Keras 1 or 2 wrote what it reads. {shim.reason}"
        return subject.finding(call, category, function, message, shim)
    if ending is None:
        message = f"The file name given to {function} is computed, and was not checked."
        return subject.finding(call, NOTE, function, message)
    message = f"{function} needs a name that ends in {' or '.join(accepted)}. {shim.reason}"
    return subject.finding(call, SHIM, function, message, shim)


def _is_model(subject: Subject, method: ast.expr) -> bool:
    receiver = getattr(method, "value", method)
    return "model" in last_name(receiver).lower().split("_") or subject.objects.is_instance(receiver, "keras.Model")


def _ending(path: Optional[ast.expr]) -> Optional[str]:
    """The end of a file name, if it is written out."""
    if isinstance(path, ast.BinOp):
        return _ending(path.left if isinstance(path.op, ast.Mod) else path.right)
    if isinstance(path, ast.JoinedStr):
        return _ending(path.values[-1]) if path.values else None
    if isinstance(path, ast.Call) and last_name(path.func) == "join" and path.args:
        return _ending(path.args[-1])
    if isinstance(path, ast.Call) and isinstance(path.func, ast.Attribute) and path.func.attr == "format":
        return _ending(path.func.value)
    text = literal(path)
    return text if isinstance(text, str) and not text.endswith(("}", "%s")) else None
