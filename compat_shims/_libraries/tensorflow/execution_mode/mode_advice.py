"""The execution mode, as `explain` and `check` report it and as `fix` writes it down."""

import ast
from typing import Iterator, List, Optional, Tuple

from compat_shims._libraries.tensorflow.execution_mode.survey import Survey
from compat_shims.checking import Draft, Edit, Subject
from compat_shims.toolkit import is_running

_SWITCH = {"tensorflow": ".compat.v1.disable_v2_behavior()", "tensorflow.compat.v1": ".disable_v2_behavior()"}


def ask_for_graph_mode(subject: Subject, draft: Draft) -> Iterator[List[Edit]]:
    if not _is_from_version_1(subject):
        return
    if "disable_v2_behavior" in draft.code or not subject.of_program(_wants_graph_mode):
        return
    # Any of the program's files may be the first to make a tensor, so each that imports TensorFlow asks.
    for use in subject.uses:
        for alias in use.node.names if isinstance(use.node, ast.Import) else ():
            if alias.name in _SWITCH:
                call = alias.asname + _SWITCH[alias.name] if alias.asname else "tensorflow" + _SWITCH["tensorflow"]
                with draft.attempt():
                    yield [draft.line_after(use.node, call)]
                return


def _wants_graph_mode(subject: Subject) -> bool:
    """Keras 3 cannot run in graph mode, so every program that holds the file has to be able to."""
    surveys = [Survey(program) for program in subject.programs_holding_it()]
    others = [each for each in surveys if not each.reason_for_graph_mode()]
    return len(others) < len(surveys) and not any(each.eager for each in others)


def execution_mode(subject: Subject) -> Optional[Tuple[str, Optional[str]]]:
    """What the shims choose. The program may still switch it by itself."""
    if not is_running("tensorflow", ">=2"):
        return None
    survey = Survey(subject.deciding_program("tensorflow"))
    graph = survey.reason_for_graph_mode() or survey.reason_in_ported_code()
    graph = graph or (None if survey.keeps_keras_eager() else survey.line("disables_eager"))
    line = graph or survey.eager
    return "graph" if graph else "eager", str(line) if line else None


def keeps_version_2_behaviour(subject: Subject) -> bool:
    return _is_from_version_1(subject) and not subject.program_mentions(["disable_v2_behavior"])


def _is_from_version_1(subject: Subject) -> bool:
    return subject.runs("tensorflow", ">=2") and subject.predates("tensorflow", "2.0")
