"""For `fix`: saving and loading under the names that the program has always used."""

import ast
from typing import Iterator, List, Optional, Tuple

from compat_shims._libraries.keras import dialect
from compat_shims._libraries.keras.files.file_names import WEIGHTS, ending_of
from compat_shims._libraries.keras.files.formats import HDF5_NAMES, wants_hdf5
from compat_shims.checking import Draft, Edit, Subject, spell_helper
from compat_shims.toolkit import is_spelled_out, keyword, last_name, literal, passed

_PIECES = "compat_shims._libraries.keras.files.any_name:"
# These read a SavedModel, which Keras 3's own folders are not.
_SERVING = ("saved_model.", "SavedModel", "TFLite", "tensorflow_hub", "tensorflowjs", "onnx", "serving")


def of_writers(subject: Subject, draft: Draft) -> Iterator[List[Edit]]:
    for call, _ in subject.method_calls("keras.Model", "save_weights"):
        if _is_refused(subject, passed(call, 0, "filepath"), WEIGHTS) and _takes_only(
            call, 3, "overwrite", "save_format"
        ):
            with draft.attempt():
                function, imports = spell_helper(subject, draft, _PIECES + _writer_for(subject, call))
                yield [*imports, *draft.method_as_function(call, function)]
    for call in subject.facts.calls:
        if subject.objects.constructs(call, "keras.callbacks.ModelCheckpoint") and _needs_old_checkpoint(subject, call):
            with draft.attempt():
                name, imports = spell_helper(subject, draft, _PIECES + "ModelCheckpoint")
                yield [*imports, draft.replacing(call.func, name), *_with_writer(subject, draft, call)]
    saves = [(call, 0) for call, _ in subject.method_calls("keras.Model", "save")]
    saves += [(use.call, 1) for use in subject.uses if use.call and use.name.endswith(".save_model")]
    for call, position in saves:
        if _takes_only(call, position + 1, "model", "overwrite", "save_format"):
            with draft.attempt():
                yield _to_own_folder(subject, draft, call, passed(call, position, "filepath"))


def of_readers(subject: Subject, draft: Draft) -> Iterator[List[Edit]]:
    """Keras 3 reads HDF5 by itself, under the usual names."""
    for call, _ in subject.method_calls("keras.Model", "load_weights"):
        if _takes_only(call, 1) and _is_refused(
            subject, passed(call, 0, "filepath"), (*WEIGHTS, *HDF5_NAMES, ".keras")
        ):
            with draft.attempt():
                function, imports = spell_helper(subject, draft, _PIECES + _reader_for(subject, call))
                yield [*imports, *draft.method_as_function(call, function)]


def _takes_only(call: ast.Call, positions: int, *keywords: str) -> bool:
    given = {each.arg for each in call.keywords}
    return is_spelled_out(call) and len(call.args) <= positions and given <= {"filepath", *keywords}


def _is_refused(subject: Subject, path: Optional[ast.expr], accepted: Tuple[str, ...]) -> bool:
    """A name that is computed counts only in code that is known to be old."""
    ending = ending_of(subject, path)
    return subject.predates("keras", "3.0") if ending is None else not ending.endswith(accepted)


def _is_standalone(subject: Subject) -> bool:
    return dialect.is_standalone(subject.era("keras").traits) and subject.predates("keras", "2.4")


def _writer_for(subject: Subject, call: ast.Call) -> str:
    """Where the format is known, the project gets the code of that one alone."""
    if keyword(call, "save_format") or (len(call.args) > 2 and last_name(call.func) == "save_weights"):
        return "save_weights"
    ending = ending_of(subject, passed(call, 0, "filepath"))
    # Standalone Keras wrote HDF5 under every name.
    if _is_standalone(subject) or wants_hdf5(ending or "", None, is_standalone=False):
        return "save_as_hdf5"
    return "save_weights" if ending is None else "save_as_checkpoint"


def _with_writer(subject: Subject, draft: Draft, call: ast.Call) -> List[Edit]:
    """A whole model is saved by Keras, and so are weights under a name that it takes."""
    only_weights = passed(call, 4, "save_weights_only")
    ending = ending_of(subject, passed(call, 0, "filepath")) or ""
    if only_weights is None or literal(only_weights) is False or ending.endswith(WEIGHTS):
        return []
    function, _ = spell_helper(subject, draft, _PIECES + _writer_for(subject, call))
    return [draft.appended(call, "save_weights=" + function)]


def _reader_for(subject: Subject, call: ast.Call) -> str:
    path = subject.written_value(passed(call, 0, "filepath"))
    is_latest = isinstance(path, ast.Call) and last_name(path.func) == "latest_checkpoint"
    is_prefix = (ending_of(subject, path) or "").endswith(".ckpt") and not _is_standalone(subject)
    is_checkpoint = is_latest or (is_prefix and not subject.program_mentions(["save_format"]))
    return "load_checkpoint" if is_checkpoint else "load_weights"


def _needs_old_checkpoint(subject: Subject, call: ast.Call) -> bool:
    usual = (
        "monitor",
        "verbose",
        "save_best_only",
        "save_weights_only",
        "mode",
        "save_freq",
        "initial_value_threshold",
    )
    if not _takes_only(call, 6, "period", *usual):
        return False
    path, only_weights = passed(call, 0, "filepath"), passed(call, 4, "save_weights_only")
    if only_weights is not None and literal(only_weights) is True:
        return bool(keyword(call, "period")) or _is_refused(subject, path, WEIGHTS)
    # A whole model is still saved by Keras, which knows these names.
    ending = ending_of(subject, path) or ""
    return ending.endswith(".hdf5") or (bool(keyword(call, "period")) and ending.endswith((".h5", ".keras")))


def _to_own_folder(subject: Subject, draft: Draft, call: ast.Call, path: Optional[ast.expr]) -> List[Edit]:
    if not _is_own_folder(subject, path):
        return []
    for given in (each for each in call.keywords if each.arg == "save_format"):
        if literal(given.value) != "tf":
            return []
        return [draft.keyword_renamed(call, given, "zipped"), draft.replacing(given.value, "False")]
    return [draft.appended(call, "zipped=False")]


def _is_own_folder(subject: Subject, path: Optional[ast.expr]) -> bool:
    """Whether the program saves to a folder only to load it again with Keras."""
    ending = ending_of(subject, path)
    if ending is None or "." in ending.rpartition("/")[2] or _is_standalone(subject):
        return False
    calls = (use.call for use in subject.uses if use.call and use.name.endswith(".load_model"))
    is_loaded = any(ending_of(subject, passed(call, 0, "filepath")) == ending for call in calls)
    return is_loaded and not subject.program_mentions(_SERVING)
