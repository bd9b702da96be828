"""Choosing between graph mode and eager execution as each file arrives, before it makes its first tensor."""

from typing import Any

from compat_shims._fallbacks.tf1 import survey
from compat_shims._fallbacks.tf1.survey import Survey
from compat_shims.toolkit import Call, Change, Code, era_of, program_of, users_program


def consider(change: Change) -> None:
    code = change.code
    assert code is not None
    is_old_program = survey.has_old_file(users_program())
    has_old_names = is_old_program or survey.is_old(code) or era_of(code, "tensorflow").conflict is not None
    # A cell is affected by whatever an earlier cell switched.
    is_ported = code.mentions("v1") or code.mentions("disable_eager") or code.is_cell
    is_ported = is_ported and bool(Survey(codes=None if code.is_cell else [code]).line("ported"))
    if not (has_old_names or survey.installed_files or is_ported):
        return
    from compat_shims._fallbacks.tf1 import conflicts, notebook_mode, switches

    if code.is_installed and survey.is_old(code):
        if not (is_old_program or survey.installed_files or _cannot_load_on_version_2(code)):
            # Packages that work today carry unused TensorFlow 1 functions, which must change nothing until called.
            conflicts.guard_eager_execution(change)
            return
        if code not in survey.installed_files:
            survey.installed_files.append(code)
            change.on_undo(survey.installed_files.clear)

    found = Survey()
    if code.is_cell:
        notebook_mode.follow(change, code, found)
    elif switches.is_eager_by_default():
        line = found.reason_for_graph_mode() or found.reason_in_ported_code()
        if line:
            switches.to_graph_mode(change, line)

    if not switches.is_eager_by_default():
        if switches.reason:
            conflicts.guard_graph_mode(change, found)
    elif not found.line("enables_eager") and (has_old_names or found.may_fail_eagerly()):
        conflicts.guard_eager_execution(change)
        if found.runs and found.eager:
            switches.to_old_graphs(change, found.runs, found.eager)


def keep_keras_eager(call: Call) -> Any:
    """Takes the calls that would turn eager execution off."""
    from compat_shims._fallbacks.tf1 import switches

    found = None if switches.is_switching or not survey.keras_needs_eager() else Survey()
    if found is None or not found.keeps_keras_eager():
        return call.proceed()
    call.note(f"Staying eager, because {found.keras}.")
    return None


def read_initial_value(call: Call) -> Any:
    """Keras asks while compiling, before any session can have changed the variable."""
    import tensorflow as tf

    try:
        return call.proceed()
    except NotImplementedError:
        value = tf.get_static_value(call.args[0].initial_value)
        if value is None:
            raise
    call.note()
    return value


def _cannot_load_on_version_2(code: Code) -> bool:
    bounds = program_of(code).bounds_in(code, era_of(code, "tensorflow").library)
    return any(bound.is_upper and code.outline.unit_at(bound.line) is code.outline.body for bound in bounds)
