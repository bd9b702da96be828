"""The execution mode, for `explain` and `check`."""

from typing import Optional, Tuple

from compat_shims import toolkit
from compat_shims._fallbacks.tf1.survey import Survey
from compat_shims.checking import Subject


def execution_mode(subject: Subject) -> Optional[Tuple[str, Optional[str]]]:
    """What the shims choose. The program may still switch it by itself."""
    if not toolkit.is_running("tensorflow", ">=2"):
        return None
    survey = Survey(subject.deciding_program("tensorflow"))
    graph = survey.reason_for_graph_mode() or survey.reason_in_ported_code()
    graph = graph or (None if survey.keeps_keras_eager() else survey.line("disables_eager"))
    line = graph or survey.eager
    return "graph" if graph else "eager", str(line) if line else None


def keeps_version_2_behaviour(subject: Subject) -> bool:
    is_from_version_1 = subject.runs("tensorflow", ">=2") and subject.predates("tensorflow", "2.0")
    return is_from_version_1 and not subject.program_mentions(["disable_v2_behavior"])
