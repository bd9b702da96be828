"""Keras 3 saves and loads only under its own file name endings, and misreads older files."""

import ast
import re
from typing import Iterator, Optional, Tuple

from compat_shims._libraries.keras.files.writers import writers_of
from compat_shims.checking import Finding, Subject
from compat_shims.shim import Adapt
from compat_shims.toolkit import NOTE, SHIM, UNKNOWN, keyword, last_name, literal, passed

WEIGHTS = (".weights.h5", ".weights.json")
# A field at the end may hold the ending, unless it is a number that ModelCheckpoint fills in.
_OPEN_ENDED = re.compile(r"(%s|\{(?!(epoch|\w*loss|\w*acc\w*)\b)[^{]*\})$")
_MODELS = (".keras", ".h5", ".hdf5")
_WRITERS = {"save": _MODELS, "save_model": _MODELS, "save_weights": WEIGHTS, "ModelCheckpoint": (".keras", ".h5")}
_READERS = {"load_model": (".keras",), "load_weights": (".keras", *WEIGHTS), "model_from_json": ()}


def find(subject: Subject) -> Iterator[Finding]:
    for site in subject.call_sites():
        function = site.name.rpartition(".")[2]
        if site.shims and (function in _WRITERS or function in _READERS):
            finding = _examine(subject, site.call, function, site.shims[0])
            if finding is not None:
                yield finding
    for use in subject.facts.uses:
        if use.call and re.search(r"legacy_helpers\w*\.load_(weights|checkpoint)$", use.name):
            message = "This reads the checkpoints that the fixed program writes, and not those of Keras 2."
            yield subject.finding(
                use.call, UNKNOWN, "keras", message, fix="train and save again, if there are such files"
            )


def _examine(subject: Subject, call: ast.Call, function: str, shim: Adapt) -> Optional[Finding]:
    if keyword(call, "zipped") or (function == "save" and not _is_model(subject, call.func)):
        return None
    path = passed(call, int(function == "save_model"), "filepath")
    ending = ending_of(subject, _as_given_by_caller(subject, path))
    accepted: Tuple[str, ...] = {**_WRITERS, **_READERS}[function]
    if literal(keyword(call, "save_weights_only")) is True:
        accepted = WEIGHTS
    if ending is not None and ending.endswith(accepted):
        return None
    unseen = UNKNOWN if subject.era("keras").is_old() else NOTE
    writers = subject.once(writers_of, call) if function == "load_model" and (ending or "").endswith(".h5") else {}
    if writers and unseen == NOTE:
        # The file is there to see, so `writers` has the last word.
        return None
    if function in _READERS:
        # Keras 3 itself can have written a .h5 file or a JSON text.
        category = unseen if ending is None and function != "model_from_json" else UNKNOWN
        message = f"{function} needs a shim if Keras 1 or 2 wrote what it reads. {shim.reason}"
        return subject.finding(call, category, function, message, shim)
    if ending is None:
        message = f"The file name given to {function} is computed, and was not checked."
        return subject.finding(call, unseen, function, message)
    message = f"{function} needs a name that ends in {' or '.join(accepted)}. {shim.reason}"
    return subject.finding(call, SHIM, function, message, shim)


def _as_given_by_caller(subject: Subject, path: Optional[ast.expr]) -> Optional[ast.expr]:
    """For a parameter, what the file's first call of that function passes. Other callers may pass other names."""
    function = subject.around(path, ast.FunctionDef) if isinstance(path, ast.Name) else None
    if function is None:
        return path
    name, parameters = last_name(path), [each.arg for each in function.args.args if each.arg != "self"]
    targets = (target for each in ast.walk(function) if isinstance(each, ast.Assign) for target in each.targets)
    if name not in parameters or name in map(last_name, targets):
        return path
    calls = (call for call in subject.facts.calls if last_name(call.func) == function.name)
    own = (call for call in calls if function in subject.own_definitions(call.func))
    return next((passed(call, parameters.index(name), name) for call in own), path)


def _is_model(subject: Subject, method: ast.expr) -> bool:
    receiver = getattr(method, "value", method)
    return "model" in last_name(receiver).lower().split("_") or subject.objects.is_instance(receiver, "keras.Model")


def ending_of(subject: Subject, path: Optional[ast.expr]) -> Optional[str]:
    """Also through a variable that the file gives only one value."""
    if isinstance(path, ast.Call) and isinstance(path.func, ast.Attribute) and path.func.attr == "format":
        path = path.func.value
    return _ending(subject.written_value(path))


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
    return text if isinstance(text, str) and not _OPEN_ENDED.search(text) else None
