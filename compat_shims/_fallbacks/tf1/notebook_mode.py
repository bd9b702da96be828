"""In a notebook nobody knows what comes next, so the execution mode follows the cell that is about to run."""

import sys
from typing import Any, Callable, List

import tensorflow as tf

from compat_shims._fallbacks.tf1 import needs, survey, switches
from compat_shims._fallbacks.tf1.survey import Survey
from compat_shims._runtime.toolkit import Change, Code, Refusal


def follow(change: Change, cell: Code, notebook: Survey) -> None:
    found = needs.of(cell)
    if found is None or notebook.line("enables_eager"):
        return
    keras = survey.best([*found.keras_models, *(found.trains + found.infers if notebook.keras else ())])
    graph = survey.best([*found.runners, *found.builders])
    if switches.is_eager_by_default():
        _leave_eager_execution(change, cell, notebook)
    elif keras and not graph and survey.keras_needs_eager() and (switches.reason or not notebook.compat_runs):
        if not found.facts.unbound.intersection(_names_of(_is_graph_tensor)):
            switches.to_eager_execution(change, keras)


def _leave_eager_execution(change: Change, cell: Code, notebook: Survey) -> None:
    # The files that a cell imports arrive with it.
    arriving = Survey(each.code for each in notebook.files if each.code is cell or not each.code.is_cell)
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
