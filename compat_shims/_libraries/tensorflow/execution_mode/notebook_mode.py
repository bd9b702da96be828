"""In a notebook nobody knows what comes next, so the execution mode follows the cell that is about to run."""

import sys
from typing import Any, Callable, List

import tensorflow as tf

from compat_shims._libraries.tensorflow.execution_mode import survey, switches
from compat_shims._libraries.tensorflow.execution_mode.survey import Survey
from compat_shims.toolkit import Change, Code, Refusal, remembered, users_program


def follow(change: Change, cell: Code, notebook: Survey) -> None:
    # What a later cell shows can bring an earlier one up again, but that has run.
    if cell.facts is None or cell is not users_program().scripts[-1] or notebook.line("enables_eager"):
        return
    here = Survey(codes=[cell])
    keras = survey.best(map(here.line, ["keras_models", *(["trains", "infers"] if notebook.keras else [])]))
    graph = here.line("runners") or here.line("builders")
    if switches.is_eager_by_default():
        _leave_eager_execution(change, cell, notebook)
    elif keras and not graph and survey.keras_needs_eager() and (switches.reason() or not notebook.compat_runs):
        if not cell.facts.unbound.intersection(_names_of(_is_graph_tensor)):
            switches.to_eager_execution(change, keras)


def _leave_eager_execution(change: Change, cell: Code, notebook: Survey) -> None:
    # The files that a cell imports arrive with it.
    codes = users_program().codes + remembered(survey.InstalledFiles)
    arriving = Survey(codes=[each for each in codes if each is cell or not each.is_cell])
    if notebook.line("keras_layers") or notebook.line("keras_models") or notebook.eager:
        line = None if arriving.eager else arriving.line("runners")
    else:
        line = notebook.reason_for_graph_mode()
    if line is None:
        return
    switches.to_graph_mode(change, line)
    variables = _names_of(lambda value: isinstance(value, tf.Variable) and not getattr(value, "_in_graph_mode", True))
    if variables:
        raise Refusal(
            f"compat_shims: {line}, which needs graph mode, but an earlier cell made {', '.join(variables)} eagerly, "
            "and no graph can use that. Put the comment `# compat-shims: tensorflow<2` in the cell that first "
            "imports TensorFlow."
        )


def _is_graph_tensor(value: Any) -> bool:
    return isinstance(value, tf.Tensor) and not hasattr(value, "_numpy")


def _names_of(is_wanted: Callable[[Any], bool]) -> List[str]:
    namespace = vars(sys.modules["__main__"])
    return sorted(name for name, value in list(namespace.items()) if not name.startswith("_") and is_wanted(value))
