"""A program that runs sessions has to ask TensorFlow 2 for graph mode."""

import ast
from typing import Iterator, List

from compat_shims._fallbacks.tf1.survey import Survey
from compat_shims.checking import Draft, Edit, Subject

_SWITCH = {"tensorflow": ".compat.v1.disable_v2_behavior()", "tensorflow.compat.v1": ".disable_v2_behavior()"}


def rewrites(subject: Subject, draft: Draft) -> Iterator[List[Edit]]:
    if not subject.runs("tensorflow", ">=2") or not subject.predates("tensorflow", "2.0"):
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
