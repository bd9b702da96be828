"""Choosing between graph mode and eager execution as each file arrives, before it makes its first tensor."""

import opcode
import sys
from functools import partial
from typing import Any

from compat_shims._libraries.tensorflow.execution_mode import graph_tests, survey, switches
from compat_shims._libraries.tensorflow.execution_mode.survey import Survey
from compat_shims._libraries.tensorflow.shared import ages
from compat_shims._libraries.tensorflow.shared.operators import replace_operator
from compat_shims.toolkit import Call, Change, Code, era_of, frame_code, kept, program_of, remembered, users_program


def consider(change: Change) -> None:
    code = change.code
    assert code is not None
    installed_files = remembered(survey.InstalledFiles)
    is_old_program = ages.has_old_file(users_program())
    has_old_names = is_old_program or ages.is_old(code) or era_of(code, "tensorflow").conflict is not None
    # A cell is affected by whatever an earlier cell switched.
    is_ported = code.mentions("v1") or code.mentions("disable_eager") or code.is_cell
    is_ported = is_ported and bool(Survey(codes=None if code.is_cell else [code]).line("ported"))
    if not (has_old_names or installed_files or is_ported):
        return
    from compat_shims._libraries.tensorflow.execution_mode import conflicts, notebook_mode

    if code.is_installed and ages.is_old(code):
        if not (is_old_program or installed_files or _cannot_load_on_version_2(code) or graph_tests.has_tests(code)):
            # Packages that work today carry unused TensorFlow 1 functions, which must change nothing until called.
            conflicts.guard_eager_execution(change)
            return
        if code not in installed_files:
            installed_files.append(code)

    found = Survey()
    if code.is_cell:
        notebook_mode.follow(change, code, found)
    elif switches.is_eager_by_default():
        line = found.reason_for_graph_mode() or found.reason_in_ported_code()
        if line:
            switches.to_graph_mode(change, line)

    if not switches.is_eager_by_default():
        if switches.reason():
            conflicts.guard_graph_mode(change, found)
    elif not found.line("enables_eager") and (has_old_names or found.may_fail_eagerly()):
        conflicts.guard_eager_execution(change)
        if found.runs and found.eager:
            switches.to_old_graphs(change, found.runs, found.eager)


def keep_keras_eager(call: Call) -> Any:
    """Takes the calls that would turn eager execution off."""
    found = None if kept(switches.OwnCall).is_under_way or not survey.keras_needs_eager() else Survey()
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


def compare_elements_for_modern_code(change: Change) -> None:
    if switches.reason() and ages.has_modern_file(users_program()):
        import tensorflow as tf

        replace_operator(change, tf.Tensor, "__eq__", partial(_compare, tf.equal))
        replace_operator(change, tf.Tensor, "__ne__", partial(_compare, tf.not_equal))


def _compare(elementwise: Any, change: Change, original: Any, tensor: Any, other: Any) -> Any:
    result = original(tensor, other)
    frame = sys._getframe(2)
    is_operator = frame.f_code.co_code[frame.f_lasti] == opcode.opmap["COMPARE_OP"]
    if isinstance(result, bool) and other is not None and is_operator and ages.is_modern(frame_code(frame)):
        change.note()
        return elementwise(tensor, other)
    return result


def _cannot_load_on_version_2(code: Code) -> bool:
    bounds = program_of(code).bounds_in(code, era_of(code, "tensorflow").library)
    return any(bound.is_upper and code.outline.unit_at(bound.line) is code.outline.body for bound in bounds)
