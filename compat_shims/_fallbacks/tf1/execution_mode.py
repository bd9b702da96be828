"""Choosing between graph mode and eager execution as each file arrives, before it makes its first tensor."""

from typing import Any, List, Optional

from compat_shims._fallbacks.tf1 import needs, survey
from compat_shims._fallbacks.tf1.needs import Line
from compat_shims._fallbacks.tf1.survey import Survey
from compat_shims._runtime.toolkit import Call, Change, Code, era_of, program_files

_PORTED = ("tensorflow.compat.v1", "tensorflow.python.framework.ops.disable_eager_execution")


def consider(change: Change) -> None:
    code = change.code
    assert code is not None
    is_old_program = any(map(survey.is_old, program_files()))
    has_old_names = is_old_program or survey.is_old(code) or era_of(code, "tensorflow").conflict is not None
    is_ported = any(use.name.startswith(_PORTED) for each in _files_around(code) for use in each.uses)
    if not (has_old_names or survey.installed_files or is_ported):
        return
    from compat_shims._fallbacks.tf1 import conflicts, notebook_mode, switches

    if code.is_installed and survey.is_old(code):
        if not (is_old_program or survey.installed_files or _cannot_load_on_version_2(code)):
            # Packages that work today carry unused TensorFlow 1 functions, which must change nothing until called.
            conflicts.guard_eager_execution(change)
            return
        survey.installed_files.append(code)
        change.on_undo(survey.installed_files.clear)

    found = Survey()
    if code.is_cell:
        notebook_mode.follow(change, code, found)
    elif switches.is_eager_by_default():
        line = found.reason_for_graph_mode() or _compat_code_that_would_fail(found)
        if line:
            switches.to_graph_mode(change, line)

    if not switches.is_eager_by_default():
        if switches.reason:
            conflicts.guard_graph_mode(change, found)
    elif not found.line("enables_eager") and (has_old_names or _may_fail(found)):
        conflicts.guard_eager_execution(change)
        if found.runs and found.eager:
            switches.to_old_graphs(change, found.runs, found.eager)


def keep_keras_eager(call: Call) -> Any:
    """Takes the calls that would turn eager execution off."""
    from compat_shims._fallbacks.tf1 import switches

    found = None if switches.is_switching or not survey.keras_needs_eager() else Survey()
    if found is None or found.keras is None or found.runs or found.compat_runs or _uses_keras_2(found):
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


def _files_around(code: Code) -> List[Any]:
    """A cell is affected by whatever an earlier cell switched."""
    return [each.facts for each in (program_files() if code.is_cell else [code]) if each.facts]


def _uses_keras_2(found: Survey) -> bool:
    legacy = ("tf_keras", "tensorflow.python.keras")
    return any(use.name.startswith(legacy) for each in found.files for use in each.facts.uses)


def _cannot_load_on_version_2(code: Code) -> bool:
    found = needs.of(code)
    bounds = code.own_era(era_of(code, "tensorflow").library).bounds
    return found is not None and any(bound.is_upper and found.is_certain(bound.line) for bound in bounds)


def _may_fail(found: Survey) -> bool:
    return bool(found.line("compat_runners")) and not found.line("disables_eager")


def _compat_code_that_would_fail(found: Survey) -> Optional[Line]:
    """Late TensorFlow 1 code used tf.compat.v1 and had no eager execution to turn off."""
    if not _may_fail(found) or found.eager or found.line("enables_eager"):
        return None
    lines = (line for each in found.files for line in each.compat_runners if line.what.endswith("placeholder"))
    return survey.best(line for line in lines if survey.is_unconditional(line))
