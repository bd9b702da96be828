"""The execution mode, as `explain` and `check` report it and as `fix` writes it down."""

import ast
import re
from typing import Iterator, List, Optional, Tuple

from compat_shims._libraries.tensorflow.execution_mode.survey import Survey
from compat_shims.checking import Draft, Edit, Finding, Subject
from compat_shims.toolkit import SHIM, UNKNOWN, Code, Program, is_running

_SWITCH = {"tensorflow": ".compat.v1.disable_v2_behavior()", "tensorflow.compat.v1": ".disable_v2_behavior()"}
_SWITCHES_OFF = (".disable_v2_behavior", ".disable_eager_execution")
_KERAS_OBJECT = re.compile(r"(tensorflow\.(compat\.v1\.)?)?keras\.(?!datasets|preprocessing|utils)")


def ask_for_graph_mode(subject: Subject, draft: Draft) -> Iterator[List[Edit]]:
    is_wanted = is_from_version_1(subject) and subject.of_program(_wants_graph_mode)
    if "disable_v2_behavior" in draft.code or not (is_wanted or _lacks_its_switch(subject)):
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


def find_wrong_mode(subject: Subject) -> Iterator[Finding]:
    if _lacks_its_switch(subject):
        shim = subject.entry("tf.graph_mode")
        yield subject.finding(subject.uses[0].node, SHIM, "graph mode", f"It feeds placeholders. {shim.reason}", shim)
    for use in subject.uses:
        if use.call and use.name.endswith(_SWITCHES_OFF) and subject.once(_uses_keras_3):
            message = "Keras 3 cannot train or predict in graph mode, and only some of its objects work in a graph."
            yield subject.finding(use.node, UNKNOWN, "keras", message, fix="remove the call, or use tf-keras")


def _lacks_its_switch(subject: Subject) -> bool:
    """Late TensorFlow 1 code used tf.compat.v1, and had no eager execution to turn off."""
    if not subject.runs("tensorflow", ">=2") or not subject.program_mentions(["placeholder"]):
        return False
    return bool(subject.uses) and subject.of_program(_is_ported_graph_code)


def _is_ported_graph_code(subject: Subject) -> bool:
    programs = subject.programs_holding_it()
    # A survey reads every file of a program, and few programs can be of this kind.
    if not all(program.first(_has_ported_placeholder) for program in programs):
        return False
    return all(Survey(program).reason_in_ported_code() for program in programs)


def _has_ported_placeholder(program: Program, code: Code) -> bool:
    if code.facts is None or not code.mentions("placeholder") or not code.mentions("v1"):
        return False
    spelled = (use.name for use in code.facts.uses if ".compat.v1." in use.name)
    return any(name.endswith("placeholder") for name in (*spelled, *code.facts.assigned))


def _uses_keras_3(subject: Subject) -> bool:
    uses = (use for code in subject.program() if code.facts and not code.is_helper for use in code.facts.uses)
    return any(_KERAS_OBJECT.match(use.name) for use in uses) and is_running("keras", ">=3")


def is_from_version_1(subject: Subject) -> bool:
    return subject.runs("tensorflow", ">=2") and subject.predates("tensorflow", "2.0")
